//! The prover against a search of every sequel, under the rules' own test for a draw.

use std::collections::HashMap;

use super::Prover;
use crate::checkers::CheckersBoard;
use crate::draughts::DraughtsBoard;
use crate::engine::endgames::{
    Force, Material, Prospect, TableBoard, Tables, Verdict, random_board,
};
use crate::engine::{Engine, Limits, Request, Resources, Score, Searchable};
use crate::game::{Draws, Rules, Side};

/// Whether a side wins in so many plies.
fn wins<B: Searchable>(boards: &mut Vec<B>, side: Side, plies: u16, tables: &Tables) -> bool {
    let board = boards[boards.len() - 1];
    let is_mover = board.turn() == side;
    let distance = tables.probe(&board).unwrap().plies();
    let has_time = distance.is_some_and(|least| least <= plies && (least % 2 == 1) == is_mover);
    if !board.has_move() || !has_time || B::draw_rule(boards, Draws::ByTheRules).is_some() {
        return !board.has_move() && !is_mover;
    }
    let mut results = board.moves().into_iter().map(|played| {
        boards.push(board.after(played));
        let is_won = wins(boards, side, plies - 1, tables);
        boards.pop();
        is_won
    });
    if is_mover {
        results.any(|is_won| is_won)
    } else {
        results.all(|is_won| is_won)
    }
}

/// The pieces wander without a capture, and often step back. The first side's win stays near.
fn wandering_game<B: Searchable>(
    start: B,
    rng: &mut fastrand::Rng,
    plies: usize,
    horizon: u16,
    tables: &Tables,
) -> Option<Vec<B>> {
    let mut boards = vec![start];
    while boards.len() <= plies {
        let board = boards[boards.len() - 1];
        let is_fit = |next: &B| {
            let distance = tables.probe(next).unwrap().plies();
            let is_first = next.turn() == Side::First;
            !next.must_jump()
                && distance
                    .is_some_and(|distance| distance <= horizon && (distance % 2 == 1) == is_first)
                && boards.iter().filter(|&earlier| earlier == next).count() + 1
                    < next.repetitions_to_draw()
        };
        let all: Vec<_> = board
            .moves()
            .into_iter()
            .map(|played| board.after(played))
            .filter(is_fit)
            .collect();
        let back = all
            .iter()
            .find(|next| boards.contains(next))
            .filter(|_| rng.bool());
        boards.push(*back.or(rng.choice(&all))?);
    }
    let goes_on = boards[plies].has_move() && B::draw_rule(&boards, Draws::ByTheRules).is_none();
    goes_on.then_some(boards)
}

fn small_engine() -> Engine {
    Engine::new(&Resources {
        hash: 1,
        ..Resources::default()
    })
}

/// Checks games of some lengths, and counts those in which the win is the tables', is longer, or is gone.
fn check_games<B: Searchable>(
    starts: &[B],
    lengths: impl Iterator<Item = usize>,
    horizon: u16,
    tables: &Tables,
) -> [usize; 3] {
    let mut engine = small_engine();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = HashMap::<&str, usize>::new();
    for plies in lengths {
        let Some(mut boards) = wandering_game(
            starts[rng.usize(..starts.len())],
            &mut rng,
            plies,
            horizon,
            tables,
        ) else {
            continue;
        };
        let request = Request {
            endgames: Some(tables),
            ..Request::new(&boards, Limits::default())
        };
        let report = engine.search(request, &mut |_| ()).unwrap();
        let found = report.score.proof().and_then(Verdict::plies);
        let expected = (0..=horizon).find(|&plies| wins(&mut boards, Side::First, plies, tables));
        assert_eq!(
            found.filter(|&plies| plies <= horizon),
            expected,
            "{boards:?}"
        );
        let board = boards[plies];
        boards.push(board.after(report.best));
        assert!(expected.is_none_or(|plies| wins(&mut boards, Side::First, plies - 1, tables)));
        let kind = match found {
            None if report.score == Score::DRAW => "drawn",
            _ if found == tables.probe(&board).unwrap().plies() => "same",
            _ => "longer",
        };
        *seen.entry(kind).or_default() += 1;
    }
    ["same", "longer", "drawn"].map(|kind| seen.get(kind).copied().unwrap_or(0))
}

