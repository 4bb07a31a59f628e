//! The squares of the 8 by 8 board, and the two sides.

use std::fmt;
use std::ops::Not;

/// One of the two players, by order of play. Each game has its own names for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// A square that is on the board. Squares sort rank by rank, from `a1` to `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square on a file and a rank, both counted from zero.
    pub const fn new(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 {
            Some(Self(rank * 8 + file))
        } else {
            None
        }
    }

    /// The square with an [`index`](Self::index), which wraps at 64.
    pub const fn from_index(index: u8) -> Self {
        Self(index % 64)
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..64).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 for file A to 7 for file H.
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// From 0 for rank 1 to 7 for rank 8.
    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    pub const fn is_dark(self) -> bool {
        (self.file() + self.rank()).is_multiple_of(2)
    }

    /// The square some files to the right and some ranks up, if there is one.
    pub fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        Self::new(
            self.file().checked_add_signed(files)?,
            self.rank().checked_add_signed(ranks)?,
        )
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
