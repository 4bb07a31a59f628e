//! The opening book: a graph of boards, with a search's score at each leaf and minimax scores above.

mod format;
#[cfg(any(test, feature = "train"))]
pub mod grow;
#[cfg(test)]
mod tests;
mod traps;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::Score;
use crate::checkers::{CheckersBoard, CheckersMove};
use crate::game::{Board, Move};
use crate::history::History;
use crate::sort::StableSort;

/// Moves whose scores differ by no more than this are equally good.
const EQUAL_MARGIN: i32 = Score::MAN.0 / 20;

/// A move, and its score for the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove<M = CheckersMove> {
    pub played: M,
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Node {
    board: CheckersBoard,
    /// The best of the moves that leave the book, as a search found it.
    leaf: Option<BookMove>,
    score: Score,
}

#[derive(Debug, Default)]
pub struct Book {
    nodes: Vec<Node>,
    places: HashMap<u64, usize>,
}

impl Book {
    pub fn built_in() -> &'static Self {
        static BOOK: LazyLock<Book> =
            LazyLock::new(|| Book::read(include_bytes!("english.bin")).unwrap_or_default());
        &BOOK
    }

    /// The moves that it has on a game's last board, best first.
    pub fn moves(&self, history: &History) -> Vec<BookMove<Move>> {
        let History::Checkers(boards) = history else {
            return Vec::new();
        };
        let Some(place) = boards.last().and_then(|board| self.place(board)) else {
            return Vec::new();
        };
        let node = &self.nodes[place];
        let inner = self.children(&node.board).map(|(played, child)| BookMove {
            played,
            score: (-self.nodes[child].score).delayed(1),
        });
        let general = |entry: BookMove| BookMove {
            played: entry.played.general(),
            score: entry.score,
        };
        let mut moves: Vec<_> = inner.chain(node.leaf).map(general).collect();
        moves.stable_sort_by_key(|entry| (Reverse(entry.score), entry.played));
        moves
    }

    /// The best of them. There are none if one would repeat a board, since the book's scores know
    /// nothing of the game so far.
    pub fn best_moves(&self, history: &History) -> Vec<BookMove<Move>> {
        let mut moves = self.moves(history);
        let least = moves.first().map(|best| best.score - EQUAL_MARGIN);
        moves.retain(|entry| Some(entry.score) >= least);
        let repeats = |entry: &BookMove<Move>| match history {
            History::Checkers(boards) => boards
                .last()
                .and_then(|board| board.next(entry.played))
                .is_some_and(|next| boards.contains(&next)),
            History::Draughts(_) | History::Chess(_) => false,
        };
        if moves.iter().any(repeats) {
            moves.clear();
        }
        moves
    }

    fn place(&self, board: &CheckersBoard) -> Option<usize> {
        self.places.get(&board.key()).copied()
    }

    /// A king's step always counts as leaving the book, so that the graph has no cycle.
    fn child(&self, board: &CheckersBoard, played: CheckersMove) -> Option<usize> {
        let next = board.after(played);
        self.place(&next)
            .filter(|_| next.has_progressed_from(board))
    }

    fn children(&self, board: &CheckersBoard) -> impl Iterator<Item = (CheckersMove, usize)> {
        board
            .moves()
            .into_iter()
            .filter_map(move |played| Some((played, self.child(board, played)?)))
    }

    fn insert(&mut self, board: CheckersBoard, leaf: Option<BookMove>) {
        self.places.entry(board.key()).or_insert_with(|| {
            self.nodes.push(Node {
                board,
                leaf,
                score: Score::DRAW,
            });
            self.nodes.len() - 1
        });
    }

    /// Gives every board its minimax score.
    fn back_up(&mut self) {
        let mut scores = vec![None; self.nodes.len()];
        for place in 0..self.nodes.len() {
            self.nodes[place].score = self.minimax(place, &mut scores);
        }
    }

    fn minimax(&self, place: usize, scores: &mut [Option<Score>]) -> Score {
        if let Some(score) = scores[place] {
            return score;
        }
        let node = &self.nodes[place];
        let score = self
            .children(&node.board)
            .map(|(_, child)| (-self.minimax(child, scores)).delayed(1))
            .chain(node.leaf.map(|leaf| leaf.score))
            .max()
            .unwrap_or(Score::loss_in(0));
        scores[place] = Some(score);
        score
    }
}
