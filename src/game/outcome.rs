//! The ways in which a game ends.

use std::fmt;

use super::{Board, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Side, Victory),
    Draw(Draw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victory {
    NoPieces,
    NoMove,
    Checkmate,
    Resignation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    Agreed,
    Stalemate,
    InsufficientMaterial,
    Threefold,
    Fivefold,
    /// So many moves by each side without progress.
    MoveRule(u8),
}

/// A draw that follows from the course of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawRule {
    Automatic(Draw),
    Claimable(Draw),
}

impl Outcome {
    /// As in `Red wins (Black has no move left)`, with the sides named as on `board`.
    pub fn describe(self, board: &dyn Board) -> String {
        match self {
            Self::Draw(draw) => format!("draw ({draw})"),
            Self::Win(side, victory) => {
                let (winner, loser) = (board.colour(side), board.colour(!side));
                match victory {
                    Victory::NoPieces => format!("{winner} wins ({loser} has no pieces left)"),
                    Victory::NoMove => format!("{winner} wins ({loser} has no move left)"),
                    Victory::Checkmate => format!("{winner} wins (checkmate)"),
                    Victory::Resignation => format!("{winner} wins ({loser} resigned)"),
                }
            }
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agreed => f.write_str("agreed"),
            Self::Stalemate => f.write_str("stalemate"),
            Self::InsufficientMaterial => f.write_str("insufficient material"),
            Self::Threefold => f.write_str("threefold repetition"),
            Self::Fivefold => f.write_str("fivefold repetition"),
            Self::MoveRule(moves) => write!(f, "{moves}-move rule"),
        }
    }
}
