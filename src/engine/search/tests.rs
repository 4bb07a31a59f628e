//! The search against boards that the tables have solved, and on several threads.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::{Engine, Limits, Report, Request};
use crate::checkers::{Bitboard, Cell, CheckersBoard, CheckersMove};
use crate::engine::Resources;
use crate::engine::endgames::{Tables, Verdict};
use crate::engine::network::{Family, Network};
use crate::game::{Notation, Rules, Side, Spelling};

fn engine(threads: usize) -> Engine {
    Engine::new(&Resources {
        threads,
        hash: 4,
        ..Resources::default()
    })
}

/// The rows of a list whose move a search to depth 20 neither plays nor matches with a proven win.
fn missed<'a>(list: &'a str, endgames: Option<&Tables>) -> Vec<&'a str> {
    let is_missed = |row: &&str| {
        let (fen, winning) = row.split_once('\t').unwrap();
        let boards = [CheckersBoard::from_fen(fen, Rules::Standard).unwrap().0];
        let request = Request {
            endgames,
            ..Request::new(&boards, Limits::depth(20))
        };
        let report = engine(1).search(request, &mut |_| ()).unwrap();
        report.best.spell(Notation::Numeric) != winning && !report.score.is_win()
    };
    let rows: Vec<_> = list.lines().skip(1).collect();
    rows.into_par_iter().filter(is_missed).collect()
}

#[test]
fn a_sacrifice_with_a_quiet_sequel_is_found_by_depth_20() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Standard, folder.path());
    let books = "\nW:W22,24,27,32:B7,10,15,20\t27-23\nB:WK3,K4,8,22:BK1,5,13,19\t13-17";
    for (list, endgames) in [
        (books, None),
        (books, Some(&tables)),
        (
            include_str!("../../../tests/samples/quiet-shots.tsv"),
            Some(&tables),
        ),
        (include_str!("../../../tests/samples/only-shots.tsv"), None),
    ] {
        assert_eq!(missed(list, endgames), [""; 0]);
    }
}

/// Random boards on which the first side has three of the pieces.
fn endings(pieces: usize) -> impl Iterator<Item = CheckersBoard> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells = Cell::all().collect::<Vec<_>>();
    std::iter::repeat_with(move || {
        rng.shuffle(&mut cells);
        let pieces = [&cells[..3], &cells[3..pieces]].map(|cells| {
            cells
                .iter()
                .fold(Bitboard::EMPTY, |pieces, cell| pieces | cell.bit())
        });
        let kings = Bitboard(rng.u32(..) & rng.u32(..));
        CheckersBoard::new(pieces, kings, Side::BOTH[rng.usize(..2)], Rules::Standard)
    })
}

#[test]
fn play_prefers_the_draws_that_can_be_got_wrong_and_analysis_scores_them_all_alike() {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Rules::Standard, folder.path());
    let is_choice_of_draws = |board: &CheckersBoard| {
        let verdict = |next| tables.probe(&board.after(next));
        let verdicts: Vec<_> = board.moves().into_iter().map(verdict).collect();
        board.count_moves() > 1 && verdicts.iter().all(|&after| after == Some(Verdict::Draw))
    };
    let mut engine = engine(1);
    let mut losing_replies = [0, 0];
    let jumps = endings(5).filter(CheckersBoard::must_jump);
    for board in jumps.filter(is_choice_of_draws).take(1000) {
        for presses in [false, true] {
            let boards = [board];
            let request = Request {
                endgames: Some(&tables),
                presses,
                ..Request::new(&boards, Limits::depth(3))
            };
            engine.forget_boards();
            let report = engine.search(request, &mut |_| ()).unwrap();
            let most = if presses { 0.1 } else { 0.0 };
            assert!(report.score.in_men().abs() <= most, "{}", board.fen());
            let replies = tables.judge_moves(&board.after(report.best)).unwrap();
            let losing = replies.iter().filter(|reply| reply.1 < Verdict::Draw);
            losing_replies[usize::from(presses)] += losing.count();
        }
    }
    assert!(losing_replies[1] > losing_replies[0], "{losing_replies:?}");
}

