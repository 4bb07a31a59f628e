//! The program's own types, as values of flags.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::game::{Kind, Notation, Rules, SideWord};

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}

impl ValueEnum for Rules {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Casual => "House rules: in checkers, a chain of jumps may stop early",
            Self::Standard => "Tournament rules",
        }))
    }
}

impl ValueEnum for Notation {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Algebraic => "Files and ranks: c3 d4",
            Self::Numeric => "The square numbers of checkers books: 11-15",
        }))
    }
}

impl ValueEnum for SideWord {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()))
    }
}