#[test]
fn the_result_in_a_game_with_a_past_is_that_of_trying_every_sequel() {
    let (start, _) = CheckersBoard::from_fen("B:WK1:BK9,K15", Rules::Standard).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Standard, folder.path());
    let seen = check_games(
        &[start],
        (4..30).chain(66..80).cycle().take(4000),
        15,
        &tables,
    );
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}

#[test]
fn so_it_is_under_the_counts_of_other_countries() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    // In the first three a man's step restarts no count, and Italian has a fourth repetition.
    for (rules, fen, lengths, horizon) in [
        (Rules::Russian, "W:WKc1,c3:BKb8", 0..10, 9),
        (Rules::International, "W:WK47,33:BK1", 0..10, 9),
        (Rules::Brazilian, "W:WKa1,Kc1,c3:BKb8", 0..30, 9),
        (Rules::Pool, "B:WK30:BK1,K2,K3", 14..26, 9),
        (Rules::Spanish, "W:WK1,K2,K3:BK30", 14..30, 9),
        (Rules::Italian, "W:WK21,K22:BK1", 66..80, 13),
    ] {
        let material = Material::of(&DraughtsBoard::from_fen(fen, rules).unwrap().0.pieces());
        let tables = Tables::new(rules, folder.path());
        let starts =
            std::iter::repeat_with(|| random_board::<DraughtsBoard>(material, rules, &mut rng));
        let is_won = |board: &DraughtsBoard| matches!(tables.probe(board), Some(Verdict::Win(plies)) if (horizon - 4..=horizon).contains(&plies));
        let starts: Vec<_> = starts.take(200_000).filter(is_won).take(12).collect();
        let seen = check_games(&starts, lengths.cycle().take(1500), horizon, &tables);
        assert!(
            seen[0] >= 5 && seen[1] + seen[2] >= 3,
            "{rules:?}: {seen:?}"
        );
    }
}

#[test]
fn a_win_that_is_not_proven_in_time_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Russian, folder.path());
    let boards = [
        DraughtsBoard::from_fen("W:WKd4,Kc1,Kh4:BKb8", Rules::Russian)
            .unwrap()
            .0,
    ];
    let request = Request {
        endgames: Some(&tables),
        ..Request::new(&boards, Limits::default())
    };
    let score = |nodes| {
        let mut prover = Prover::with_nodes(&request, nodes).unwrap();
        prover.score(prover.root, 0).unwrap()
    };
    assert_eq!(score(1).unsure_prospect(), Some(Prospect::Win));
    assert_eq!(score(1).to_string(), "win unless a draw rule comes first");
    assert_eq!(score(super::MOST_NODES).proof(), tables.probe(&boards[0]));
}

/// Russian rules give three kings or more 15 moves against one, and that count goes on after a capture.
#[test]
fn a_search_from_outside_the_tables_proves_only_what_the_counts_allow() {
    const HORIZON: u16 = 9;
    let folder = tempfile::tempdir().unwrap();
    let rules = Rules::Russian;
    let tables = Tables::new(rules, folder.path());
    let [own, enemy] = [1, 4].map(|kings| Force { men: 0, kings });
    let mut engine = small_engine();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = [0; 2];
    for _ in 0..5000 {
        let board: DraughtsBoard = random_board(Material { own, enemy }, rules, &mut rng);
        let [only] = board.moves()[..] else { continue };
        let Some(Verdict::Win(5..=HORIZON)) = tables.probe(&board.after(only)) else {
            continue;
        };
        // The count looks only at the pieces, so one board can stand for the game so far.
        let mut boards = vec![board; rng.usize(20..29)];
        engine.clear();
        let request = Request {
            endgames: Some(&tables),
            ..Request::new(&boards, Limits::depth(3))
        };
        let found = engine.search(request, &mut |_| ()).unwrap().score;
        boards.push(board.after(only));
        let plies =
            (0..=HORIZON + 4).find(|&plies| wins(&mut boards, Side::Second, plies, &tables));
        assert_eq!(
            found,
            plies.map_or(Score::DRAW, |plies| Score::loss_in(usize::from(plies) + 1)),
            "{board:?}"
        );
        seen[usize::from(plies.is_some())] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}
