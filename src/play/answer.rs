//! What a line is answered with.

use super::{Job, Review};
use crate::game::MoveError;
use crate::record::files::FileError;
use crate::text::{self, Escaped, LINE_LIMIT};

pub enum Answer {
    Quit,
    /// A player made a move.
    Moved,
    /// The computer made one, which this line names.
    ComputerMoved(String),
    /// The game changed in another way, or the board was turned round.
    Changed,
    /// It worked, and the board is as it was.
    Done,
    Board,
    Pieces,
    Lines(Vec<String>),
    /// The coach has something to say of the last move.
    Advice(String),
    /// A move that the computer suggests, and the line that names it.
    Hint(crate::game::Move, String),
    Review(Review),
    /// The answer needs thought: run the job, and give its finding to the session.
    Later(Job),
}

/// Why a line changed nothing. Each line of the message is shown after `*** `.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error("The game is over")]
    GameOver,
    #[error("Line is too long (limit {LINE_LIMIT} bytes)")]
    TooLong,
    #[error("Usage: {0}")]
    Usage(&'static str),
    #[error("Unknown command '{}'", Escaped(.0))]
    UnknownCommand(String),
    #[error("Nothing to {0}")]
    NothingTo(&'static str),
    #[error("Only {} to {}", text::count(*.0, "move"), .1)]
    OnlySoMany(usize, &'static str),
    #[error("{0} already exists")]
    FileExists(String),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("'{0}' is for checkers only")]
    CheckersOnly(&'static str),
    #[error("The computer is not playing")]
    NoComputer,
    #[error("It is the computer's turn")]
    ComputersTurn,
    #[error("Draw declined")]
    DrawDeclined,
    #[error("The game is too long to review (limit {0} plies)")]
    TooLongToReview(usize),
}
