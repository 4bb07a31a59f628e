//! Goes through a game, and finds where it was lost.

use std::sync::atomic::Ordering::Relaxed;

use super::{Judge, Mistake};
use crate::game::{Move, Notation, Remark, Side};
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
    pub fn of(judge: &mut Judge, trail: &Trail, moves: &[Move], on_ply: &dyn Fn()) -> Option<Self> {
        let (boards, mut standings, mut mistakes) =
            (trail.checkers()?, vec![0.0; moves.len()], Vec::new());
        // Backwards, so that what the search learns of the end helps it with the moves before.
        for (ply, &played) in moves.iter().enumerate().rev() {
            let judgement = judge.judge(boards.get(..=ply)?, played);
            if judge.stop.load(Relaxed) {
                return None;
            }
            if let Some(judgement) = judgement {
                let sign = if boards[ply].turn() == Side::First {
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
        Some(Self {
            standings,
            mistakes,
        })
    }

    /// Adds a mark, a comment and the better move at each mistake of the game that was reviewed.
    pub fn annotate(&self, game: &mut Game) {
        for (ply, mistake) in &self.mistakes {
            let mark = if mistake.is_decisive() { "??" } else { "?" };
            game.remark_on(*ply, Remark::Mark(mark.to_owned()));
            game.remark_on(
                *ply,
                Remark::Comment(format!("This {}", mistake.verdict(Notation::Numeric))),
            );
            game.suggest(*ply, mistake.better.general());
        }
    }
}
