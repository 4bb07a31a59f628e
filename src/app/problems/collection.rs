//! All the puzzles of some games, as a book.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::mining::puzzles_among;
use crate::analysis::puzzles::built_in;
use crate::analysis::{Problem, ProblemKind, PuzzleKind};
use crate::app::judges::Judges;
use crate::app::settings::Settings;
use crate::game::Variant;
use crate::record::{Extent, Game, GameResult, Tags};
use crate::store::progress::Puzzle;

/// Every puzzle in some games, each board once.
pub struct Collection {
    team: Vec<Judges>,
    puzzles: Vec<Puzzle>,
    boards: HashSet<String>,
}

impl Collection {
    pub fn new(settings: &Settings) -> Self {
        let team = Judges::new(settings).team();
        Self {
            team,
            puzzles: Vec::new(),
            boards: HashSet::new(),
        }
    }

    /// On all cores. `on_game` hears of each game that is done.
    pub fn search(&mut self, games: &[(Game, PuzzleKind)], on_game: &(dyn Fn() + Sync)) {
        let found = puzzles_among(
            games,
            None,
            &mut self.team,
            &AtomicBool::new(false),
            on_game,
        );
        self.puzzles.extend(
            found
                .into_iter()
                .filter(|puzzle| self.boards.insert(puzzle.fen.clone())),
        );
    }

    /// Each as PDN or PGN, with its solution.
    pub fn texts(&self) -> Vec<String> {
        self.puzzles
            .iter()
            .filter_map(Puzzle::problem)
            .filter_map(text_of)
            .collect()
    }
}

/// The same for the built-in puzzles of some rules.
pub fn built_in_texts(variant: Variant) -> Vec<String> {
    let numbered = (1_usize..).zip(built_in(variant));
    let problems = numbered
        .filter_map(|(number, puzzle)| puzzle.problem(format!("Puzzle {number}"), variant.rules));
    problems.filter_map(text_of).collect()
}

fn text_of(mut problem: Problem) -> Option<String> {
    problem.book.forward(usize::MAX);
    let mut tags = Tags::default();
    tags.set("Event", problem.title);
    tags.set("Result", GameResult::spell(problem.result));
    if let ProblemKind::Puzzle(Some((rating, theme))) = problem.kind {
        tags.set("Rating", rating.to_string());
        tags.set("Theme", theme.to_string());
    }
    problem.book.text(&tags, Extent::Played).ok()
}
