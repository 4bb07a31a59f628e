//! How each country's rules differ, as data for the one generator.

use std::fmt;

use super::WideBitboard;
use crate::game::Rules;

/// What makes one capture compulsory before another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    MostPieces,
    WithAKing,
    MostKings,
    /// The capture that meets its kings soonest.
    EarliestKing,
}

/// What becomes of a man that lands on the far rank in mid-capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crowning {
    /// It goes on as a man if it can, and is crowned only where its move ends.
    AtTheEnd,
    /// It goes on as a king.
    AtOnce,
}

/// An ending that is drawn unless it is won in so many moves by each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawnEnding {
    /// A lone king against one piece or two, of which one is a king.
    LoneKingAgainstUpToTwo,
    /// A lone king against three pieces, of which one is a king.
    LoneKingAgainstThreePieces,
    /// A lone king against three kings or more, and no men.
    LoneKingAgainstKings,
    /// A lone king against just three.
    LoneKingAgainstThreeKings,
    /// The same, counted from when one of the three takes the long diagonal.
    ThreeKingsWithTheLongDiagonal,
    /// A lone king that has the long diagonal to itself, against three pieces of which one is a king.
    LoneKingOnTheLongDiagonal,
    /// Both sides have kings, there are from so many pieces to so many, and none is taken or crowned.
    KingsAmong(u32, u32),
}

impl fmt::Display for DrawnEnding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LoneKingAgainstUpToTwo => {
                f.write_str("up to 2 pieces, one a king, against a lone king")
            }
            Self::LoneKingAgainstThreePieces => {
                f.write_str("3 pieces, one a king, against a lone king")
            }
            Self::LoneKingAgainstKings => f.write_str("3 kings or more against a lone king"),
            Self::LoneKingAgainstThreeKings => f.write_str("3 kings against a lone king"),
            Self::ThreeKingsWithTheLongDiagonal => {
                f.write_str("3 kings with the long diagonal against a lone king")
            }
            Self::LoneKingOnTheLongDiagonal => {
                f.write_str("3 pieces, one a king, against a king on the long diagonal")
            }
            Self::KingsAmong(fewest, most) => write!(
                f,
                "the same {fewest} or {most} pieces, with kings on both sides"
            ),
        }
    }
}

#[derive(Debug)]
pub struct Description {
    /// The board's cells, and those on which each side's men are crowned.
    pub cells: WideBitboard,
    pub far_ranks: [WideBitboard; 2],
    pub men_take_backwards: bool,
    pub men_take_kings: bool,
    pub kings_fly: bool,
    pub crowning: Crowning,
    /// The weightiest first. With none, any capture may be chosen.
    pub priorities: &'static [Priority],
    /// The game is drawn when a board arises so many times.
    pub repetitions: usize,
    /// And after so many moves by each side with no capture, and no man moved.
    pub king_moves: u8,
    pub endings: &'static [(DrawnEnding, u8)],
}

/// What most of the rule sets have in common, on the board of one.
const fn usual(rules: Rules) -> Description {
    let geometry = rules.geometry();
    let size = rules.geometry().size;
    Description {
        cells: WideBitboard::ranks(geometry, 0..size),
        far_ranks: [
            WideBitboard::ranks(geometry, size - 1..size),
            WideBitboard::ranks(geometry, 0..1),
        ],
        men_take_backwards: true,
        men_take_kings: true,
        kings_fly: true,
        crowning: Crowning::AtTheEnd,
        priorities: &[],
        repetitions: 3,
        king_moves: 15,
        endings: &[],
    }
}

/// FMJD, Annex 1.
const INTERNATIONAL: Description = Description {
    priorities: &[Priority::MostPieces],
    king_moves: 25,
    endings: &[
        (DrawnEnding::LoneKingAgainstUpToTwo, 5),
        (DrawnEnding::LoneKingAgainstThreePieces, 16),
    ],
    ..usual(Rules::International)
};

/// FMJD section 64.
const RUSSIAN: Description = Description {
    crowning: Crowning::AtOnce,
    endings: &[
        (DrawnEnding::LoneKingAgainstUpToTwo, 5),
        (DrawnEnding::LoneKingOnTheLongDiagonal, 5),
        (DrawnEnding::LoneKingAgainstKings, 15),
        (DrawnEnding::KingsAmong(4, 5), 30),
        (DrawnEnding::KingsAmong(6, 7), 60),
    ],
    ..usual(Rules::Russian)
};

const BRAZILIAN: Description = Description {
    crowning: Crowning::AtTheEnd,
    priorities: &[Priority::MostPieces],
    ..RUSSIAN
};

/// APCA.
const POOL: Description = Description {
    king_moves: 30,
    endings: &[(DrawnEnding::LoneKingAgainstThreeKings, 13)],
    ..usual(Rules::Pool)
};

/// FID, 2008.
const ITALIAN: Description = Description {
    men_take_backwards: false,
    men_take_kings: false,
    kings_fly: false,
    priorities: &[
        Priority::MostPieces,
        Priority::WithAKing,
        Priority::MostKings,
        Priority::EarliestKing,
    ],
    repetitions: 4,
    king_moves: 40,
    ..usual(Rules::Italian)
};

const SPANISH: Description = Description {
    men_take_backwards: false,
    priorities: &[Priority::MostPieces, Priority::MostKings],
    king_moves: 20,
    endings: &[(DrawnEnding::ThreeKingsWithTheLongDiagonal, 12)],
    ..usual(Rules::Spanish)
};

/// The FMJD's summary of the Czech rules.
const CZECH: Description = Description {
    men_take_backwards: false,
    priorities: &[Priority::WithAKing],
    ..usual(Rules::Czech)
};

impl Description {
    /// English checkers has a module of its own, and is not described here.
    #[inline(always)]
    pub const fn of(rules: Rules) -> &'static Self {
        match rules {
            Rules::Casual | Rules::Standard | Rules::International => &INTERNATIONAL,
            Rules::Russian => &RUSSIAN,
            Rules::Brazilian => &BRAZILIAN,
            Rules::Pool => &POOL,
            Rules::Italian => &ITALIAN,
            Rules::Spanish => &SPANISH,
            Rules::Czech => &CZECH,
        }
    }
}
