//! The choice among equally good moves. Minimax scores most sound lines as level, so this prefers the line
//! in which an opponent who sometimes errs would fare worst.

use std::collections::HashMap;

use super::{Book, BookMove, EQUAL_MARGIN};
use crate::engine::Score;
use crate::game::Move;
use crate::history::History;

/// The opponent plays a move that is so much worse than another about a third as often.
const SLIP: f64 = 30.0;
/// A greater lead, or a proof, counts as no more than this.
const DECISIVE: i32 = 500;

fn capped(score: Score) -> f64 {
    score.0.clamp(-DECISIVE, DECISIVE).into()
}

impl Book {
    /// The one of some moves on a game's last board that sets the most traps. Of equals, it is the first.
    pub fn hardest(&self, history: &History, moves: &[BookMove<Move>]) -> Option<BookMove<Move>> {
        let History::Checkers(boards) = history else {
            return None;
        };
        let board = boards.last()?;
        let mut known = HashMap::new();
        let mut chances = |entry: &BookMove<Move>| {
            let child = board
                .accept(entry.played)
                .and_then(|played| self.child(board, played));
            child.map_or(capped(entry.score), |child| {
                -self.chances(child, true, &mut known)
            })
        };
        let judged = moves.iter().rev().map(|entry| (*entry, chances(entry)));
        Some(judged.max_by(|one, other| one.1.total_cmp(&other.1))?.0)
    }

    /// The score that a board's mover can expect, if only one side ever errs.
    fn chances(&self, place: usize, errs: bool, known: &mut HashMap<usize, f64>) -> f64 {
        if let Some(&chances) = known.get(&place) {
            return chances;
        }
        let node = &self.nodes[place];
        let leaf = node.leaf.map(|leaf| capped(leaf.score));
        // Each move's minimax score, and its chances.
        let mut moves = Vec::from_iter(leaf.zip(leaf));
        for (_, child) in self.children(&node.board) {
            let score = -capped(self.nodes[child].score);
            if errs || score + f64::from(EQUAL_MARGIN) >= capped(node.score) {
                moves.push((score, -self.chances(child, !errs, known)));
            }
        }
        let chances = if errs && !moves.is_empty() {
            let weights = moves.iter().map(|(score, _)| (score / SLIP).exp());
            let weighted = weights
                .clone()
                .zip(&moves)
                .map(|(weight, (_, chances))| weight * chances);
            weighted.sum::<f64>() / weights.sum::<f64>()
        } else {
            moves
                .iter()
                .map(|&(_, chances)| chances)
                .fold(-f64::from(DECISIVE), f64::max)
        };
        known.insert(place, chances);
        chances
    }
}