/// The one move that wins, if it wins soon, gives up a piece, and is followed by a step.
fn only_shot(board: &CheckersBoard, tables: &Tables) -> Option<CheckersMove> {
    if board.must_jump() || !matches!(tables.probe(board)?, Verdict::Win(..=19)) {
        return None;
    }
    let mut wins = tables.judge_moves(board)?;
    wins.retain(|&(_, verdict)| verdict > Verdict::Draw);
    let [(shot, _)] = wins[..] else { return None };
    let (reply, _) = tables
        .judge_moves(&board.after(shot))?
        .into_iter()
        .max_by_key(|&(_, verdict)| verdict)?;
    (reply.is_jump() && !board.after(shot).after(reply).must_jump()).then_some(shot)
}

#[test]
#[ignore = "prints tests/samples/only-shots.tsv, from the six-piece tables in $TABLES"]
fn print_only_shots() {
    let tables = Tables::new(
        Rules::Standard,
        &PathBuf::from(std::env::var("TABLES").unwrap()),
    );
    assert_eq!(tables.most_pieces(), 6);
    println!("board\twinning move");
    for (board, shot) in endings(6)
        .filter_map(|board| Some((board, only_shot(&board, &tables)?)))
        .take(300)
    {
        println!("{}\t{}", board.fen(), shot.spell(Notation::Numeric));
    }
}

/// The boards of a random game, less the last.
fn random_boards(seed: u64) -> Vec<CheckersBoard> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let start = CheckersBoard::start(Rules::Standard);
    std::iter::successors(Some(start), |board| {
        Some(board.after(rng.choice(board.moves())?))
    })
    .take_while(CheckersBoard::has_move)
    .take(80)
    .collect()
}

fn assert_is_legal(report: &Report<CheckersMove>, mut board: CheckersBoard) {
    assert_eq!(report.line.first(), Some(&report.best));
    for next in &report.line {
        assert!(board.moves().contains(next), "{}", board.fen());
        board = board.after(*next);
    }
}

#[test]
fn the_best_move_of_a_search_that_is_cut_short_heads_the_last_line_shown() {
    let mut engine = engine(1);
    for (board, nodes) in (0..5).flat_map(random_boards).zip((100..).step_by(7)) {
        let mut shown = None;
        let report = engine
            .search(
                Request::new(&[board], Limits::nodes(nodes)),
                &mut |report| shown = Some(report.clone()),
            )
            .unwrap();
        assert_is_legal(&report, board);
        let told = |report: Report<CheckersMove>| (report.depth, report.score, report.line);
        assert_eq!(shown.map(told), Some(told(report)), "{}", board.fen());
    }
}

#[test]
fn a_deeper_search_never_gives_up_a_proven_win() {
    let mut engine = engine(1);
    let mut wins = 0;
    for row in include_str!("../../../tests/samples/quiet-shots.tsv")
        .lines()
        .skip(1)
    {
        let fen = row.split('\t').next().unwrap();
        let boards = [CheckersBoard::from_fen(fen, Rules::Standard).unwrap().0];
        let mut proven = None;
        engine.search(Request::new(&boards, Limits::depth(13)), &mut |report| {
            assert!(Some(report.score) >= proven, "{fen}");
            proven = Some(report.score).filter(|score| score.is_win());
        });
        wins += usize::from(proven.is_some());
    }
    assert!(wins > 10);
}

#[test]
fn threads_that_share_a_crowded_table_give_only_legal_lines() {
    let mut engine = Engine::with_network(Network::embedded(Family::English), 1 << 12, 4);
    for board in (0..3).flat_map(random_boards) {
        let report = engine.search(
            Request::new(&[board], Limits::nodes(10_000)),
            &mut |report| assert_is_legal(report, board),
        );
        assert_is_legal(&report.unwrap(), board);
    }
}

#[test]
fn every_thread_ends_within_a_few_nodes_of_a_stop_or_of_the_budget() {
    let boards = [CheckersBoard::start(Rules::Standard)];
    let stop = AtomicBool::new(false);
    let mut engine = engine(4);
    let budget = engine
        .search(Request::new(&boards, Limits::nodes(50_000)), &mut |_| ())
        .unwrap();
    assert!((50_000..55_000).contains(&budget.nodes), "{}", budget.nodes);
    // Nothing else would end this search, and it returns only once every thread has.
    let request = Request {
        stop: &stop,
        ..Request::new(&boards, Limits::default())
    };
    let stopped = engine.search(request, &mut |report| {
        stop.store(report.depth == 8, Relaxed);
    });
    assert_eq!(stopped.unwrap().depth, 8);
}
