//! Squares, and the two sides.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// One of the two players, by order of play. Each game has its own names for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Starts on the low ranks and moves first.
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The side's place in an array of two.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// A square of a board of up to 16 by 16. Squares sort rank by rank, from `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from zero, that are known to be on the board.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(rank % 16 * 16 + file % 16)
    }

    /// From 0 for file A.
    pub const fn file(self) -> u8 {
        self.0 % 16
    }

    /// From 0 for rank 1.
    pub const fn rank(self) -> u8 {
        self.0 / 16
    }

    /// How many files to the right and ranks up `other` lies.
    pub const fn delta_to(self, other: Self) -> (i8, i8) {
        (
            other.file() as i8 - self.file() as i8,
            other.rank() as i8 - self.rank() as i8,
        )
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}
