//! English checkers, for the search.

use super::{Captured, Searchable, shared_methods};
use crate::checkers::{Cell, CheckersBoard, CheckersMove, QUIET_PLIES_TO_DRAW};
use crate::engine::endgames::{Prospect, Tables};
use crate::game::{self, Rules, Square, mix};

impl Searchable for CheckersBoard {
    type Move = CheckersMove;
    type Counts = ();

    shared_methods!();

    #[inline(always)]
    fn salted_key(&self, salt: u64) -> u64 {
        let pieces = u64::from(self.own().0) << 32 | u64::from(self.enemy().0);
        let rest = u64::from(self.kings().0) << 2 | (self.rules() as u64) << 1 | self.turn() as u64;
        mix(mix(pieces, 0x243f_6a88_85a3_08d3), rest ^ salt << 34)
    }

    #[inline(always)]
    fn quiet_plies_to_draw(&self) -> usize {
        QUIET_PLIES_TO_DRAW
    }

    #[inline(always)]
    fn prospect(&self, tables: &Tables) -> Option<Prospect> {
        tables.prospect(self)
    }

    /// By its side, start and direction, and by whether a king makes it.
    #[inline(always)]
    fn step_id(&self, played: CheckersMove) -> u16 {
        let from = played.from().index();
        let to = played.to().index();
        // The four rotations 1, 7, 25 and 31 differ in their second and fifth bits.
        let rotation = to.wrapping_sub(from);
        let direction = (rotation >> 1 & 1) | (rotation >> 3 & 2);
        let mover = self.turn().index() * 2 + usize::from(self.is_by_a_king(played));
        ((mover * 32 + from) * 4 + direction) as u16
    }

    fn ends(&self, played: CheckersMove) -> [Square; 2] {
        [played.from().square(), played.to().square()]
    }

    fn victims(&self, played: CheckersMove) -> impl Iterator<Item = Square> {
        played.captured().into_iter().map(Cell::square)
    }

    fn general(&self, played: CheckersMove) -> game::Move {
        played.general()
    }
}
