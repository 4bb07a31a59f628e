//! Proves a win of the tables in the game at hand, where repetitions and counts of moves can draw it.
//!
//! A winner who heads straight for the next capture or move of a man never repeats a board. So the game so
//! far matters in just three ways: some boards would draw by standing once more, so many quiet plies are
//! left, and the counts of some endings have run so far.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::endgames::{Tables, Verdict};
use super::{Request, Score, Searchable};
use crate::game::Rules;
use crate::sort::StableSort;

const MOST_NODES: u32 = 400_000;
const NODES_BETWEEN_CHECKS: u32 = 256;
/// No win with a distance is longer.
const LONGEST_WIN: u16 = 999;

/// What a win may take, or does take.
#[derive(Clone, Copy)]
struct Plies {
    to_end: u16,
    /// Until a capture or a move of a man.
    quiet: u16,
}

impl Plies {
    const fn fit(self, allowed: Self) -> bool {
        self.to_end <= allowed.to_end && self.quiet <= allowed.quiet
    }
}

/// What is known of a board, each with the counts under which it was found.
#[derive(Clone, Copy, Default)]
struct Bounds<C> {
    enough: Option<(Plies, C)>,
    too_few: Option<(Plies, C)>,
}

/// The nodes or the time have run out, or a table is missing.
struct Unknown;

/// A board of the game, or one that may follow, with how near it is to each draw by a count of moves.
#[derive(Clone, Copy)]
pub struct GameState<B: Searchable> {
    pub board: B,
    quiet_left: u16,
    counts: B::Counts,
}

impl<B: Searchable> GameState<B> {
    #[inline(always)]
    pub fn new(board: B, quiet_plies: usize, counts: B::Counts) -> Self {
        Self {
            board,
            quiet_left: board.quiet_plies_to_draw().saturating_sub(quiet_plies) as u16,
            counts,
        }
    }

    pub fn after(self, played: B::Move) -> Self {
        let board = self.board.after(played);
        let counts = board.counts_after(&self.board, self.counts);
        if board.has_progressed_from(&self.board) {
            Self::new(board, 0, counts)
        } else {
            Self {
                board,
                quiet_left: self.quiet_left.saturating_sub(1),
                counts,
            }
        }
    }

    /// Whether a win in so many plies is too quick for any count of moves.
    #[inline(always)]
    pub fn has_time_for(&self, plies: u16) -> bool {
        self.board.rules() == Rules::Casual
            || plies <= self.quiet_left
                && usize::from(plies) <= self.board.plies_free_of_counts(self.counts)
    }
}

pub struct Prover<'a, B: Searchable> {
    tables: &'a Tables,
    pub root: GameState<B>,
    /// Those that would draw the game by standing once more.
    repeated: Vec<B>,
    /// The least distance among them. The shortest win from nearer than this meets none.
    nearest_repeated: u16,
    known: HashMap<B, Bounds<B::Counts>>,
    nodes_left: u32,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
}

impl<'a, B: Searchable> Prover<'a, B> {
    /// Nothing, unless the tables hold the request's last board.
    pub fn new(request: &Request<'a, B>) -> Option<Self> {
        request.endgames?.probe(request.boards.last()?)?;
        Self::with_nodes(request, MOST_NODES)
    }

    /// For the boards that a search comes to. It gets a share of the search's nodes.
    pub fn for_search(request: &Request<'a, B>) -> Option<Self> {
        let nodes = request.limits.nodes.map_or(u64::MAX, |nodes| nodes / 8);
        Self::with_nodes(request, nodes.min(MOST_NODES.into()) as u32)
    }

    fn with_nodes(request: &Request<'a, B>, nodes: u32) -> Option<Self> {
        let tables = request.endgames?;
        let (&board, earlier) = request.boards.split_last()?;
        let most = board.quiet_plies_to_draw();
        let quiet_plies = earlier
            .iter()
            .rev()
            .take(most)
            .take_while(|earlier| !board.has_progressed_from(earlier))
            .count();
        let run = &request.boards[earlier.len() - quiet_plies..];
        let repeated: Vec<_> = (0..run.len())
            .filter(|&at| {
                run[..at]
                    .iter()
                    .filter(|&&earlier| earlier == run[at])
                    .count()
                    + 2
                    >= board.repetitions_to_draw()
            })
            .map(|at| run[at])
            .collect();
        let distances = repeated
            .iter()
            .filter_map(|board| tables.probe(board)?.plies());
        let time = request.limits.usual_time.or(request.limits.time);
        Some(Self {
            tables,
            root: GameState::new(board, quiet_plies, B::counts_of(request.boards)),
            nearest_repeated: distances.min().unwrap_or(u16::MAX),
            repeated,
            known: HashMap::new(),
            nodes_left: nodes,
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            stop: request.stop,
        })
    }

