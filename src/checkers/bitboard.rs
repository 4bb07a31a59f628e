//! The 32 dark squares, and sets of them.
//!
//! The bits are laid out so that a step in any direction is one rotation:
//!
//! ```text
//! 8    11  05  31  25
//! 7  10  04  30  24
//! 6    03  29  23  17
//! 5  02  28  22  16
//! 4    27  21  15  09
//! 3  26  20  14  08
//! 2    19  13  07  01
//! 1  18  12  06  00
//!    A B C D E F G H
//! ```

use crate::game::{Geometry, Side, Square, set_operators};

/// A dark square: one that a piece can stand on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(u8);

const SQUARE_OF_BIT: [Square; 32] = {
    let mut squares = [Square::new(0, 0); 32];
    let mut index = 0;
    while index < 64 {
        let square = Square::new(index % 8, index / 8);
        if let Some(cell) = Cell::at(square) {
            squares[cell.0 as usize] = square;
        }
        index += 1;
    }
    squares
};

impl Cell {
    /// The cell on a square, unless the square is light or off the board.
    pub const fn at(square: Square) -> Option<Self> {
        if Geometry::CHECKERS.is_in_play(square) {
            Some(Self((18 + 4 * square.rank() + 29 * square.file()) % 32))
        } else {
            None
        }
    }

    /// The cell with a number of the standard notation: `g1` is 1, `a1` is 4 and `b8` is 32.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::at(Geometry::CHECKERS.numbered(number)?)
    }

    /// The cell of a bit, which wraps at 32.
    #[inline(always)]
    pub(super) const fn of_bit(bit: u32) -> Self {
        Self(bit as u8 % 32)
    }

    /// All cells, in the order of their numbers.
    #[cfg(test)]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=32).filter_map(Self::numbered)
    }

    pub fn number(self) -> u8 {
        Geometry::CHECKERS.number(self.square()).unwrap_or_default()
    }

    pub const fn square(self) -> Square {
        SQUARE_OF_BIT[self.index()]
    }

    /// The cell's bit, below 32.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 32
    }

    #[inline(always)]
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The neighbouring cell, which the caller knows to be on the board.
    #[inline(always)]
    pub(super) const fn toward(self, direction: Direction) -> Self {
        Self((self.0 + direction.rotation() as u8) % 32)
    }
}

/// A diagonal, as the first side sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// A loop over [`ALL`](Self::ALL) that is sure to be unrolled, so that masks are constants.
    #[inline(always)]
    pub fn each(mut visit: impl FnMut(Self)) {
        visit(Self::UpLeft);
        visit(Self::UpRight);
        visit(Self::DownLeft);
        visit(Self::DownRight);
    }

    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The two ways in which a side's men move.
    #[inline(always)]
    pub const fn forward(side: Side) -> [Self; 2] {
        match side {
            Side::First => [Self::UpLeft, Self::UpRight],
            Side::Second => [Self::DownLeft, Self::DownRight],
        }
    }

    /// The side whose men move this way.
    #[inline(always)]
    pub const fn forward_for(self) -> Side {
        match self {
            Self::UpLeft | Self::UpRight => Side::First,
            Self::DownLeft | Self::DownRight => Side::Second,
        }
    }

    #[inline(always)]
    const fn rotation(self) -> u32 {
        [7, 1, 31, 25][self as usize]
    }

    /// The cells from which a step this way leaves the board.
    #[inline(always)]
    const fn edge(self) -> u32 {
        const FILE_A: u32 = 0x0404_0404;
        const FILE_H: u32 = 0x0202_0202;
        const TOP: u32 = Bitboard::rank(7).0;
        const BOTTOM: u32 = Bitboard::rank(0).0;
        [TOP | FILE_A, TOP | FILE_H, BOTTOM | FILE_A, BOTTOM | FILE_H][self as usize]
    }
}

/// A set of cells. Iterating takes them out, lowest bit first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bitboard(pub u32);

impl Bitboard {
    pub const EMPTY: Self = Self(0);

    /// The four cells of a rank, counted from zero.
    pub const fn rank(rank: u8) -> Self {
        let lowest: u32 = 1 << 18 | 1 << 12 | 1 << 6 | 1;
        Self(lowest.rotate_left((rank / 2 * 8 + rank % 2) as u32))
    }

    /// Where a side's men are crowned.
    #[inline(always)]
    pub const fn crowning_rank(side: Side) -> Self {
        match side {
            Side::First => Self::rank(7),
            Side::Second => Self::rank(0),
        }
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 & cell.bit().0 != 0
    }

    /// Every cell moved one step. Those that would leave the board are dropped.
    #[inline(always)]
    pub const fn shifted(self, direction: Direction) -> Self {
        Self((self.0 & !direction.edge()).rotate_left(direction.rotation()))
    }

    /// The set as it looks from the other end of the board.
    #[inline(always)]
    pub const fn turned(self) -> Self {
        Self(self.0.reverse_bits().rotate_left(12))
    }

    /// The set itself if `keep` holds, or else nothing, without a branch.
    #[inline(always)]
    pub const fn only_if(self, keep: bool) -> Self {
        Self(self.0 & (keep as u32).wrapping_neg())
    }
}

/// The cells of a [`Bitboard`].
pub struct Cells(u32);

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        (self.0 != 0).then(|| {
            let cell = Cell::of_bit(self.0.trailing_zeros());
            self.0 &= self.0 - 1;
            cell
        })
    }
}

impl IntoIterator for Bitboard {
    type Item = Cell;
    type IntoIter = Cells;

    #[inline(always)]
    fn into_iter(self) -> Cells {
        Cells(self.0)
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells
            .into_iter()
            .fold(Self::EMPTY, |set, cell| set | cell.bit())
    }
}

set_operators!(Bitboard);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_those_of_the_standard_notation() {
        for (number, name) in [
            (1, "g1"),
            (4, "a1"),
            (11, "c3"),
            (12, "a3"),
            (15, "d4"),
            (32, "b8"),
        ] {
            let cell = Cell::numbered(number).unwrap();
            assert_eq!(
                (cell.square().to_string().as_str(), cell.number()),
                (name, number)
            );
        }
        assert_eq!((Cell::numbered(0), Cell::numbered(33)), (None, None));
        assert_eq!(Cell::all().collect::<Bitboard>().len(), 32);
    }

    #[test]
    fn rotations_agree_with_the_grid() {
        for cell in Cell::all() {
            for (direction, (files, ranks)) in
                Direction::ALL
                    .into_iter()
                    .zip([(-1, 1), (1, 1), (-1, -1), (1, -1)])
            {
                let neighbour = Geometry::CHECKERS
                    .offset(cell.square(), files, ranks)
                    .and_then(Cell::at);
                assert_eq!(
                    cell.bit().shifted(direction),
                    neighbour.into_iter().collect()
                );
            }
            assert_eq!(
                cell.bit().turned(),
                Cell::numbered(33 - cell.number()).unwrap().bit()
            );
            assert!(Bitboard::rank(cell.square().rank()).contains(cell));
        }
    }
}
