//! The program's own types, as values of flags.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::analysis::{Difficulty, Ending, Exercise};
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
            Self::International => "10 by 10, flying kings, and the largest capture",
            Self::Russian => "Flying kings, and crowning in mid-capture",
            Self::Brazilian => "The international rules on 8 by 8",
            Self::Pool => "American pool: flying kings, and any capture",
            Self::Italian => "Men cannot take kings",
            Self::Spanish => "Flying kings, and men that take only forwards",
            Self::Czech => "As Spanish, but a king must take before a man",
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

impl ValueEnum for Difficulty {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(exercise_value(Exercise::Random(*self)))
    }
}

impl ValueEnum for Ending {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let titles: &[&str] = match self {
            Self::First => &["first-position", "first position"],
            Self::Second => &["second-position", "second position"],
            Self::Fourth => &["fourth-position", "fourth position"],
            Self::TwoKings
            | Self::ThreeKings
            | Self::Trap
            | Self::LongDiagonal
            | Self::FourKings => &[],
        };
        Some(exercise_value(Exercise::Classic(*self)).aliases(titles))
    }
}

fn exercise_value(exercise: Exercise) -> PossibleValue {
    PossibleValue::new(exercise.word()).help(exercise.summary(Rules::Standard))
}
