//! One side's pieces, and the numbering of all their placements.

use super::super::index::{choose, rank};
use super::super::material::Force;
use super::lanes::WORD;
use crate::checkers::{Bitboard, Cell, CheckersBoard, Direction};
use crate::game::{Rules, Side};

/// So many placements against as many others are solved within the CPU's cache.
const CHUNK: usize = 1024;
const CELLS_FOR_MEN: u8 = 28;

/// A side's pieces as that side sees them, with its men moving up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub men: Bitboard,
    pub kings: Bitboard,
}

/// A jump over one cell to the next, for which the jumper's own placement leaves room.
#[derive(Clone, Copy)]
pub struct Leg {
    pub over: Cell,
    pub to: Cell,
}

impl Placement {
    /// The mover's, then the enemy's.
    #[inline(always)]
    pub fn both(board: &CheckersBoard) -> [Self; 2] {
        let board = board.as_first_side();
        let men = board.men();
        let kings = board.kings();
        [
            Self {
                men: board.own() & men,
                kings: board.own() & kings,
            },
            Self {
                men: (board.enemy() & men).turned(),
                kings: (board.enemy() & kings).turned(),
            },
        ]
    }

    #[inline(always)]
    pub fn pieces(self) -> Bitboard {
        self.men | self.kings
    }

    #[inline(always)]
    pub const fn force(self) -> Force {
        Force {
            men: self.men.len() as u8,
            kings: self.kings.len() as u8,
        }
    }

    /// With one piece moved, and crowned if it is a man that reaches the far rank.
    #[inline(always)]
    pub fn moved(self, from: Cell, to: Cell) -> Self {
        let is_king =
            self.kings.contains(from) || Bitboard::crowning_rank(Side::First).contains(to);
        Self {
            men: self.men & !from.bit() | to.bit().only_if(!is_king),
            kings: self.kings & !from.bit() | to.bit().only_if(is_king),
        }
    }

    /// The neighbouring cell, if there is one and this placement is not on it.
    #[inline(always)]
    pub fn free_neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        (cell.bit().shifted(direction) & !self.pieces())
            .into_iter()
            .next()
    }

    /// The placements that a step can lead to, where the enemy leaves room.
    pub fn steps(self) -> impl Iterator<Item = Self> {
        let pieces = [self.pieces(), Bitboard::EMPTY];
        let alone = CheckersBoard::new(pieces, self.kings, Side::First, Rules::Standard);
        let steps = alone.moves().into_iter();
        steps.map(move |step| self.moved(step.from(), step.to()))
    }

    #[inline(always)]
    pub fn legs(self, from: Cell) -> impl Iterator<Item = Leg> {
        let directions = Direction::ALL.into_iter().filter(move |direction| {
            self.kings.contains(from) || direction.forward_for() == Side::First
        });
        directions.filter_map(move |direction| {
            let over = self.free_neighbour(from, direction)?;
            let to = self.free_neighbour(over, direction)?;
            Some(Leg { over, to })
        })
    }
}

/// Gives each placement of a force a slot. The men's placement counts first, and a man's step raises it.
/// A chunk holds whole placements of the men, so no king's step leaves it, and is padded to whole words.
#[derive(Clone, Copy, Debug)]
pub struct SlotLayout {
    king_ways: usize,
    placements_in_a_chunk: usize,
    pub chunk_slots: usize,
    pub chunks: usize,
}

impl SlotLayout {
    #[inline(always)]
    pub fn of(force: Force) -> Self {
        let placements = choose(CELLS_FOR_MEN, force.men);
        let king_ways = choose(32 - force.men, force.kings);
        let placements_in_a_chunk = (CHUNK / king_ways).clamp(1, placements);
        Self {
            king_ways,
            placements_in_a_chunk,
            chunk_slots: (placements_in_a_chunk * king_ways).next_multiple_of(WORD),
            chunks: placements.div_ceil(placements_in_a_chunk),
        }
    }

    #[inline(always)]
    pub const fn slots(self) -> usize {
        self.chunks * self.chunk_slots
    }

    #[inline(always)]
    pub fn slot(self, placement: Placement) -> usize {
        let men = in_rank_order(placement.men);
        let men_rank = rank(men.into(), (!Bitboard::EMPTY).into());
        men_rank / self.placements_in_a_chunk * self.chunk_slots
            + men_rank % self.placements_in_a_chunk * self.king_ways
            + rank(in_rank_order(placement.kings).into(), (!men).into())
    }
}

/// The cells with their bits renumbered from a1 to h8, rank by rank.
#[inline(always)]
fn in_rank_order(cells: Bitboard) -> Bitboard {
    let bit = |cell: Cell| 1 << (4 * cell.square().rank() + cell.square().file() / 2);
    Bitboard(cells.into_iter().map(bit).sum())
}
