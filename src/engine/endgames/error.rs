//! What can go wrong with a table.

use std::io;
use std::path::PathBuf;

use super::material::Material;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("endgame table {} {}", .0.display(), .1)]
    Unusable(PathBuf, TableFault),
    #[error("table {0} has a win too long to store")]
    TooLong(Material),
    /// With the board's FEN.
    #[error("table {0} is wrong about {1}; delete it and build again")]
    Wrong(Material, String),
}

/// What is wrong with a file that ought to be a table.
#[derive(Debug, thiserror::Error)]
pub enum TableFault {
    #[error("does not exist")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is not an endgame table")]
    Foreign,
    #[error("is for another format version, rule set or material")]
    Mismatched,
    #[error("is cut off, or too long")]
    WrongLength,
    #[error("is damaged")]
    Damaged,
}

impl From<io::Error> for TableFault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::WrongLength,
            _ => Self::Unreadable(error),
        }
    }
}
