//! Goes through a game, and finds where it was lost.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Judge, Mistake};
use crate::game::{Move, Notation, Remark, Side};
use crate::players::Fault;
use crate::record::Game;
use crate::trail::Trail;

/// The most plies that a review takes on. Each takes a moment.
pub const LONGEST_REVIEW: usize = 1000;

pub struct Review {
    /// After each ply, from 1 (the first side wins) to -1 (the second does).
    pub standings: Vec<f64>,
    /// In order, each after the number of plies that come before it.
    pub mistakes: Vec<(usize, Mistake)>,
}

impl Review {
    /// The review of a trail's moves, unless it is stopped. `on_ply` hears of each one judged.
    pub fn of(
        judge: &mut dyn Judge,
        trail: &Trail,
        moves: &[Move],
        stop: &AtomicBool,
        on_ply: &dyn Fn(),
    ) -> Result<Option<Self>, Fault> {
        let (mut standings, mut mistakes) = (vec![0.0; moves.len()], Vec::new());
        // Backwards, so that what the search learns of the end helps it with the moves before.
        for (ply, &played) in moves.iter().enumerate().rev() {
            let judgement = judge.judge(trail, ply, played, stop);
            if stop.load(Relaxed) {
                return Ok(None);
            }
            if let Some(judgement) = judgement? {
                let sign = if trail.board_at(ply).turn() == Side::First {
                    1.0
                } else {
                    -1.0
                };
                standings[ply] = sign * judgement.standing.score.expectation();
                mistakes.extend(judgement.mistake.map(|mistake| (ply, mistake)));
            }
            on_ply();
        }
        mistakes.reverse();
        Ok(Some(Self {
            standings,
            mistakes,
        }))
    }

    /// Adds a mark, a comment and the better move at each mistake of the game that was reviewed.
    pub fn annotate(&self, game: &mut Game) {
        for (ply, mistake) in &self.mistakes {
            let mark = if mistake.is_decisive() { "??" } else { "?" };
            let verdict = mistake.verdict(game.trail().board_at(*ply), Notation::Numeric);
            game.remark_on(*ply, Remark::Mark(mark.to_owned()));
            game.remark_on(*ply, Remark::Comment(format!("This {verdict}")));
            game.suggest(*ply, mistake.better);
        }
    }
}