    pub const fn tables(&self) -> &'a Tables {
        self.tables
    }

    /// Whether a move to it ends the game in a draw.
    pub fn is_drawn(
        &self,
        GameState {
            board,
            quiet_left,
            counts,
        }: GameState<B>,
    ) -> bool {
        board.rules() != Rules::Casual
            && board.has_move()
            && (quiet_left == 0
                || board.plies_left(counts) == Some(0)
                || self.repeated.contains(&board))
    }

    /// For the mover, on a board that comes after the root, as a search would score it at `ply`.
    pub fn score(&mut self, state: GameState<B>, ply: usize) -> Option<Score> {
        let verdict = self.tables.probe(&state.board)?;
        let Some(distance) = verdict
            .plies()
            .filter(|_| state.board.rules() != Rules::Casual)
        else {
            return Some(Score::of_verdict(verdict, ply));
        };
        Some(match self.shortest_win(state, distance) {
            Ok(Some(plies)) => Score::of_verdict(Verdict::decided_in(plies), ply),
            Ok(None) => Score::DRAW,
            Err(Unknown) => Score::of_unsure_verdict(verdict, ply),
        })
    }

    /// It may be longer than need be, if the nodes run out once a win is known.
    fn shortest_win(&mut self, state: GameState<B>, distance: u16) -> Result<Option<u16>, Unknown> {
        let mut within = |to_end| {
            Ok(self
                .prove(state, distance, to_end)?
                .map(|plies| plies.to_end))
        };
        if let Some(plies) = within(distance)? {
            return Ok(Some(plies));
        }
        let Some(longest) = within(LONGEST_WIN)? else {
            return Ok(None);
        };
        let shorter = (distance + 2..longest)
            .step_by(2)
            .map_while(|to_end| within(to_end).ok());
        Ok(Some(shorter.flatten().next().unwrap_or(longest)))
    }

    /// What the winner needs on a board with a distance, if it can win in `to_end` plies.
    fn prove(
        &mut self,
        state: GameState<B>,
        distance: u16,
        to_end: u16,
    ) -> Result<Option<Plies>, Unknown> {
        let GameState {
            board,
            quiet_left,
            counts,
        } = state;
        let meets_none =
            distance < self.nearest_repeated || board.has_progressed_from(&self.root.board);
        if distance > to_end {
            return Ok(None);
        } else if distance == 0 || meets_none && state.has_time_for(distance) {
            return Ok(Some(Plies {
                to_end: distance,
                quiet: distance,
            }));
        } else if self.is_drawn(state) {
            return Ok(None);
        }
        let allowed = Plies {
            to_end,
            quiet: quiet_left,
        };
        let Bounds { enough, too_few } = self.known.get(&board).copied().unwrap_or_default();
        if let Some((plies, _)) =
            enough.filter(|&(plies, then)| plies.fit(allowed) && counts <= then)
        {
            return Ok(Some(plies));
        } else if too_few.is_some_and(|(plies, then)| allowed.fit(plies) && counts >= then) {
            return Ok(None);
        }
        self.count_node()?;
        let found = self.prove_by_moves(state, distance % 2 == 1, to_end)?;
        let bounds = self.known.entry(board).or_default();
        match found {
            Some(plies) => bounds.enough = Some((plies, counts)),
            None => bounds.too_few = Some((allowed, counts)),
        }
        Ok(found)
    }

    fn prove_by_moves(
        &mut self,
        state: GameState<B>,
        is_winners_turn: bool,
        to_end: u16,
    ) -> Result<Option<Plies>, Unknown> {
        let mut needed = Plies {
            to_end: 1,
            quiet: 1,
        };
        for (played, distance) in self.keeping_moves(&state.board, is_winners_turn)? {
            let next = state.after(played);
            let is_quiet = !next.board.has_progressed_from(&state.board);
            match self.prove(next, distance, to_end - 1)? {
                Some(later) => {
                    needed.to_end = needed.to_end.max(later.to_end + 1);
                    needed.quiet = needed.quiet.max(if is_quiet { later.quiet + 1 } else { 1 });
                    if is_winners_turn {
                        return Ok(Some(needed));
                    }
                }
                None if is_winners_turn => {}
                None => return Ok(None),
            }
        }
        Ok((!is_winners_turn).then_some(needed))
    }

    /// The moves that keep the tables' result, each with the distance after it, the mover's best first.
    #[inline(never)]
    fn keeping_moves(
        &self,
        board: &B,
        is_winners_turn: bool,
    ) -> Result<Vec<(B::Move, u16)>, Unknown> {
        let mut moves = Vec::new();
        for played in board.moves() {
            match self.tables.probe(&board.after(played)).ok_or(Unknown)? {
                Verdict::Loss(distance) => moves.push((played, distance)),
                Verdict::Win(distance) if !is_winners_turn => moves.push((played, distance)),
                Verdict::Win(_) | Verdict::Draw => {}
            }
        }
        moves.stable_sort_by_key(|&(_, distance)| Reverse(Verdict::decided_in(distance + 1)));
        Ok(moves)
    }

    fn count_node(&mut self) -> Result<(), Unknown> {
        let is_late = || {
            self.stop.load(Relaxed)
                || self
                    .deadline
                    .is_some_and(|deadline| Instant::now() >= deadline)
        };
        if self.nodes_left % NODES_BETWEEN_CHECKS == 1 && is_late() {
            self.nodes_left = 0;
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Unknown)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
