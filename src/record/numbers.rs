//! The numbers in front of a game's moves.

use crate::game::{Side, Spelling};

#[derive(Clone, Copy)]
pub struct MoveNumbers {
    first: usize,
    starter: Side,
}

impl MoveNumbers {
    pub fn from_start(board: &dyn Spelling) -> Self {
        Self {
            first: board.move_number(),
            starter: board.turn(),
        }
    }

    /// The number of the move that is made after so many plies.
    pub const fn at(self, ply: usize) -> usize {
        self.first + ply.midpoint(self.starter.index())
    }

    /// A move with its number, which a reply needs only when something stands before it.
    pub fn label(self, text: &str, ply: usize, follows_move: bool) -> String {
        match ((ply + self.starter.index()) % 2 == 1, follows_move) {
            (true, true) => text.to_owned(),
            (true, false) => format!("{}... {text}", self.at(ply)),
            (false, _) => format!("{}. {text}", self.at(ply)),
        }
    }
}
