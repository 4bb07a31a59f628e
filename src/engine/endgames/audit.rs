//! Totals of a table, and the check of each entry against its successors.

use fastrand::Rng;
use rayon::prelude::*;

use super::board::{CellSet, Grid, Pieces, TableBoard, with_board_type};
use super::error::TableError;
use super::index::{Half, Men};
use super::material::Material;
use super::solve::Known;
use super::tables::Tables;
use super::verdict::Verdict;
use crate::checkers::CheckersBoard;
use crate::cpu;
use crate::game::Rules;

/// How the boards of some material end for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub longest_win: u16,
}

impl Tables {
    /// Adds the boards of one material balance to `totals`.
    pub fn count(&self, material: Material, totals: &mut Totals) -> Result<(), TableError> {
        let entries = self.build(material, &|_| ())?;
        let half = Half::of(material, self.rules());
        let mut counts = [0_u64; 256];
        for men in half.blocks() {
            for &entry in &entries[half.block_start(men)..][..half.block_len()] {
                counts[usize::from(entry)] += 1;
            }
        }
        for (byte, count) in (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0) {
            match Verdict::from_byte(byte) {
                Verdict::Loss(_) => totals.losses += count,
                Verdict::Draw => totals.draws += count,
                Verdict::Win(plies) => {
                    totals.wins += count;
                    totals.longest_win = totals.longest_win.max(plies);
                }
            }
        }
        Ok(())
    }

    /// Checks that each entry of one material balance is the best of its moves' verdicts, and counts them.
    pub fn verify(&self, material: Material) -> Result<u64, TableError> {
        let mut tables = self.successors(material)?;
        tables.push((material, self.build(material, &|_| ())?));
        let known = Known::new(tables, self.rules());
        let half = Half::of(material, self.rules());
        let blocks: Vec<_> = half.blocks().collect();
        let wrong = blocks.par_iter().find_map_any(
            |&men| with_board_type!(self.rules(), B => wrong_in_block::<B>(&half, men, &known)),
        );
        wrong.map_or(Ok((blocks.len() * half.block_len()) as u64), |fen| {
            Err(TableError::Wrong(material, fen))
        })
    }

    /// One of some random boards whose result is not the best of its moves', if any is not.
    pub fn verify_sample(&self, material: Material, boards: u64) -> Option<CheckersBoard> {
        (0..boards)
            .into_par_iter()
            .map(|seed| random_board(material, self.rules(), &mut Rng::with_seed(seed)))
            .find_any(|board| {
                self.prospect(board)
                    .is_none_or(|stored| Some(stored) != self.best_prospect(board))
            })
    }
}

/// The FEN of a board whose entry is wrong, if any is.
fn wrong_in_block<B: TableBoard>(half: &Half, men: Men, known: &Known) -> Option<String> {
    let mut wrong = None;
    cpu::fastest(
        #[inline(always)]
        || {
            half.for_each_board(
                men,
                #[inline(always)]
                |board: B| {
                    let mut best = Some(Verdict::Loss(0));
                    board.turned().for_each_successor(
                        #[inline(always)]
                        |next, _| {
                            best = best
                                .max(known.verdict(&next.pieces()).map(Verdict::one_ply_earlier));
                        },
                    );
                    if known.verdict(&board.pieces()) != best {
                        wrong = Some(board);
                    }
                },
            );
        },
    );
    wrong.map(|board| board.fen())
}

/// The first side is to move.
pub fn random_board<B: TableBoard>(
    Material { own, enemy }: Material,
    rules: Rules,
    rng: &mut Rng,
) -> B {
    let grid = Grid::of(rules);
    let mut free = grid.cells;
    let mut place = |count: u8, allowed: CellSet| {
        let chosen = rng.choose_multiple((free & allowed).cells(), count.into());
        let cells: CellSet = chosen.into_iter().collect();
        free = free ^ cells;
        cells
    };
    let men = [
        place(own.men, grid.for_men[0]),
        place(enemy.men, grid.for_men[1]),
    ];
    let kings = [own, enemy].map(|force| place(force.kings, grid.cells));
    let pieces = Pieces {
        own: men[0] | kings[0],
        enemy: men[1] | kings[1],
        kings: kings[0] | kings[1],
    };
    B::of_pieces(pieces, rules)
}
