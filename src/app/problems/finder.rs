//! The problems of a file and their answers, for use away from the table.

use std::sync::atomic::AtomicBool;

use super::book::problem_in;
use crate::analysis::Problem;
use crate::app::judges::Judges;
use crate::app::settings::Settings;
use crate::game::Move;
use crate::record::{Game, GameResult};

const ANSWER_NODES: u64 = 2_000_000;

pub struct ProblemFinder(Judges);

impl ProblemFinder {
    pub fn new(settings: &Settings) -> Self {
        Self(Judges::new(settings))
    }

    /// The one that `practice` would pose.
    pub fn problem_in(&mut self, game: Game, result: Option<GameResult>) -> Option<Problem> {
        problem_in(game, result, &mut self.0, &AtomicBool::new(false))
    }

    /// The engine's line, if it reaches the problem's result.
    pub fn solve(&mut self, problem: &Problem) -> Option<Vec<Move>> {
        let judge = self.0.of(problem.book.variant())?;
        let line = judge
            .lines(
                problem.book.history(),
                1,
                ANSWER_NODES,
                &AtomicBool::new(false),
            )
            .ok()?
            .pop()?;
        problem
            .goal()
            .is_none_or(|goal| line.standing.prospect() >= goal)
            .then_some(line.moves)
    }
}
