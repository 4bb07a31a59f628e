//! The levels of play. They count nodes, not time, so they play alike on any machine.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Handicap, Limits, Searchable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

#[derive(Debug, thiserror::Error)]
#[error("a level is a number from 1 to 10")]
pub struct NotALevel;

struct Strength {
    nodes: u64,
    /// How many plies it sees, jumps included, drawn anew for each move.
    foresight: Option<RangeInclusive<u8>>,
    misjudgement: u16,
}

/// Levels 1 to 8 are tuned to keep their strength when the search changes. Level 1 does not search.
const STRENGTHS: [Strength; 10] = [
    Strength {
        nodes: 0,
        foresight: None,
        misjudgement: 0,
    },
    Strength {
        nodes: 200,
        foresight: Some(1..=2),
        misjudgement: 100,
    },
    Strength {
        nodes: 400,
        foresight: Some(2..=4),
        misjudgement: 156,
    },
    Strength {
        nodes: 800,
        foresight: Some(3..=6),
        misjudgement: 143,
    },
    Strength {
        nodes: 1000,
        foresight: Some(5..=8),
        misjudgement: 120,
    },
    Strength {
        nodes: 1400,
        foresight: None,
        misjudgement: 78,
    },
    Strength {
        nodes: 2300,
        foresight: None,
        misjudgement: 35,
    },
    Strength {
        nodes: 3700,
        foresight: None,
        misjudgement: 0,
    },
    Strength {
        nodes: 40_000,
        foresight: None,
        misjudgement: 0,
    },
    Strength {
        nodes: 4_000_000,
        foresight: None,
        misjudgement: 0,
    },
];

/// Even a gentle level gets this many nodes to finish a won ending, and not shuffle for ever.
const FINISHING_NODES: u64 = 600_000;
const NAMED: [(&str, u8); 3] = [("easy", 2), ("medium", 5), ("hard", 8)];
const OPENING_PLIES: usize = 6;
const OPENING_NOISE: u16 = 16;

/// How a level searches one move.
pub struct Effort {
    pub limits: Limits,
    pub handicap: Handicap,
    pub uses_endgames: bool,
    /// Whether it goes by a child's rules of thumb, and does not search at all.
    pub is_childlike: bool,
}

impl Level {
    pub const DEFAULT: Self = Self(4);
    pub const TOP: Self = Self(10);
    const FIRST_WITH_ENDGAMES: Self = Self(9);
    const FIRST_WITH_BOOK: Self = Self(9);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::TOP.0).map(Self)
    }

    pub fn harder(self) -> Option<Self> {
        Self::all().find(|&level| level > self)
    }

    pub fn easier(self) -> Option<Self> {
        Self::all().filter(|&level| level < self).last()
    }

    pub fn uses_endgames(self) -> bool {
        self >= Self::FIRST_WITH_ENDGAMES
    }

    pub fn uses_book(self) -> bool {
        self >= Self::FIRST_WITH_BOOK
    }

    /// Its place in a list of the levels.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// Whether the seed changes its play, once the opening is over.
    #[cfg(feature = "train")]
    pub const fn has_chance(self) -> bool {
        STRENGTHS[self.index()].misjudgement > 0
    }

    /// The effort for a won ending.
    pub fn finishing_effort(self) -> Effort {
        Effort {
            limits: Limits::nodes(STRENGTHS[self.index()].nodes.max(FINISHING_NODES)),
            handicap: Handicap::default(),
            uses_endgames: true,
            is_childlike: false,
        }
    }

    /// The effort for the last of a game's boards. All chance comes from `seed`.
    pub fn effort<B: Searchable>(self, boards: &[B], seed: u64) -> Effort {
        let strength = &STRENGTHS[self.index()];
        let mut rng = fastrand::Rng::with_seed(
            seed ^ (boards.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15),
        );
        let is_opening = boards.len() <= OPENING_PLIES
            && boards
                .last()
                .is_some_and(|board| board.piece_count() + 2 >= board.geometry().men_at_start());
        let handicap = Handicap {
            seed: rng.u64(..),
            foresight: strength.foresight.clone().map(|plies| rng.u8(plies)),
            misjudgement: strength.misjudgement,
            noise: if is_opening { OPENING_NOISE } else { 0 },
        };
        Effort {
            limits: Limits::nodes(strength.nodes),
            handicap,
            uses_endgames: self.uses_endgames(),
            is_childlike: self.index() == 0,
        }
    }
}

impl FromStr for Level {
    type Err = NotALevel;

    fn from_str(text: &str) -> Result<Self, NotALevel> {
        let named = NAMED
            .into_iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(text));
        named
            .map(|(_, number)| number)
            .or_else(|| text.parse().ok())
            .filter(|number| (1..=Self::TOP.0).contains(number))
            .map(Self)
            .ok_or(NotALevel)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
