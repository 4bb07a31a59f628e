//! Boards with the value that the network should give them.

use bytemuck::{Pod, Zeroable};

use crate::engine::Searchable;
use crate::engine::endgames::{CellSet, Grid, Pieces};
use crate::game::Rules;

/// The mover's pieces, the enemy's, and the kings of both, as bits.
pub type Sets = [u64; 3];

/// A board that can be kept as bits, with the first side to move.
pub trait Storable: Searchable {
    fn sets(&self) -> Sets {
        let Pieces { own, enemy, kings } = self.pieces();
        [own.0, enemy.0, kings.0]
    }

    /// A man on its far rank is made a king.
    #[inline(always)]
    fn of_sets(sets: Sets, rules: Rules) -> Self {
        let [own, enemy, kings] = sets.map(CellSet);
        Self::of_pieces(Pieces { own, enemy, kings }, rules)
    }

    /// The bits that are squares of the board.
    fn cells(&self) -> u64 {
        Grid::of(self.rules()).cells.0
    }
}

impl<B: Searchable> Storable for B {}

/// As it is kept on disk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    pub sets: Sets,
    /// The expected result for the mover, from -1 to 1.
    pub target: f64,
}
