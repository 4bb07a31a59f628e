//! Retrograde analysis of one table.
//!
//! Only a king's step can be undone, so blocks are solved from the most advanced men backwards.
//! Within a block and its twin, every other move leads to a known verdict, and verdicts then
//! spread backwards along king steps, shortest distance first. That work stays in the CPU's cache.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rayon::prelude::*;

use super::board::{CellSet, Pieces, TableBoard};
use super::error::TableError;
use super::index::{Half, Men};
use super::material::Material;
use super::verdict::Verdict;
use crate::cpu;
use crate::game::Rules;

/// The finished tables that another one leads to.
pub struct Known<'a>(Vec<Option<(Half, &'a [u8])>>);

impl<'a> Known<'a> {
    pub fn new(tables: impl IntoIterator<Item = (Material, &'a [u8])>, rules: Rules) -> Self {
        let mut halves = vec![None; Material::SLOTS];
        for (leader, entries) in tables {
            for material in [leader, leader.swapped()] {
                halves[material.slot()] = Some((Half::of(material, rules), entries));
            }
        }
        Self(halves)
    }

    /// The verdict on a board, if it is in one of these tables.
    #[inline(always)]
    pub fn verdict(&self, pieces: &Pieces) -> Option<Verdict> {
        if pieces.own.is_empty() {
            return Some(Verdict::Loss(0));
        }
        let (half, entries) = self.0[Material::of(pieces).slot()].as_ref()?;
        Some(Verdict::from_byte(entries[half.index(pieces)]))
    }
}

/// About how many bytes [`solve`] needs for a table, with those that it leads to.
pub fn memory_to_solve(leader: Material, rules: Rules) -> u64 {
    let tables = leader.successors().into_iter().chain([leader]);
    let entries: usize = tables
        .map(|material| Half::of(material, rules).table_len())
        .sum();
    let half = Half::of(leader, rules);
    let threads = half.blocks().take(rayon::current_num_threads()).count();
    let node = size_of::<Kings>() + size_of::<SolverNode>() + size_of::<u32>();
    (entries + threads * 2 * half.block_len() * node) as u64
}

/// Solves the table of `leader`, and tells `progress` of each batch of entries done.
pub fn solve<B: TableBoard>(
    leader: Material,
    rules: Rules,
    known: &Known,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Vec<u8>, TableError> {
    let halves = [leader, leader.swapped()].map(|material| Half::of(material, rules));
    let entries = (0..halves[0].table_len())
        .map(|_| AtomicU8::new(0))
        .collect();
    let job = TableSolver {
        leader,
        rules,
        known,
        halves,
        entries,
    };

    let symmetric = leader == leader.swapped();
    let mut layers = BTreeMap::<_, Vec<_>>::new();
    for men in halves[0]
        .blocks()
        .filter(|&men| !symmetric || men <= men.swapped::<B>())
    {
        layers.entry(men.advancement::<B>()).or_default().push(men);
    }
    let blocks: usize = layers.values().map(Vec::len).sum();
    for layer in layers.values().rev() {
        layer
            .par_iter()
            .try_for_each_init(BlockSolver::default, |block, &men| {
                cpu::fastest(
                    #[inline(always)]
                    || block.solve::<B>(&job, men),
                )
            })?;
        progress((job.entries.len() * layer.len() / blocks) as u64);
    }
    Ok(job.entries.into_iter().map(AtomicU8::into_inner).collect())
}

struct TableSolver<'a> {
    leader: Material,
    rules: Rules,
    known: &'a Known<'a>,
    halves: [Half; 2],
    entries: Vec<AtomicU8>,
}

impl TableSolver<'_> {
    /// The verdict after a jump or a man's step, which is in a block already solved.
    #[inline(always)]
    fn verdict(&self, pieces: &Pieces) -> Verdict {
        if let Some(verdict) = self.known.verdict(pieces) {
            return verdict;
        }
        let half = &self.halves[usize::from(Material::of(pieces) != self.leader)];
        Verdict::from_byte(self.entries[half.index(pieces)].load(Relaxed))
    }
}

/// A board's kings as the side that has just moved sees them: its own, then the mover's.
type Kings = [CellSet; 2];

#[derive(Clone, Copy)]
struct SolverNode {
    /// The best that the mover is sure of so far.
    verdict: u8,
    /// King steps not yet known to lose, or zero once the verdict is final.
    open_steps: u8,
}

/// A thread's room for solving a block and its twin, whose nodes follow the block's own.
#[derive(Default)]
struct BlockSolver {
    kings: Vec<Kings>,
    nodes: Vec<SolverNode>,
    /// For each distance, the nodes that may be decided at it.
    due: Vec<Vec<u32>>,
    waiting: usize,
    overflowed: bool,
}

