//! The search below the root: alpha-beta with a principal variation.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::hash::{Bound, HashEntry, Key};
use super::ordering::{LastMoves, MoveId, MovePicker};
use super::window::Window;
use super::{MAX_PLY, Worker, selection};
use crate::cpu;
use crate::engine::endgames::{Prospect, Verdict};
use crate::engine::searchable::SearchMoves;
use crate::engine::{Score, Searchable};
use crate::game::Rules;

/// A board on the way from the start of the game to the node being searched.
#[derive(Clone, Copy)]
pub struct Visit<C> {
    pub key: Key,
    /// Plies since the last capture, or the last move of a man.
    pub quiet_plies: usize,
    pub counts: C,
    pub arrived_by: MoveId,
    /// What the result tables say of it, once they have been asked.
    pub prospect: Option<Prospect>,
}

impl<B: Searchable> Worker<'_, B> {
    /// What a move is worth to its player, with `depth` plies to search after it.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        board: &B,
        next: B::Move,
        window: Window,
        depth: i32,
    ) -> Score {
        let child = board.after(next);
        let key = Key::of(&child, self.shared.salt);
        if depth > 0 {
            self.shared.table.prefetch(key);
        }
        let is_quiet = !B::is_jump(next) & board.is_by_a_king(next);
        let quiet_plies = if is_quiet {
            self.here().quiet_plies + 1
        } else {
            0
        };
        self.path.push(Visit {
            key,
            quiet_plies,
            counts: child.counts_after(board, self.here().counts),
            arrived_by: MoveId::of(board, next),
            prospect: None,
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

    fn search(&mut self, board: &B, window: Window, depth: i32) -> Score {
        cpu::with(
            self.features,
            #[inline(always)]
            move || {
                self.count_node();
                if window.is_open() {
                    self.lines[self.path.len() - self.root_len].clear();
                }
                match self.known_score(board, window) {
                    Some(score) => score,
                    None if depth <= 0 => self.settle(board, window, depth),
                    None => self.search_moves(board, window, depth),
                }
            },
        )
    }

    /// The score of a board that needs no search.
    #[inline(always)]
    fn known_score(&mut self, board: &B, window: Window) -> Option<Score> {
        let ply = self.ply();
        if !board.has_move() {
            return Some(Score::loss_in(ply));
        }
        if self.stopped || self.is_drawn(board) || board.plies_left(self.here().counts) == Some(0) {
            return Some(Score::DRAW);
        }
        if board.piece_count() <= self.shared.table_pieces
            && let Some(verdict) = self.shared.endgames.and_then(|tables| tables.probe(board))
        {
            if verdict != Verdict::Draw || !self.shared.presses || ply >= self.shared.horizon {
                return Some(self.score_of_verdict(board, verdict, window));
            }
            return (!board.must_jump()).then(|| self.chances_in_a_draw(board));
        }
        if ply >= self.shared.horizon {
            return Some(self.estimate(board));
        }
        self.tabled_score(board, window)
    }

    /// A board that recurs once counts as drawn: what was best then will be best again.
    #[inline(always)]
    fn is_drawn(&self, board: &B) -> bool {
        let Visit {
            key, quiet_plies, ..
        } = self.here();
        quiet_plies >= 4
            && ((quiet_plies >= board.quiet_plies_to_draw() && board.rules() != Rules::Casual)
                || self
                    .path
                    .iter()
                    .rev()
                    .take(quiet_plies + 1)
                    .skip(4)
                    .step_by(2)
                    .any(|earlier| earlier.key == key))
    }

    /// Whether a remembered win may have been found with more moves to spare than there are here.
    #[inline(always)]
    fn comes_too_late(&self, board: &B, score: Score) -> bool {
        board.plies_left(self.here().counts).is_some_and(|left| {
            let plies = score.proof().and_then(Verdict::plies);
            plies.is_some_and(|plies| usize::from(plies) > self.ply() + left)
        })
    }

    #[inline(always)]
    fn search_moves(&mut self, board: &B, window: Window, mut depth: i32) -> Score {
        let key = self.here().key;
        let ply = self.ply();
        let entry = self.shared.table.get(key, ply);
        if let Some(entry) = entry
            && !window.is_open()
            && entry.depth >= depth
            && entry.settles(window.alpha, window.beta)
            && !self.comes_too_late(board, entry.score)
        {
            return entry.score;
        }

        let mut estimate = None;
        if !window.is_open() && !board.must_jump() && !window.beta.is_decisive() {
            estimate = Some(entry.and_then(|entry| entry.estimate).unwrap_or_else(
                #[inline(always)]
                || self.estimate(board),
            ));
        }
        self.outlooks[ply] = estimate.map(|estimate| self.outlook(board, estimate));
        if let Some(outlook) = self.outlooks[ply] {
            if self
                .selectivity
                .is_safely_ahead(board, outlook, window.beta, depth)
            {
                return outlook;
            }
            depth -= i32::from(self.selectivity.is_trailing(outlook, window.alpha, depth));
        }

        let mut moves = SearchMoves::new();
        board.list_moves(&mut moves);
        let remembered = entry
            .and_then(|entry| entry.best)
            .filter(|&place| place < moves.len());
        // Without a move to try first, a shallower search is the cheap way to find one.
        if remembered.is_none() && depth >= 4 && moves.len() > 1 {
            depth -= 1;
        }
        let extends = self.extends(board, &moves, entry, depth);
        let (score, best) = self.best_of(board, &moves, (remembered, extends), window, depth);
        if !self.stopped {
            let bound = match best {
                None => Bound::AtMost,
                Some(_) if score >= window.beta => Bound::AtLeast,
                Some(_) => Bound::Exact,
            };
            self.shared.table.put(
                key,
                ply,
                HashEntry {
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

    /// The best score among the moves, and the place of the move if it is above alpha. The first to
    /// be tried may be remembered, and may be extended.
    #[inline(always)]
    fn best_of(
        &mut self,
        board: &B,
        moves: &[B::Move],
        (remembered, extends): (Option<usize>, bool),
        mut window: Window,
        depth: i32,
    ) -> (Score, Option<usize>) {
        let context = self.context();
        let is_open = window.is_open();
        let outlook = self.outlooks[self.ply()];
        let earlier = self.ply().checked_sub(2).and_then(|ply| self.outlooks[ply]);
        let doubt = selection::IN_OPEN_WINDOW * i32::from(is_open)
            + selection::WHEN_WORSENING * i32::from(outlook.is_some() && outlook <= earlier);
        let is_hopeless =
            outlook.is_some_and(|outlook| selection::is_hopeless(outlook, window.alpha, depth));
        // A forced move costs no depth.
        let child_depth = depth - i32::from(moves.len() > 1);
        let mut best_score = -Score::INFINITE;
        let mut best = None;
        let mut picker = MovePicker::new();
        let mut tried = ArrayVec::<MoveId, 250>::new();
        loop {
            // The remembered move often ends the search, so the rest are ranked only after it.
            if tried.len() == usize::from(remembered.is_some()) {
                if child_depth > 0 {
                    self.prefetch_after(board, moves);
                }
                picker.rank(board, moves, remembered, &self.state.history, context);
            }
            let Some(place) = picker.next().or(remembered.filter(|_| tried.is_empty())) else {
                break;
            };
            let next = moves[place];
            let id = MoveId::of(board, moves[place]);
            let score = if tried.is_empty() {
                self.try_move(board, next, window, child_depth + i32::from(extends))
            } else if B::is_jump(next) {
                self.try_later_move(board, next, window, child_depth, 0)
            } else {
                let is_sacrifice = board.after(next).must_jump();
                if is_hopeless && !is_sacrifice && !self.would_prove(best_score) {
                    tried.push(id);
                    continue;
                }
                let doubt = doubt + self.selectivity.for_sacrifice * i32::from(is_sacrifice)
                    - self.state.history.merit(context, id) / 64;
                let reduction = self.selectivity.reduction(depth, tried.len(), doubt);
                self.try_later_move(board, next, window, child_depth, reduction)
            };
            best_score = best_score.max(score);
            if score > window.alpha && !self.stopped {
                best = Some(place);
                window.alpha = score;
                if is_open {
                    self.extend_line(next);
                }
                if score >= window.beta {
                    // A move that was forced, or an obvious one near the leaves, says little of its merit.
                    if !B::is_jump(next) && moves.len() > 1 && (depth > 3 || !tried.is_empty()) {
                        self.learn(context, id, &tried, depth);
                    }
                    break;
                }
            }
            tried.push(id);
        }
        (best_score, best)
    }

    /// Asks for the entries of all the moves at once, so that they share one wait for memory.
    #[inline(always)]
    fn prefetch_after(&self, board: &B, moves: &[B::Move]) {
        for &next in moves {
            let key = Key::of(&board.after(next), self.shared.salt);
            self.shared.table.prefetch(key);
        }
    }

    /// Tries a move that is expected to be worse than an earlier one: cheaply first, and in full
    /// only if it surprises.
    #[inline(always)]
    pub(super) fn try_later_move(
        &mut self,
        board: &B,
        next: B::Move,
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
    fn learn(&mut self, context: LastMoves, best: MoveId, failed: &[MoveId], depth: i32) {
        let bonus = (280 * depth - 60).min(2800);
        self.state.history.reward(context, best, bonus);
        for &id in failed {
            self.state.history.reward(context, id, -bonus);
        }
    }

    /// Makes this node's line `next`, followed by the line of the node after it.
    pub(super) fn extend_line(&mut self, next: B::Move) {
        let ply = self.ply();
        if let [line, rest, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(next);
            line.extend_from_slice(rest);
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
    pub(super) fn here(&self) -> Visit<B::Counts> {
        self.path[self.path.len() - 1]
    }

    #[inline(always)]
    pub(super) fn ply(&self) -> usize {
        (self.path.len() - self.root_len).min(MAX_PLY)
    }

    #[inline(always)]
    pub(super) fn context(&self) -> LastMoves {
        [
            self.here().arrived_by,
            self.path[self.path.len().saturating_sub(2)].arrived_by,
        ]
    }
}
