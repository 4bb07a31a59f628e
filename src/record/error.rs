//! What can be wrong with a game in a file.

use super::{GAME_LIMIT, NESTING_LIMIT, SetupError};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("the game is too long (limit {GAME_LIMIT} bytes)")]
    TooLong,
    #[error("variations are nested too deeply (limit {NESTING_LIMIT})")]
    TooDeep,
    #[error("a comment opens with '{{' and is never closed")]
    OpenComment,
    #[error("a variation opens with '(' and is never closed")]
    OpenVariation,
    #[error("'{0}' closes nothing")]
    StrayBracket(char),
    #[error("'{0}' is not a tag of the form [Name \"value\"]")]
    BadTag(String),
    #[error("'{0}' is not a move")]
    NotAMove(String),
    #[error("a new board in the middle of a game is not supported")]
    MidGameSetup,
    #[error("GameType {0} is another kind of draughts; checkers is GameType 21")]
    GameType(String),
    #[error("the variant '{0}' is not supported; only standard chess is")]
    Variant(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("illegal move {0}: {1}")]
    Illegal(String, String),
    #[error("ambiguous move {0}: {routes}", routes = .1.join(" or "))]
    Ambiguous(String, Vec<String>),
}

/// A game that cannot be read. The caller adds the file's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, game {game}: {cause}")]
pub struct GameError {
    pub line: u64,
    pub game: usize,
    pub cause: Cause,
}

/// Something odd that did not stop a game from being read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, game {game}: {message}")]
pub struct Warning {
    pub line: u64,
    pub game: usize,
    pub message: String,
}
