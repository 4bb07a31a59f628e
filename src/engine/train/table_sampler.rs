//! Makes samples from the tables, whose results are exact and cost far less than a search.
//!
//! Both sides keep the result, and otherwise follow the learner. So a drill heads for the boards that
//! it misjudges, as a search would.

use fastrand::Rng;

use super::oracle::Oracle;
use super::samples::{Sample, Storable};
use super::starts;
use crate::engine::Score;
use crate::engine::endgames::{Prospect, Verdict};
use crate::engine::network::Evaluator;

const MOST_PLIES: usize = 40;
/// The chance that a drill ends at a move which leaves nothing to learn.
const END_CHANCE: f64 = 0.15;
/// The most that chance adds to a move's estimate.
const NOISE: i32 = 40;
/// The expected result of a board that is plainly won.
const PLAIN_WIN: f64 = 0.85;
/// The chance that a board is kept if it looks plainly level or plainly decided.
const PLAIN_CHANCE: f64 = 0.3;
/// Many moves lose a piece, so boards with unequal forces would crowd out the rest.
const UNEQUAL_CHANCE: f64 = 0.4;
/// An extra piece wins only after most men are crowned, which few games last long enough to show.
const CROWNING_CHANCE: f64 = 0.5;
/// The tables of distances hold few boards, and spare the search from judging most of them.
const SMALL_CHANCE: f64 = 0.4;

pub struct TableSampler<'a> {
    pub learner: Evaluator,
    pub oracle: Oracle<'a>,
    pub rng: Rng,
    pub samples: Vec<Sample>,
}

impl TableSampler<'_> {
    /// Plays on from a board like this one, and samples the boards a move away from that line.
    pub fn drill<B: Storable>(&mut self, mut board: B) {
        for _ in 0..self.rng.u8(..=2) {
            board = starts::with_a_piece_moved(board, &mut self.rng).unwrap_or(board);
        }
        let [own, enemy] = board.forces();
        if own != enemy && self.rng.f64() < CROWNING_CHANCE {
            let [own, enemy, kings] = board.sets();
            let crowned = (own | enemy) & (self.rng.u64(..) | self.rng.u64(..));
            board = B::of_sets([own, enemy, kings | crowned], board.rules());
        }
        for _ in 0..MOST_PLIES {
            let choices = board.moves().into_iter().filter_map(|next| {
                let after = board.after(next);
                let (prospect, score) = self.judge(&after)?;
                Some((prospect, score + self.rng.i32(0..=NOISE), after))
            });
            let Some((_, score, after)) =
                choices.min_by_key(|&(prospect, score, _)| (prospect, score))
            else {
                return;
            };
            if self.rng.f64() < END_CHANCE * (1.0 - interest(&after, score)) {
                return;
            }
            board = after;
        }
    }

    /// A board's result once its jumps are made, and a score that orders the boards of that result.
    fn judge<B: Storable>(&mut self, board: &B) -> Option<(Prospect, Score)> {
        if board.must_jump() || !board.has_move() {
            let lost = (Prospect::Loss, by_distance(Verdict::Loss(0)));
            return board.moves().into_iter().try_fold(lost, |best, jump| {
                let (prospect, score) = self.judge(&board.after(jump))?;
                Some(best.max((prospect.reversed(), -score)))
            });
        }
        let (prospect, target) = self.oracle.judge(board)?;
        let estimate = self.learner.evaluate(board, board.turn());
        let verdict = self.oracle.tables.probe(board);
        // The chance must not depend on the result, or the network would learn the wrong odds.
        if self.rng.f64() < interest(board, estimate) * verdict.map_or(1.0, |_| SMALL_CHANCE) {
            self.samples.push(Sample {
                sets: board.sets(),
                target,
            });
        }
        let decided = verdict.filter(|&verdict| verdict != Verdict::Draw);
        Some((prospect, decided.map_or(estimate, by_distance)))
    }
}

/// Stretched, so that noise wastes only a few plies of a win.
fn by_distance(verdict: Verdict) -> Score {
    Score(Score::of_verdict(verdict, 0).0 * NOISE / 4)
}

/// One for a board that looks halfway between a draw and a win, and less towards either.
fn interest<B: Storable>(board: &B, estimate: Score) -> f64 {
    let win_chance = estimate.expectation().abs() / PLAIN_WIN;
    let doubt = (4.0 * win_chance * (1.0 - win_chance)).max(PLAIN_CHANCE);
    let [own, enemy] = board.forces();
    doubt * if own == enemy { 1.0 } else { UNEQUAL_CHANCE }
}
