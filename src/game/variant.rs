//! What is being played: a game, and its rule book.

use super::{Colour, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Checkers,
    Chess,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Checkers, Self::Chess];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkers => "checkers",
            Self::Chess => "chess",
        }
    }
}

/// The rule book that a board is played by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    #[default]
    Casual,
    Standard,
}

impl Rules {
    pub const ALL: [Self; 2] = [Self::Casual, Self::Standard];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Casual => "casual",
            Self::Standard => "standard",
        }
    }

    /// The rules with a name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub kind: Kind,
    pub rules: Rules,
}

impl Variant {
    pub const fn checkers(rules: Rules) -> Self {
        Self {
            kind: Kind::Checkers,
            rules,
        }
    }

    pub const fn colour(self, side: Side) -> Colour {
        let colours = match (self.kind, self.rules) {
            (Kind::Checkers, Rules::Casual) => [Colour::Red, Colour::Black],
            (Kind::Checkers, Rules::Standard) => [Colour::Red, Colour::White],
            (Kind::Chess, _) => [Colour::White, Colour::Black],
        };
        colours[side.index()]
    }

    /// The side that a word means, or else which words there are.
    pub fn side(self, word: SideWord) -> Result<Side, &'static str> {
        match word {
            SideWord::Place(side) => Ok(side),
            SideWord::Colour(Colour::Red) if self.kind == Kind::Chess => {
                Err("in chess the sides are white and black")
            }
            SideWord::Colour(colour) if self.colour(Side::First) == colour => Ok(Side::First),
            // In tournaments and in PDN, Black is the first mover, so a guess could be wrong.
            SideWord::Colour(Colour::Black) if self.colour(Side::Second) != Colour::Black => {
                Err("under standard rules the sides are red and white")
            }
            SideWord::Colour(_) => Ok(Side::Second),
        }
    }
}

/// A side by its colour, or by its place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideWord {
    Colour(Colour),
    Place(Side),
}

impl SideWord {
    pub const ALL: [Self; 5] = [
        Self::Colour(Colour::Red),
        Self::Colour(Colour::Black),
        Self::Colour(Colour::White),
        Self::Place(Side::First),
        Self::Place(Side::Second),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Colour(Colour::Red) => "red",
            Self::Colour(Colour::Black) => "black",
            Self::Colour(Colour::White) => "white",
            Self::Place(Side::First) => "first",
            Self::Place(Side::Second) => "second",
        }
    }
}
