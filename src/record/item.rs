//! The parts of a game's text, and how many of them there may be.

use crate::game::Remark;

/// The most bytes that one game's text may have.
pub const GAME_LIMIT: usize = 8 << 20;
/// How deep variations may be nested.
pub const NESTING_LIMIT: usize = 100;

/// A move as a file spells it, tidied but not yet checked. The longest chain fits.
pub type MoveText = arrayvec::ArrayString<32>;

/// One thing in a game's text, other than a tag or a move number.
#[derive(Debug)]
pub enum Item {
    Move(MoveText),
    Remark(Remark),
    /// Other moves in place of the one before.
    Variation(Vec<Entry>),
}

/// An item, after the number of its line in the file.
pub type Entry = (u64, Item);
