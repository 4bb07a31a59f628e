//! The engine against simple opponents.

use std::sync::atomic::AtomicBool;

use super::endgames::{Material, TableBoard, Tables};
use super::{Engine, Level, Limits, Request, Resources, Skill, three_move_openings};
use crate::checkers::{Bitboard, CheckersBoard, CheckersMove};
use crate::game::{Board as _, Draws, Geometry, Notation, Outcome, Rules, Side};

fn board(fen: &str, rules: Rules) -> CheckersBoard {
    CheckersBoard::from_fen(fen, rules).unwrap().0
}

/// The winner of a game with the standard draws, in which `choose` makes both sides' moves.
fn winner(
    start: CheckersBoard,
    mut choose: impl FnMut(&[CheckersBoard]) -> CheckersMove,
) -> Option<Side> {
    let mut boards = vec![start];
    while CheckersBoard::draw_rule(&boards, Draws::Imposed).is_none() {
        let board = boards[boards.len() - 1];
        if let Some(Outcome::Win(side, _)) = board.outcome() {
            return Some(side);
        }
        boards.push(board.after(choose(&boards)));
    }
    None
}

fn level_move(
    engine: &mut Engine,
    boards: &[CheckersBoard],
    level: &str,
    seed: u64,
    tables: Option<&Tables>,
) -> CheckersMove {
    let skill = Skill {
        level: level.parse::<Level>().unwrap(),
        time: None,
        seed,
    };
    engine
        .choose(boards, skill, None, tables, &AtomicBool::new(false))
        .unwrap()
}

/// The mover's lead in men and kings after so many plies of best play.
fn material(board: &CheckersBoard, plies: u8) -> i32 {
    let worth = |pieces: Bitboard| (2 * pieces.len() + (pieces & board.kings()).len()) as i32;
    match plies {
        0 => worth(board.own()) - worth(board.enemy()),
        _ => board
            .moves()
            .iter()
            .map(|&next| -material(&board.after(next), plies - 1))
            .max()
            .unwrap_or(-100),
    }
}

/// Level 1's wins and losses in 100 games against a material counter, which is random at depth 0.
fn level_one_against_counter(plies: u8) -> (usize, usize) {
    let mut engine = Engine::new(&Resources::default());
    let mut rng = fastrand::Rng::with_seed(1);
    let mut play = |seed: u64| {
        let side = Side::BOTH[seed as usize % 2];
        let won = winner(CheckersBoard::start(Rules::Standard), |boards| {
            let board = boards[boards.len() - 1];
            if board.turn() == side {
                return level_move(&mut engine, boards, "1", seed, None);
            }
            let mut moves = board.moves();
            rng.shuffle(&mut moves);
            moves
                .into_iter()
                .min_by_key(|&next| {
                    plies
                        .checked_sub(1)
                        .map(|plies| material(&board.after(next), plies))
                })
                .unwrap()
        });
        won.map(|winner| winner == side)
    };
    let results: Vec<_> = (0..100).filter_map(&mut play).collect();
    (
        results.iter().filter(|&&won| won).count(),
        results.iter().filter(|&&won| !won).count(),
    )
}

#[test]
fn level_one_loses_most_games_to_a_two_ply_counter_but_beats_random_play() {
    let against_counter = level_one_against_counter(2);
    let against_random = level_one_against_counter(0);
    println!(
        "wins and losses: {against_counter:?} against the counter, {against_random:?} against random moves"
    );
    assert!(against_counter.1 > 50 && against_random.0 > 60);
}

#[test]
fn the_gentlest_level_finishes_won_endings_against_a_perfect_defence() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Standard, folder.path());
    let mut engine = Engine::new(&Resources::default());
    let known = Tables::new(Rules::Standard, &folder.path().join("five"));
    let mut defender = Engine::new(&Resources::default());
    known
        .build(
            Material::of(&board("B:WK1,K32:BK2,K3,K4", Rules::Standard).pieces()),
            &|_| (),
        )
        .unwrap();
    for fen in [
        "B:WK32:BK1,K4",
        "B:WK1,K32:BK14,K15,K18",
        "B:WK28,K32:BK1,K2,K3",
        "B:WK5,K27:BK29,K30,K4",
    ] {
        let won = winner(board(fen, Rules::Standard), |boards| {
            match boards[boards.len() - 1].turn() {
                Side::First => level_move(&mut engine, boards, "1", 0, Some(&tables)),
                Side::Second => level_move(&mut defender, boards, "10", 0, Some(&known)),
            }
        });
        assert_eq!(won, Some(Side::First), "{fen}");
    }
}

#[test]
fn under_casual_rules_the_search_stops_a_chain_that_would_be_recaptured() {
    // 6x15x24 runs into 28x19x12x3, which takes all three of Red's men. 6x15 saves one.
    let best = |rules| {
        let boards = [board("B:W10,19,23,28:B6,8,16", rules)];
        Engine::new(&Resources::default())
            .search(Request::new(&boards, Limits::depth(2)), &mut |_| ())
            .unwrap()
            .best
            .spell(Notation::Numeric)
    };
    assert_eq!(best(Rules::Standard), "6x15x24");
    assert_eq!(best(Rules::Casual), "6x15");
}

#[test]
fn the_openings_are_distinct_and_leave_out_those_that_give_a_man_away() {
    let lines: Vec<String> = three_move_openings(Rules::Standard)
        .iter()
        .map(|game| {
            game.iter()
                .map(|next| {
                    [next.from(), next.to()]
                        .map(|end| Notation::Numeric.square(&Geometry::CHECKERS, end))
                        .join("-")
                })
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect();
    // The published list has 174 openings, with those barred from tournaments.
    assert_eq!(lines.len(), 174);
    assert!(
        lines.iter().any(|line| line == "9-13 21-17 5-9")
            && !lines.iter().any(|line| line == "9-14 21-17 5-9")
    );
}

#[test]
fn a_level_goes_on_finishing_only_if_it_gave_its_lead_back_to_win() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Standard, folder.path());
    let lead = "B:WK18,K29:BK4,K14,K23";
    let won = "B:WK29:BK18";
    let drawn = "B:WK9,K29:BK4,K26";
    for (turns, is_finishing) in [
        (&[lead][..], true),
        (&[lead, won], true),
        (&[lead, won, won], true),
        (&[won], false),
        (&[lead, drawn], false),
        (&[lead, drawn, won], false),
    ] {
        // Only the mover's turns matter, so any board can stand between them.
        let game = |fen: &&str| {
            [
                CheckersBoard::start(Rules::Standard),
                board(fen, Rules::Standard),
            ]
        };
        let boards: Vec<_> = turns.iter().flat_map(game).collect();
        for tables in [Some(&tables), None] {
            let found = Engine::new(&Resources::default()).is_finishing(&boards, tables);
            assert_eq!(found, is_finishing, "{turns:?}");
        }
    }
}
