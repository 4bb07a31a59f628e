//! The search below the root: alpha-beta with a principal variation, reductions and pruning.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::hash::{Bound, Entry, Key};
use super::ordering::{Context, MoveId, Picker};
use super::{MAX_PLY, Worker};
use crate::checkers::{Board, Move, MoveList, QUIET_PLIES_TO_DRAW};
use crate::cpu;
use crate::engine::Score;
use crate::game::Rules;

/// Up to this depth, a lead of this margin for each ply ends the search of a board.
const FUTILITY_DEPTH: i32 = 5;
const FUTILITY_MARGIN: i32 = 25;
/// From this depth, a shallow search that shows a lead of this margin ends it.
const PROBE_DEPTH: i32 = 5;
const PROBE_MARGIN: i32 = 40;
/// A mover who trails by this much is searched a ply less.
const TRAILING_MARGIN: i32 = 60;
const REDUCTION_SCALE: i32 = 280;

/// The scores that matter to the caller lie strictly between these.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    /// The window that only asks whether a score is above `alpha`.
    #[inline(always)]
    pub fn above(alpha: Score) -> Self {
        Self {
            alpha,
            beta: alpha + 1,
        }
    }

    #[inline(always)]
    fn is_open(self) -> bool {
        self.beta > self.alpha + 1
    }
}

/// A board on the way from the start of the game to the node being searched.
#[derive(Clone, Copy)]
pub struct Visit {
    pub key: Key,
    /// Plies since the last capture, or the last move of a man.
    pub quiet_plies: usize,
    pub arrived_by: MoveId,
}

