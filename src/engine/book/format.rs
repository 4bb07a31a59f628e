//! The book as bytes: a header, then five bytes for each board, depth first from the start.
//!
//! They are the board's depth, the move to it from the last board of one depth less, its leaf's
//! move, and that move's score in two bytes, low first. A move is its place among the legal ones.

use super::{Book, BookMove};
use crate::checkers::{CheckersBoard, CheckersMove};
use crate::engine::Score;
use crate::game::Rules;
use crate::sort::StableSort;

const HEADER: &[u8] = b"checkers book 1\n";
const RECORD_BYTES: usize = 5;
const NO_MOVE: u8 = u8::MAX;

/// In an order that does not depend on the move generator.
fn sorted_moves(board: &CheckersBoard) -> Vec<CheckersMove> {
    let mut moves = board.moves().to_vec();
    moves.stable_sort_by_key(|played| played.general());
    moves
}

impl Book {
    /// Nothing, unless the bytes are a book.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (records, []) = bytes.strip_prefix(HEADER)?.as_chunks::<RECORD_BYTES>() else {
            return None;
        };
        let mut book = Self::default();
        let mut path: Vec<(CheckersBoard, Vec<CheckersMove>)> = Vec::new();
        for &[depth, arrival, leaf, low, high] in records {
            path.truncate(depth.into());
            let board = match path.last() {
                Some((parent, moves)) => parent.after(*moves.get(usize::from(arrival))?),
                None => CheckersBoard::start(Rules::Standard),
            };
            let moves = sorted_moves(&board);
            let leaf = match leaf {
                NO_MOVE => None,
                place => Some(BookMove {
                    played: *moves.get(usize::from(place))?,
                    score: Score(i16::from_le_bytes([low, high]).into()),
                }),
            };
            book.insert(board, leaf);
            path.push((board, moves));
        }
        book.back_up();
        Some(book)
    }

    #[cfg(any(test, feature = "train"))]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        let mut is_written = vec![false; self.nodes.len()];
        let start = self.place(&CheckersBoard::start(Rules::Standard));
        let mut waiting = Vec::from_iter(start.map(|place| (place, 0, NO_MOVE)));
        while let Some((place, depth, arrival)) = waiting.pop() {
            if std::mem::replace(&mut is_written[place], true) {
                continue;
            }
            let node = &self.nodes[place];
            let mut leaf = NO_MOVE;
            for (played, number) in sorted_moves(&node.board).into_iter().zip(0..NO_MOVE) {
                if let Some(child) = self.child(&node.board, played) {
                    waiting.push((child, depth + 1, number));
                } else if node.leaf.is_some_and(|leaf| leaf.played == played) {
                    leaf = number;
                }
            }
            let score = node.leaf.map_or(0, |leaf| leaf.score.0 as i16);
            bytes.extend([depth, arrival, leaf]);
            bytes.extend(score.to_le_bytes());
        }
        bytes
    }
}
