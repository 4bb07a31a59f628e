//! The rule books by name, with the board and the notation of each.

use super::Geometry;

/// The rule book that a board is played by. Chess has only the first two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    #[default]
    Casual,
    Standard,
    International,
    Russian,
    Brazilian,
    Pool,
    Italian,
    Spanish,
    Czech,
}

impl Rules {
    pub const ALL: [Self; 9] = [
        Self::Casual,
        Self::Standard,
        Self::International,
        Self::Russian,
        Self::Brazilian,
        Self::Pool,
        Self::Italian,
        Self::Spanish,
        Self::Czech,
    ];

    /// All but the house rules: those that files and other programs know.
    pub fn official() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&rules| rules != Self::Casual)
    }

    /// Those that a `Description` sets out for the general move generator.
    pub fn described() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(|rules| rules.is_described())
    }

    pub const fn is_described(self) -> bool {
        !matches!(self, Self::Casual | Self::Standard)
    }

    /// The most pieces for which there can be endgame tables with distances.
    pub const fn most_table_pieces(self) -> u8 {
        if self.has_large_tables() { 6 } else { 5 }
    }

    /// Whether the endgame tables can be large enough to help a search far from the end.
    pub const fn has_large_tables(self) -> bool {
        !self.is_described()
    }

    /// Whether there are named openings and ballots.
    pub const fn has_openings(self) -> bool {
        matches!(self, Self::Casual | Self::Standard)
    }

    /// Whether the opening book was made for them, so that the computer can play by it.
    pub const fn has_book(self) -> bool {
        matches!(self, Self::Standard)
    }

    pub const fn suits_chess(self) -> bool {
        matches!(self, Self::Casual | Self::Standard)
    }

    /// Whether a file that names no rules is presumed to be under these.
    pub const fn is_file_default(self) -> bool {
        matches!(self.for_files(), Self::Standard)
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Casual => "casual",
            Self::Standard => "standard",
            Self::International => "international",
            Self::Russian => "russian",
            Self::Brazilian => "brazilian",
            Self::Pool => "pool",
            Self::Italian => "italian",
            Self::Spanish => "spanish",
            Self::Czech => "czech",
        }
    }

    /// The rules with a name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(name))
    }

    /// The same, but no file is under house rules unless it says so.
    pub const fn for_files(self) -> Self {
        match self {
            Self::Casual => Self::Standard,
            other => other,
        }
    }

    /// The board, in draughts.
    pub const fn geometry(self) -> &'static Geometry {
        match self {
            Self::Casual | Self::Standard | Self::Pool => &Geometry::CHECKERS,
            Self::International => &Geometry::INTERNATIONAL,
            Self::Russian | Self::Brazilian | Self::Czech => &Geometry::RUSSIAN,
            Self::Italian => &Geometry::ITALIAN,
            Self::Spanish => &Geometry::SPANISH,
        }
    }

    /// Whether books and files name squares as `c3`, and not by their numbers.
    pub const fn is_lettered(self) -> bool {
        matches!(self, Self::Russian | Self::Brazilian | Self::Czech)
    }
}
