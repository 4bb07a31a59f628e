//! What the tables need of a board, so that one solver serves every kind of draughts.

use crate::checkers::{Bitboard, CheckersBoard};
use crate::draughts::{Description, DraughtsBoard, WideBitboard};
use crate::game::{AnyBoard, Rules, Side, set_operators};

/// A bitboard of either kind of board, with its bits where that board has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet(pub u64);

set_operators!(CellSet);

impl CellSet {
    #[inline(always)]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each cell as a set of its own, lowest bit first.
    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = rest & rest.wrapping_neg();
            rest ^= lowest;
            (lowest != 0).then_some(Self(lowest))
        })
    }
}

impl FromIterator<Self> for CellSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self(0), |all, set| all | set)
    }
}

impl From<Bitboard> for CellSet {
    #[inline(always)]
    fn from(cells: Bitboard) -> Self {
        Self(cells.0.into())
    }
}

impl From<CellSet> for Bitboard {
    #[inline(always)]
    fn from(cells: CellSet) -> Self {
        Self(cells.0 as u32)
    }
}

/// The cells of a rule set's board.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub cells: CellSet,
    /// For each side: anywhere but on its crowning rank.
    pub for_men: [CellSet; 2],
}

impl Grid {
    #[inline(always)]
    pub fn of(rules: Rules) -> Self {
        let (cells, far_ranks) = if rules.is_described() {
            let description = Description::of(rules);
            let far_ranks = description.far_ranks.map(|rank| CellSet(rank.0));
            (CellSet(description.cells.0), far_ranks)
        } else {
            let far_ranks = Side::BOTH.map(|side| Bitboard::crowning_rank(side).into());
            ((!Bitboard::EMPTY).into(), far_ranks)
        };
        Self {
            cells,
            for_men: far_ranks.map(|rank| cells ^ rank),
        }
    }
}

/// The pieces as the mover sees them, with its men moving up.
#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    pub own: CellSet,
    pub enemy: CellSet,
    pub kings: CellSet,
}

pub trait TableBoard: AnyBoard + Copy + Send + Sync {
    /// The first side is to move. A man on its far rank is made a king.
    fn of_pieces(pieces: Pieces, rules: Rules) -> Self;
    fn pieces(&self) -> Pieces;
    /// The equivalent board with the sides exchanged.
    fn turned(&self) -> Self;
    /// A set as it looks from the other end of the board.
    fn turned_set(cells: CellSet) -> CellSet;
    /// The sum of the cells' ranks, which every step up raises.
    fn rank_sum(cells: CellSet) -> usize;
    /// Visits the board after each legal move, and tells whether that was a king's step.
    fn for_each_successor(&self, visit: impl FnMut(Self, bool));
    /// Visits the two ends of each step, whether or not a jump is due.
    fn for_each_step_ends(&self, visit: impl FnMut(CellSet));
}

/// Both kinds of board have the same methods, on their own kind of bitboard.
macro_rules! table_board {
    ($board:ty, $bitboard:ident, $rank_of:expr) => {
        #[allow(clippy::useless_conversion, reason = "one kind has 32 bits")]
        impl TableBoard for $board {
            #[inline(always)]
            fn of_pieces(Pieces { own, enemy, kings }: Pieces, rules: Rules) -> Self {
                let [own, enemy, kings] = [own, enemy, kings].map(|set| $bitboard(set.0 as _));
                Self::new([own, enemy], kings, Side::First, rules)
            }

            #[inline(always)]
            fn pieces(&self) -> Pieces {
                let board = self.as_first_side();
                Pieces {
                    own: CellSet(board.own().0.into()),
                    enemy: CellSet(board.enemy().0.into()),
                    kings: CellSet(board.kings().0.into()),
                }
            }

            #[inline(always)]
            fn turned(&self) -> Self {
                Self::turned(self)
            }

            #[inline(always)]
            fn turned_set(cells: CellSet) -> CellSet {
                CellSet($bitboard(cells.0 as _).turned().0.into())
            }

            fn rank_sum(cells: CellSet) -> usize {
                let ranks = $bitboard(cells.0 as _).into_iter().map($rank_of);
                ranks.map(usize::from).sum()
            }

            #[inline(always)]
            fn for_each_successor(&self, mut visit: impl FnMut(Self, bool)) {
                self.for_each_move(
                    #[inline(always)]
                    |next| {
                        visit(
                            self.after(next),
                            !next.is_jump() && self.kings().contains(next.from()),
                        )
                    },
                );
            }

            #[inline(always)]
            fn for_each_step_ends(&self, mut visit: impl FnMut(CellSet)) {
                self.for_each_step(
                    #[inline(always)]
                    |step| visit(CellSet((step.from().bit() | step.to().bit()).0.into())),
                );
            }
        }
    };
}

table_board!(CheckersBoard, Bitboard, |cell| cell.square().rank());
table_board!(DraughtsBoard, WideBitboard, |cell| cell
    .square(Rules::International.geometry())
    .rank());

/// Evaluates an expression in which a name stands for the type of a rule set's boards.
macro_rules! with_board_type {
    ($rules:expr, $board:ident => $body:expr) => {
        if $rules.is_described() {
            type $board = $crate::draughts::DraughtsBoard;
            $body
        } else {
            type $board = $crate::checkers::CheckersBoard;
            $body
        }
    };
}

pub(super) use with_board_type;
