//! Targets for the boards that the tables hold.

use super::scale::{HIDDEN_WIN, Scale};
use crate::engine::endgames::{Prospect, Tables, Verdict};
use crate::engine::network::Evaluator;
use crate::engine::{Score, Searchable};

/// What the proof of a win adds to the guide's estimate, in men. The estimate must count in full, or
/// all wins would look alike and the winner would shuffle.
const PROOF: f64 = 0.4;
/// The share that a draw keeps, since one that looks lost is hard to hold.
const DRAW_SHARE: f64 = 0.25;

pub struct Oracle<'a> {
    pub tables: &'a Tables,
    /// A network that has learnt from play alone how near a win is, which the result tables do not
    /// say. It must not be the learner, whose targets would creep upwards with each round.
    pub guide: Evaluator,
}

impl Oracle<'_> {
    /// The result and the value of a board on which the mover has no jump.
    pub fn judge<B: Searchable>(&mut self, board: &B) -> Option<(Prospect, f64)> {
        let prospect = match self.tables.probe(board) {
            Some(Verdict::Draw) => Prospect::Draw,
            Some(verdict) => return Some((verdict.prospect(), Scale::ENGLISH.of_verdict(verdict))),
            None => board.prospect(self.tables)?,
        };
        let estimate = self.guide.evaluate(board, board.turn());
        let value = match prospect {
            Prospect::Win => of_win(estimate),
            Prospect::Draw => DRAW_SHARE * estimate.expectation(),
            Prospect::Loss => -of_win(-estimate),
        };
        Some((prospect, value))
    }
}

/// A win that looks easy gains less by its proof, so that an exchange still looks better. One that
/// looks level gains more.
fn of_win(estimate: Score) -> f64 {
    let lead = estimate.in_men().max(0.0);
    let lifted = (lead + PROOF).min(0.6 * lead + 1.8 * PROOF);
    lifted.max(HIDDEN_WIN.atanh() + 0.3 * lead).tanh()
}
