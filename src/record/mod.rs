//! Games as PDN and PGN: reading, writing, and files on disk.
//!
//! Text becomes tokens (`token`), tokens become one game's items (`draft`), and items become
//! legal moves (`resolve`).

mod draft;
mod error;
pub mod files;
mod reader;
mod resolve;
mod setup;
mod tags;
#[cfg(test)]
mod tests;
mod token;
mod write;

pub use draft::RawGame;
pub use error::{Cause, GameError, Warning};
pub use reader::Reader;
pub use setup::{SetupError, new_game, set_up};
pub use tags::{GameResult, Tags, player_tag};

use crate::game::Game;

/// The most bytes that one game's text may have.
pub const GAME_LIMIT: usize = 8 << 20;
/// How deep variations may be nested.
pub const NESTING_LIMIT: usize = 100;

/// A move as a file spells it, tidied but not yet checked. The longest chain fits.
pub type MoveText = arrayvec::ArrayString<32>;

/// One thing in a game's text, other than a tag or a move number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Move(MoveText),
    Comment(String),
    /// A judgement such as `!?`.
    Mark(String),
    /// A judgement by number, such as `$2`.
    Glyph(u16),
    /// Other moves in place of the one before. They are kept as written, and not checked.
    Variation(Vec<Item>),
}

/// An item that is not a move of the game, and how many plies come before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub ply: usize,
    pub item: Item,
}

/// A game with all that a file says of it.
pub struct Record {
    pub tags: Tags,
    /// In the order of their plies.
    pub notes: Vec<Note>,
    pub game: Box<dyn Game>,
}

impl Record {
    pub fn new(game: Box<dyn Game>) -> Self {
        Self {
            tags: Tags::default(),
            notes: Vec::new(),
            game,
        }
    }
}
