use std::collections::HashSet;

use super::grow::Grower;
use super::{Book, BookMove};
use crate::checkers::CheckersBoard;
use crate::engine::{LazyEngine, Resources, Score};
use crate::game::{Board, Rules};
use crate::history::History;

fn grower(book: Book) -> Grower {
    let engine = LazyEngine::new(&Resources {
        hash: 1,
        ..Resources::default()
    });
    Grower::new(book, vec![engine.fresh(), engine], 300)
}

fn boards_within(plies: usize) -> HashSet<CheckersBoard> {
    let mut boards = HashSet::from([CheckersBoard::start(Rules::Standard)]);
    for _ in 0..plies {
        let after = |board: CheckersBoard| {
            board
                .legal_moves()
                .into_iter()
                .filter_map(move |played| board.next(played))
        };
        boards.extend(boards.clone().into_iter().flat_map(after));
    }
    boards
}

#[test]
fn the_built_in_book_is_compact_and_has_every_board_of_the_first_four_plies() {
    let book = Book::built_in();
    assert!(book.nodes.len() >= 40_000 && book.to_bytes().len() < 1_000_000);
    for board in boards_within(4) {
        assert!(!book.moves(&History::Checkers(vec![board])).is_empty());
    }
}

#[test]
fn each_move_is_legal_and_scores_as_the_best_reply_to_it_allows() {
    let book = Book::built_in();
    let moves_on = |board| book.moves(&History::Checkers(vec![board]));
    for node in book.nodes.iter().step_by(7) {
        for BookMove { played, score } in moves_on(node.board) {
            let next = node.board.next(played).unwrap();
            if let Some(reply) = moves_on(next)
                .first()
                .filter(|_| next.has_progressed_from(&node.board))
            {
                assert_eq!(score, (-reply.score).delayed(1));
            }
        }
    }
}

#[test]
fn a_book_reads_back_the_same_and_grows_on_from_there() {
    let mut first = grower(Book::default());
    for _ in 0..4 {
        first.grow();
    }
    let bytes = first.book.to_bytes();
    let mut second = grower(Book::read(&bytes).unwrap());
    assert_eq!(second.boards(), first.boards());
    for node in &first.book.nodes {
        let history = History::Checkers(vec![node.board]);
        assert_eq!(second.book.moves(&history), first.book.moves(&history));
    }
    second.grow();
    assert!(second.boards() > first.boards() && first.boards() > boards_within(4).len());
    assert!(Book::read(&bytes[..bytes.len() - 1]).is_none() && Book::read(&bytes[1..]).is_none());
}

#[test]
fn the_book_is_left_sooner_than_a_board_is_repeated() {
    let start = CheckersBoard::start(Rules::Standard);
    let played = start.moves()[0];
    let mut book = Book::default();
    book.insert(
        start,
        Some(BookMove {
            played,
            score: Score::DRAW,
        }),
    );
    assert_eq!(book.best_moves(&History::Checkers(vec![start])).len(), 1);
    assert!(
        book.best_moves(&History::Checkers(vec![start.after(played), start]))
            .is_empty()
    );
}

#[test]
fn of_two_level_moves_the_hardest_is_the_one_with_a_plausible_bad_reply() {
    let start = CheckersBoard::start(Rules::Standard);
    let leaf = |board: CheckersBoard, nth: usize, score| {
        Some(BookMove {
            played: board.moves()[nth],
            score: Score(score),
        })
    };
    for tricky in [0, 1] {
        let mut book = Book::default();
        book.insert(start, None);
        for (nth, &played) in start.moves()[..2].iter().enumerate() {
            // One reply holds the draw. The next best is a little worse, or so bad that nobody plays it.
            let board = start.after(played);
            book.insert(
                board,
                leaf(board, 1, if nth == tricky { -30 } else { -400 }),
            );
            let held = board.after(board.moves()[0]);
            book.insert(held, leaf(held, 0, 0));
        }
        book.back_up();
        let history = History::Checkers(vec![start]);
        let moves = book.best_moves(&history);
        assert_eq!(moves.len(), 2);
        let hardest = book.hardest(&history, &moves).unwrap();
        assert_eq!(hardest.played, start.moves()[tricky].general());
    }
}