impl Worker<'_> {
    /// What a move is worth to its player, with `depth` plies to search after it.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        board: &Board,
        next: Move,
        window: Window,
        depth: i32,
    ) -> Score {
        let child = board.after(next);
        let key = Key::of(&child, self.shared.salt);
        self.shared.table.prefetch(key);
        let is_quiet = !next.is_jump() & board.kings().contains(next.from());
        let quiet_plies = if is_quiet {
            self.here().quiet_plies + 1
        } else {
            0
        };
        self.path.push(Visit {
            key,
            quiet_plies,
            arrived_by: MoveId::of(board, next),
        });
        let score = -self.search(
            &child,
            Window {
                alpha: -window.beta,
                beta: -window.alpha,
            },
            depth,
        );
        self.path.pop();
        score
    }

    fn search(&mut self, board: &Board, window: Window, depth: i32) -> Score {
        cpu::with(
            self.features,
            #[inline(always)]
            move || {
                self.count_node();
                if window.is_open() {
                    self.lines[self.path.len() - self.root_len].clear();
                }
                match self.settled(board) {
                    Some(score) => score,
                    None if depth <= 0 => self.resolve_jumps(board, window),
                    None => self.search_moves(board, window, depth),
                }
            },
        )
    }

    /// The score of a board that needs no search.
    #[inline(always)]
    fn settled(&mut self, board: &Board) -> Option<Score> {
        let ply = self.ply();
        if !board.has_move() {
            return Some(Score::loss_in(ply));
        }
        if self.stopped || self.is_drawn(board) {
            return Some(Score::DRAW);
        }
        if board.occupied().len() <= self.shared.table_pieces
            && let Some(verdict) = self.shared.endgames.and_then(|tables| tables.probe(board))
        {
            return Some(Score::of_verdict(verdict, ply));
        }
        (ply >= self.shared.horizon).then(|| self.estimate(board))
    }

    /// A board that recurs once counts as drawn: what was best then will be best again.
    #[inline(always)]
    fn is_drawn(&self, board: &Board) -> bool {
        let Visit {
            key, quiet_plies, ..
        } = self.here();
        quiet_plies >= 4
            && ((quiet_plies >= QUIET_PLIES_TO_DRAW && board.rules() == Rules::Standard)
                || self
                    .path
                    .iter()
                    .rev()
                    .take(quiet_plies + 1)
                    .skip(4)
                    .step_by(2)
                    .any(|earlier| earlier.key == key))
    }

    /// Plays out the jumps, since only a board without one can be estimated.
    #[inline(always)]
    fn resolve_jumps(&mut self, board: &Board, mut window: Window) -> Score {
        if !board.must_jump() {
            return self.estimate(board);
        }
        let mut best = -Score::INFINITE;
        let mut jumps = MoveList::new();
        board.for_each_jump(
            #[inline(always)]
            |jump| jumps.push(jump),
        );
        for &jump in &jumps {
            best = best.max(self.try_move(board, jump, window, 0));
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        best
    }

    #[inline(always)]
    fn search_moves(&mut self, board: &Board, window: Window, mut depth: i32) -> Score {
        let (key, ply) = (self.here().key, self.ply());
        let entry = self.shared.table.get(key, ply);
        if let Some(entry) = entry
            && !window.is_open()
            && entry.depth >= depth
            && entry.settles(window.alpha, window.beta)
        {
            return entry.score;
        }

        let mut estimate = None;
        if !window.is_open() && !board.must_jump() && !window.beta.is_decisive() {
            let value = entry.and_then(|entry| entry.estimate).unwrap_or_else(
                #[inline(always)]
                || self.estimate(board),
            );
            estimate = Some(value);
            depth -= i32::from(depth >= 2 && value + TRAILING_MARGIN < window.alpha);
            if let Some(score) = self.prune(board, window.beta, depth, value) {
                return score;
            }
        }

        let mut moves = MoveList::new();
        board.for_each_move(
            #[inline(always)]
            |next| moves.push(next),
        );
        let remembered = entry
            .and_then(|entry| entry.best)
            .filter(|&place| place < moves.len());
        // Without a move to try first, a shallower search is the cheap way to find one.
        if remembered.is_none() && depth >= 4 && moves.len() > 1 {
            depth -= 1;
        }
        let (score, best) = self.best_of(board, &moves, remembered, window, depth);
        if !self.stopped {
            let bound = match best {
                None => Bound::AtMost,
                Some(_) if score >= window.beta => Bound::AtLeast,
                Some(_) => Bound::Exact,
            };
            self.shared.table.put(
                key,
                ply,
                Entry {
                    score,
                    bound,
                    depth,
                    estimate,
                    best: best.or(remembered),
                },
            );
        }
        score
    }

    /// A score for a mover so far ahead that a full search would hardly change the answer. Every
    /// enemy move in a shot is a forced jump, where this is not tried, so shots are still seen.
    #[inline(always)]
    fn prune(&mut self, board: &Board, beta: Score, depth: i32, estimate: Score) -> Option<Score> {
        if depth <= FUTILITY_DEPTH && estimate - FUTILITY_MARGIN * depth >= beta {
            return Some(estimate - FUTILITY_MARGIN * depth);
        }
        if depth >= PROBE_DEPTH && estimate >= beta {
            let margin = PROBE_MARGIN + 2 * depth;
            let score = self.search(board, Window::above(beta + margin - 1), depth * 2 / 5);
            if score >= beta + margin {
                return Some(if score.is_decisive() {
                    score
                } else {
                    score - margin
                });
            }
        }
        None
    }

    /// The best score among the moves, and the place of the move if it is above alpha.
    #[inline(always)]
    fn best_of(
        &mut self,
        board: &Board,
        moves: &[Move],
        remembered: Option<usize>,
        mut window: Window,
        depth: i32,
    ) -> (Score, Option<usize>) {
        let (context, is_open) = (self.context(), window.is_open());
        // A forced move costs no depth.
        let child_depth = depth - i32::from(moves.len() > 1);
        let (mut best_score, mut best) = (-Score::INFINITE, None);
        let mut picker = Picker::new();
        let mut tried = ArrayVec::<MoveId, 250>::new();
        loop {
            // The remembered move often ends the search, so the rest are ranked only after it.
            if tried.len() == usize::from(remembered.is_some()) {
                picker.rank(board, moves, remembered, &self.state.history, context);
            }
            let Some(place) = picker.next().or(remembered.filter(|_| tried.is_empty())) else {
                break;
            };
            let (next, id) = (moves[place], MoveId::of(board, moves[place]));
            let score = if tried.is_empty() {
                self.try_move(board, next, window, child_depth)
            } else {
                let merit = self.state.history.merit(context, id);
                let reduction = if next.is_jump() {
                    0
                } else {
                    reduction(depth, tried.len(), is_open, merit)
                };
                self.try_later_move(board, next, window, child_depth, reduction)
            };
            best_score = best_score.max(score);
            if score > window.alpha && !self.stopped {
                (best, window.alpha) = (Some(place), score);
                if is_open {
                    self.extend_line(next);
                }
                if score >= window.beta {
                    self.learn(context, id, &tried, depth);
                    break;
                }
            }
            tried.push(id);
        }
        (best_score, best)
    }

    /// Tries a move that is expected to be worse than an earlier one: cheaply first, and in full
    /// only if it surprises.
    #[inline(always)]
    pub(super) fn try_later_move(
        &mut self,
        board: &Board,
        next: Move,
        window: Window,
        depth: i32,
        reduction: i32,
    ) -> Score {
        let narrow = Window::above(window.alpha);
        let mut score = self.try_move(board, next, narrow, depth - reduction);
        if score > window.alpha && reduction > 0 {
            score = self.try_move(board, next, narrow, depth);
        }
        if score > window.alpha && window.is_open() {
            score = self.try_move(board, next, window, depth);
        }
        score
    }

    #[inline(always)]
    fn learn(&mut self, context: Context, best: MoveId, failed: &[MoveId], depth: i32) {
        let bonus = (160 * depth - 60).min(1600);
        self.state.history.reward(context, best, bonus);
        for &id in failed {
            self.state.history.reward(context, id, -bonus);
        }
    }

    /// Makes this node's line `next`, followed by the line of the node after it.
    pub(super) fn extend_line(&mut self, next: Move) {
        let ply = self.ply();
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(next);
            line.extend_from_slice(rest);
        }
    }

    #[inline(always)]
    fn estimate(&mut self, board: &Board) -> Score {
        let estimate = self.state.evaluator.evaluate(board);
        match self.shared.handicap.misjudgement {
            0 => estimate,
            most => {
                let error = self.here().key.mixed_with(self.shared.handicap.seed).0
                    % (2 * u64::from(most) + 1);
                (estimate + error as i32 - i32::from(most))
                    .clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
            }
        }
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.stopped |= self.is_out_of_budget() || self.shared.finished.load(Relaxed);
        }
    }

    #[inline(always)]
    fn here(&self) -> Visit {
        self.path[self.path.len() - 1]
    }

    #[inline(always)]
    fn ply(&self) -> usize {
        (self.path.len() - self.root_len).min(MAX_PLY)
    }

    #[inline(always)]
    fn context(&self) -> Context {
        [
            self.here().arrived_by,
            self.path[self.path.len().saturating_sub(2)].arrived_by,
        ]
    }
}

/// How many plies less to search the step that is tried after `tried` others.
#[inline(always)]
pub(super) fn reduction(depth: i32, tried: usize, is_open: bool, merit: i32) -> i32 {
    // Sixteen times the natural logarithm.
    const LOG: [i32; 32] = [
        0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49,
        50, 51, 52, 52, 53, 53, 54, 54, 55,
    ];
    let base = LOG[depth.clamp(0, 31) as usize] * LOG[(tried + 1).min(31)] * REDUCTION_SCALE / 256;
    ((base + 100 - 256 * i32::from(is_open) - merit / 64) / 256).clamp(0, (depth - 2).max(0))
}
