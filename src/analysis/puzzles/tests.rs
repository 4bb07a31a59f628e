//! What every built-in puzzle must be. Only a sample is searched again, since all of them take an hour.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use super::built_in;
use crate::analysis::material::{has_gained, lead_in_pieces};
use crate::analysis::{Judge, Rating};
use crate::engine::endgames::Prospect;
use crate::engine::{LazyEngine, Resources};
use crate::game::{Rules, Side, Variant};

const COLLECTIONS: [(Rules, usize); 4] = [
    (Rules::Casual, 1500),
    (Rules::Standard, 1500),
    (Rules::International, 500),
    (Rules::Russian, 500),
];

#[test]
fn each_starts_with_a_choice_and_no_lead_and_ends_with_the_gain() {
    for (rules, least) in COLLECTIONS {
        let puzzles = built_in(Variant::checkers(rules));
        let boards: HashSet<_> = puzzles.clone().map(|puzzle| puzzle.fen).collect();
        assert!(boards.len() >= least && boards.len() == puzzles.clone().count());
        assert!(
            3 * puzzles
                .clone()
                .filter(|puzzle| puzzle.rating <= Rating(1000))
                .count()
                >= boards.len()
        );
        for puzzle in puzzles {
            let start = puzzle.problem(String::new(), rules).expect(puzzle.fen).book;
            let mut end = start.clone();
            end.forward(usize::MAX);
            let board = start.board();
            assert!(
                board.legal_moves().len() > 1 && lead_in_pieces(board, Side::First) <= 0,
                "{}",
                puzzle.fen
            );
            assert!(
                end.ply() >= 3 && has_gained(board, end.board()),
                "{}",
                puzzle.fen
            );
        }
    }
}

#[test]
fn a_sample_has_just_one_winning_move_at_each_turn() {
    for (rules, count) in COLLECTIONS {
        let mut engine = LazyEngine::new(&Resources::default());
        for puzzle in built_in(Variant::checkers(rules)).step_by(count / 5) {
            let mut game = puzzle.problem(String::new(), rules).unwrap().book;
            while let [wanted] = game.moves_ahead(1)[..] {
                let lines = engine
                    .lines(game.history(), 2, 100_000, &AtomicBool::new(false))
                    .unwrap();
                let wins = lines
                    .iter()
                    .filter(|line| line.standing.prospect() == Prospect::Win);
                assert_eq!(
                    wins.map(|line| line.moves[0]).collect::<Vec<_>>(),
                    [wanted],
                    "{}",
                    puzzle.fen
                );
                game.forward(2);
            }
        }
    }
}
