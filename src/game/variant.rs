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
}
