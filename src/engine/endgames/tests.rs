//! The tables against a slow, plain solver, which knows no index and never moves backwards.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;

use super::board::{CellSet, Grid, Pieces, TableBoard, with_board_type};
use super::{Material, Tables, Verdict, random_board};
use crate::engine::Searchable;
use crate::game::Rules;

/// Every board of two or three pieces, with either side to move.
fn small_boards<B: Searchable>(rules: Rules) -> Vec<B> {
    let cells: Vec<_> = Grid::of(rules).cells.cells().collect();
    let mut boards = HashSet::<_, FixedState>::default();
    for &lone in &cells {
        for &one in cells.iter().filter(|&&one| one != lone) {
            for &other in cells.iter().filter(|&&other| other != lone && other >= one) {
                for crowns in 0..8 {
                    let crowned = (0..3).filter(|nth| crowns >> nth & 1 == 1);
                    let kings: CellSet = crowned.map(|nth| [lone, one, other][nth]).collect();
                    let board = B::of_pieces(
                        Pieces {
                            own: lone,
                            enemy: one | other,
                            kings,
                        },
                        rules,
                    );
                    boards.extend([board, board.passed()]);
                }
            }
        }
    }
    boards.into_iter().collect()
}

/// Sweeps over all boards until nothing changes, one distance at a time.
fn sweep<B: Searchable>(boards: &[B]) -> Vec<Option<u16>> {
    let places: HashMap<_, _, FixedState> = boards.iter().copied().zip(0..).collect();
    // The last place stands for every board on which the mover has no piece.
    let place_of = |board: B| {
        if board.forces()[0] == 0 {
            boards.len()
        } else {
            places[&board]
        }
    };
    let successors = |board: &B| {
        board
            .moves()
            .iter()
            .map(|&next| place_of(board.after(next)))
            .collect()
    };
    let mut open: Vec<(usize, Vec<usize>)> = boards.iter().map(successors).enumerate().collect();
    let mut distances = vec![None; boards.len()];
    distances.push(Some(0));
    for plies in 0.. {
        let is_decided = |(_, next): &mut (usize, Vec<usize>)| {
            let mut after = next.iter().map(|&next| distances[next]);
            if plies % 2 == 1 {
                after.any(|found| found == Some(plies - 1))
            } else {
                after.all(|found| found.is_some_and(|found| found % 2 == 1))
            }
        };
        let decided: Vec<_> = open.extract_if(.., is_decided).collect();
        if decided.is_empty() && plies > 0 {
            break;
        }
        for (place, _) in decided {
            distances[place] = Some(plies);
        }
    }
    distances
}

#[test]
fn three_piece_tables_agree_with_a_plain_solver_under_every_rule_set() {
    let folder = tempfile::tempdir().unwrap();
    for rules in Rules::ALL {
        let tables = Tables::new(rules, folder.path());
        with_board_type!(rules, B => {
            let boards = small_boards::<B>(rules);
            for (board, distance) in boards.iter().zip(sweep(&boards)) {
                let expected = distance.map_or(Verdict::Draw, Verdict::decided_in);
                assert_eq!(tables.probe(board), Some(expected), "{board:?}");
            }
        });
    }
}

/// The distance by trying every line, if it is no more than `plies`.
fn slow_distance<B: Searchable>(board: &B, plies: u16) -> Option<u16> {
    let reply = |&next: &B::Move| slow_distance(&board.after(next), plies.checked_sub(1)?);
    let replies: Vec<_> = board.moves().iter().map(reply).collect();
    let known = replies.iter().flatten();
    match known.clone().filter(|&reply| reply % 2 == 0).min() {
        Some(shortest) => Some(shortest + 1),
        None if replies.contains(&None) => None,
        None => Some(known.max().map_or(0, |longest| longest + 1)),
    }
}

#[test]
fn short_distances_of_four_pieces_are_those_of_a_full_search() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for rules in Rules::described() {
        let tables = Tables::new(rules, folder.path());
        let mut decided = 0;
        // The tables with men take long to build, so one rule set of each kind stands for the rest.
        let has_men = matches!(rules, Rules::Russian | Rules::Italian | Rules::Czech);
        for material in Material::up_to(4)
            .into_iter()
            .filter(|material| has_men || material.men() == 0)
        {
            // Men have few moves, so more of them allow a deeper search.
            let depth = [3, 3, 4, 5, 8][usize::from(material.men())];
            for _ in 0..if material.men() == 0 { 60 } else { 15 } {
                let board: crate::draughts::DraughtsBoard = random_board(material, rules, &mut rng);
                let found = tables
                    .probe(&board)
                    .unwrap()
                    .plies()
                    .filter(|&plies| plies <= depth);
                assert_eq!(
                    found,
                    slow_distance(&board, depth),
                    "{}",
                    crate::game::Spelling::fen(&board)
                );
                decided +=
                    usize::from(found.is_some() && Material::of(&board.pieces()).pieces() == 4);
            }
        }
        assert!(decided >= 5, "{rules:?}: {decided}");
    }
}
