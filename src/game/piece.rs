//! Pieces, and the colours that the sides are named after.

use std::fmt;

use super::Side;

/// What a side is called, and what its pieces look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Black,
    White,
}

impl Colour {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Red => "Red",
            Self::Black => "Black",
            Self::White => "White",
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
    /// A crowned man, which is called a king but looks nothing like the one in chess.
    Crowned,
    Man,
}

impl Role {
    pub const ALL: [Self; 8] = [
        Self::King,
        Self::Queen,
        Self::Rook,
        Self::Bishop,
        Self::Knight,
        Self::Pawn,
        Self::Crowned,
        Self::Man,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::King | Self::Crowned => "king",
            Self::Queen => "queen",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
            Self::Knight => "knight",
            Self::Pawn => "pawn",
            Self::Man => "man",
        }
    }

    /// The name for so many of them.
    pub fn noun(self, count: usize) -> String {
        match (self, count) {
            (_, 1) => self.name().to_owned(),
            (Self::Man, _) => "men".to_owned(),
            _ => format!("{}s", self.name()),
        }
    }

    /// The letter that stands for it in a move.
    pub const fn initial(self) -> char {
        match self {
            Self::Knight => 'n',
            _ => self.name().as_bytes()[0] as char,
        }
    }

    /// Whether a word, in any letter case, is its name or its initial.
    pub fn is_named(self, word: &str) -> bool {
        word.eq_ignore_ascii_case(self.name())
            || word.to_ascii_lowercase().chars().eq([self.initial()])
    }

    /// Whether it is drawn as a flat counter.
    pub const fn is_disc(self) -> bool {
        matches!(self, Self::Man | Self::Crowned)
    }

    /// Whether it becomes another piece on the far rank.
    pub const fn promotes(self) -> bool {
        matches!(self, Self::Pawn | Self::Man)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
}
