//! Goes through a game, and says where it was lost.

use std::sync::atomic::Ordering::Relaxed;

use super::{Session, Watch};
use crate::checkers::History;
use crate::engine::review::{Judge, Mistake};
use crate::game::{Board as _, Game, Notation, Playable, Side};
use crate::record::{Item, MoveText, Note};
use crate::text;

/// The most plies that a review takes on. Each takes a moment.
pub const LONGEST_REVIEW: usize = 1000;

pub struct Review {
    /// After each ply, from 1 (the first side wins) to -1 (the second does).
    pub standings: Vec<f64>,
    /// A line for each mistake, then a summary.
    pub lines: Vec<String>,
    notes: Vec<Note>,
}

/// What follows a move's name: `loses two men for one (estimate). Better: c3 d4.`
pub fn describe(mistake: &Mistake, notation: Notation) -> String {
    let basis = if mistake.is_proven {
        "proven"
    } else {
        "estimate"
    };
    format!(
        "{} ({basis}). Better: {}.",
        mistake.cost,
        mistake.better.spell(notation)
    )
}

pub fn review(mut judge: Judge, game: &History, notation: Notation, watch: &Watch) -> Review {
    let mut review = Review {
        standings: vec![0.0; game.moves().len()],
        lines: Vec::new(),
        notes: Vec::new(),
    };
    let mut mistakes = Vec::new();
    // Backwards, so that what the search learns of the end helps it with the moves before.
    for (ply, &played) in game
        .moves()
        .iter()
        .enumerate()
        .rev()
        .take_while(|_| !watch.stop.load(Relaxed))
    {
        if let Some(judgement) = judge.judge(&game.boards()[..=ply], played) {
            let sign = if game.boards()[ply].turn() == Side::First {
                1.0
            } else {
                -1.0
            };
            review.standings[ply] = sign * judgement.standing.score.expectation();
            mistakes.extend(judgement.mistake.map(|mistake| (ply, mistake)));
        }
        (watch.step)();
    }
    let mut counts = [0; 2];
    for (ply, mistake) in mistakes.iter().rev() {
        let (board, played) = (&game.boards()[*ply], game.moves()[*ply]);
        counts[board.turn().index()] += 1;
        let (number, colour) = (game.move_number(*ply), board.colour(board.turn()));
        review.lines.push(format!(
            "Move {number}, {colour}: {} {}",
            played.spell(notation),
            describe(mistake, notation)
        ));
        let better =
            MoveText::from(&board.record(board.present(mistake.better))).unwrap_or_default();
        let items = [
            Item::Mark(if mistake.is_decisive { "??" } else { "?" }.to_owned()),
            Item::Comment(format!("This {}", describe(mistake, Notation::Numeric))),
            Item::Variation(vec![Item::Move(better)]),
        ];
        review
            .notes
            .extend(items.map(|item| Note { ply: ply + 1, item }));
    }
    let tally = Side::BOTH.map(|side| {
        format!(
            "{} made {}",
            game.board().colour(side),
            text::count(counts[side.index()], "mistake")
        )
    });
    review.lines.push(if mistakes.is_empty() {
        "No mistakes found.".to_owned()
    } else {
        format!("{}.", tally.join(", and "))
    });
    review
}

impl Session {
    /// Adds a review's marks, comments and better moves to the game's own notes.
    pub fn annotate(&mut self, review: Review) {
        let notes = &mut self.record.notes;
        let is_marked = |ply| {
            notes
                .iter()
                .any(|note| note.ply == ply && matches!(note.item, Item::Mark(_)))
        };
        let new: Vec<_> = review
            .notes
            .into_iter()
            .filter(|note| {
                !(notes.contains(note) || matches!(note.item, Item::Mark(_)) && is_marked(note.ply))
            })
            .collect();
        notes.extend(new);
        notes.sort_by_key(|note| (note.ply, !matches!(note.item, Item::Mark(_))));
    }
}
