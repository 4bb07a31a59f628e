//! Starts a game of either kind. This is the one place that names both.

use crate::game::{Game, History, Kind, Rules};
use crate::{checkers, chess};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("bad FEN: {0}")]
    Checkers(checkers::FenError),
    #[error("bad FEN: {0}")]
    Chess(chess::FenError),
}

pub fn new_game(kind: Kind, rules: Rules) -> Box<dyn Game> {
    match kind {
        Kind::Checkers => Box::new(History::new(checkers::Board::start(rules))),
        Kind::Chess => Box::new(History::new(chess::Board::start(rules))),
    }
}

/// A game that starts from a FEN, and warnings of what had to be corrected.
pub fn set_up(
    kind: Kind,
    rules: Rules,
    fen: &str,
) -> Result<(Box<dyn Game>, Vec<String>), SetupError> {
    Ok(match kind {
        Kind::Checkers => {
            let (board, warnings) =
                checkers::Board::from_fen(fen, rules).map_err(SetupError::Checkers)?;
            (Box::new(History::new(board)), warnings)
        }
        Kind::Chess => (
            Box::new(History::new(
                chess::Board::from_fen(fen, rules).map_err(SetupError::Chess)?,
            )),
            Vec::new(),
        ),
    })
}