impl BlockSolver {
    #[inline(always)]
    fn solve<B: TableBoard>(&mut self, job: &TableSolver, men: Men) -> Result<(), TableError> {
        self.kings.clear();
        self.nodes.clear();
        self.due
            .resize_with(usize::from(Verdict::LONGEST) + 1, Vec::new);
        let twins = [(job.halves[0], men), (job.halves[1], men.swapped::<B>())];
        for (half, men) in twins {
            half.for_each_board(
                men,
                #[inline(always)]
                |board| self.add::<B>(job, &board),
            );
        }

        let mut plies = 0;
        while self.waiting > 0 {
            let mut due = std::mem::take(&mut self.due[usize::from(plies)]);
            self.waiting -= due.len();
            for &node in &due {
                self.spread::<B>(job, &twins, node as usize, Verdict::decided_in(plies));
            }
            due.clear();
            self.due[usize::from(plies)] = due;
            plies += 1;
        }

        for ((half, men), nodes) in twins
            .into_iter()
            .zip(self.nodes.chunks(job.halves[0].block_len()))
        {
            for (entry, node) in job.entries[half.block_start(men)..].iter().zip(nodes) {
                // A step that was never refuted can be repeated for ever.
                entry.store(
                    if node.open_steps == 0 {
                        node.verdict
                    } else {
                        Verdict::Draw.to_byte()
                    },
                    Relaxed,
                );
            }
        }
        if self.overflowed {
            Err(TableError::TooLong(job.leader))
        } else {
            Ok(())
        }
    }

    /// Adds a board, with what its moves out of the block are worth.
    #[inline(always)]
    fn add<B: TableBoard>(&mut self, job: &TableSolver, board: &B) {
        let mut best = Verdict::Loss(0);
        let mut open_steps = 0;
        // Turned round once, so that its successors need not be.
        board.turned().for_each_successor(
            #[inline(always)]
            |next, is_king_step| {
                if is_king_step {
                    open_steps += 1;
                } else {
                    best = best.max(job.verdict(&next.pieces()).one_ply_earlier());
                }
            },
        );
        if open_steps == 0 || best > Verdict::Draw {
            self.schedule(self.nodes.len(), best);
        }
        let Pieces { own, enemy, kings } = board.pieces();
        self.kings
            .push([B::turned_set(enemy & kings), B::turned_set(own & kings)]);
        self.nodes.push(SolverNode {
            verdict: best.to_byte(),
            open_steps,
        });
    }

    #[inline(always)]
    fn schedule(&mut self, node: usize, verdict: Verdict) {
        if let Some(plies) = verdict.plies() {
            match self.due.get_mut(usize::from(plies)) {
                Some(due) => {
                    due.push(node as u32);
                    self.waiting += 1;
                }
                None => self.overflowed = true,
            }
        }
    }

    /// Makes a node's verdict final, and passes it to the boards that are one king step before.
    #[inline(always)]
    fn spread<B: TableBoard>(
        &mut self,
        job: &TableSolver,
        twins: &[(Half, Men); 2],
        node: usize,
        verdict: Verdict,
    ) {
        if self.nodes[node].verdict != verdict.to_byte() {
            return; // A quicker win has been spread already.
        }
        self.nodes[node].open_steps = 0;
        let block_len = job.halves[0].block_len();
        let twin = usize::from(node < block_len);
        let (half, men) = &twins[twin];
        let [own, enemy] = self.kings[node];
        let offered = verdict.one_ply_earlier();
        // All the other pieces only stand in the way.
        let stepping = Pieces {
            own,
            enemy: enemy | men.all(),
            kings: own,
        };
        B::of_pieces(stepping, job.rules).for_each_step_ends(
            #[inline(always)]
            |ends| {
                let before = twin * block_len + half.index_in_block(*men, own ^ ends, enemy);
                let SolverNode {
                    verdict,
                    open_steps,
                } = self.nodes[before];
                if open_steps == 0 {
                    return;
                }
                let sure = Verdict::from_byte(verdict);
                let best = sure.max(offered);
                let open_steps = if offered > Verdict::Draw {
                    0
                } else {
                    open_steps - 1
                };
                self.nodes[before] = SolverNode {
                    verdict: best.to_byte(),
                    open_steps,
                };
                let already_due = sure > Verdict::Draw && best == sure;
                if open_steps == 0 && !already_due {
                    self.schedule(before, best);
                }
            },
        );
    }
}
