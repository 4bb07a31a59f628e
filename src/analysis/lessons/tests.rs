//! The engine, and a plain search that counts pieces, confirm every board and claim of the lessons.

use std::sync::atomic::AtomicBool;

use super::{Course, text_for};
use crate::analysis::material::{Balance, Forces, lead_in_worth};
use crate::analysis::mistake::is_mistake;
use crate::analysis::{Judge, Problem};
use crate::engine::endgames::Prospect;
use crate::engine::{LazyEngine, Resources};
use crate::game::{Move, Rules, Side, Variant};
use crate::history::History;
use crate::record::Game;

const RULES: [Rules; 3] = [Rules::Casual, Rules::Standard, Rules::International];
const NODES: u64 = 30_000;
/// As far as a beginner is asked to look, besides the jumps that follow.
const PLIES: i32 = 4;

type Claim = (&'static str, fn(&Balance) -> bool);

/// What a board's last words may say, and what must then be so.
const CLAIMS: [Claim; 12] = [
    ("took one man", |end| (end.won.men, end.won.kings) == (1, 0)),
    ("took two men", |end| (end.won.men, end.won.kings) == (2, 0)),
    ("took three men", |end| {
        (end.won.men, end.won.kings) == (3, 0)
    }),
    ("took a king", |end| (end.won.men, end.won.kings) == (0, 1)),
    ("lost one", |end| end.lost.total() == 1),
    ("lost two", |end| end.lost.total() == 2),
    ("made a king", |end| end.has_crowned),
    ("is no king", |end| !end.has_crowned),
    ("won the game", |end| end.is_winner == Some(true)),
    ("are safe", |end| end.lost.total() == 0),
    ("got a king", |end| end.has_allowed_king),
    ("takes one man", |end| end.won.total() == 1),
];

fn course(rules: Rules) -> Course {
    Course::built_in(Variant::checkers(rules)).unwrap()
}

fn after(game: &Game, played: Move) -> Game {
    let mut next = game.clone();
    next.play(played).unwrap();
    next
}

/// For the mover: a quick win, then a lead, and with a lead fewer pieces on the board.
fn worth(history: &History, plies: i32) -> i32 {
    let board = history.board();
    if board.outcome().is_some() {
        return -10_000 - plies.max(0);
    } else if plies <= 0 && board.compelled().is_empty() {
        let lead = lead_in_worth(board, board.turn());
        let pieces: i32 = Side::BOTH
            .iter()
            .map(|&side| Forces::of(board, side).pieces)
            .sum();
        return 100 * lead - lead.signum() * pieces;
    }
    let worth_of = |played| {
        let mut next = history.recent(0);
        next.push(played).unwrap();
        -worth(&next, plies - 1)
    };
    board.legal_moves().into_iter().map(worth_of).max().unwrap()
}

/// Words that name a square may ask for one of several good moves.
fn names_a_square(problem: &Problem) -> bool {
    let task = problem.lesson().unwrap().task.concat();
    task.split([' ', '.', ','])
        .any(|word| problem.book.board().geometry().named(word).is_some())
}

fn check_claims(problem: &Problem, line: &[Move], words: &str) {
    let balances = Balance::along(problem.book.history(), line);
    for (claim, holds) in CLAIMS
        .into_iter()
        .filter(|(claim, _)| words.contains(claim))
    {
        assert!(
            balances.last().is_some_and(holds),
            "{}: {claim}",
            problem.title
        );
    }
}

/// Follows every right line from an attempt to its end.
fn check(problem: &Problem, attempt: &Game, engine: &mut LazyEngine) {
    let title = &problem.title;
    let never = &AtomicBool::new(false);
    let Some(next) = problem.next_in_book(attempt) else {
        let line = attempt.moves_since(0);
        let words = problem.remarks(attempt).concat();
        assert!(
            !words.is_empty() && attempt.board().compelled().is_empty(),
            "{title} ends badly"
        );
        return check_claims(problem, &line, &words);
    };
    let history = attempt.history();
    let best = engine.lines(history, 1, NODES, never).unwrap().remove(0);
    if attempt.board().turn() != problem.solver() {
        let reply = engine.weigh(history, next, NODES, never).unwrap();
        assert!(
            !is_mistake(best.standing, reply.standing),
            "{title}: the defence is a mistake"
        );
        return check(problem, &after(attempt, next), engine);
    }
    let worth_of = |played| -worth(after(attempt, played).history(), PLIES - 1);
    for played in attempt.board().legal_moves() {
        let shown = attempt.board().record(played);
        if problem.has_in_book(attempt, played) {
            let standing = engine
                .weigh(history, played, NODES, never)
                .unwrap()
                .standing;
            assert!(
                !is_mistake(best.standing, standing),
                "{title}: {shown} is a mistake"
            );
            assert!(
                problem.result.is_none()
                    || standing.is_proven() && standing.prospect() == Prospect::Win,
                "{title}: {shown} does not win"
            );
            check(problem, &after(attempt, played), engine);
        } else if problem.result.is_none() {
            let may_tie = attempt.ply() == 0 && names_a_square(problem);
            assert!(
                worth_of(played) < worth_of(next) + i32::from(may_tie),
                "{title}: {shown} is as good"
            );
        }
        if let Some((line, words)) = problem
            .wrong_line(attempt, played)
            .filter(|_| !problem.has_in_book(attempt, played))
        {
            check_claims(problem, &line, &words.concat());
        }
    }
}

#[test]
fn every_right_move_is_sound_every_other_is_worse_and_every_claim_is_true() {
    for rules in RULES {
        let mut engine = LazyEngine::new(&Resources {
            hash: 1,
            ..Resources::default()
        });
        for problem in course(rules).0 {
            check(&problem, &Game::new(problem.book.history()), &mut engine);
        }
    }
}

#[test]
fn each_lesson_has_three_to_five_boards_and_a_few_short_sentences() {
    for (rules, count) in RULES.into_iter().zip([20, 20, 6]) {
        let course = course(rules);
        assert_eq!(course.lessons().count(), count);
        assert_eq!(
            course.0.len(),
            text_for(Variant::checkers(rules))
                .unwrap()
                .matches("[FEN")
                .count()
        );
        for boards in course.lessons() {
            let lesson = boards[0].lesson().unwrap();
            let sentences: Vec<_> = lesson
                .text
                .as_ref()
                .unwrap()
                .split_terminator(['.', '?'])
                .collect();
            assert!(
                (3..=5).contains(&boards.len()) && (2..=3).contains(&sentences.len()),
                "{}",
                lesson.title
            );
            assert!(
                sentences
                    .iter()
                    .all(|sentence| sentence.split_whitespace().count() <= 20),
                "{}",
                lesson.title
            );
            assert!(
                boards
                    .iter()
                    .all(|board| board.lesson().unwrap().task.len() == 1)
            );
        }
    }
}
