//! The draughts of other countries, for the search.

use super::{Captured, Searchable, forward, shared_methods};
use crate::draughts::{Counts, DraughtsBoard, DraughtsMove};
use crate::game::{self, Board as _, Rules, Square, mix};

impl Searchable for DraughtsBoard {
    type Move = DraughtsMove;
    type Counts = Counts;

    shared_methods!();

    forward! {
        quiet_plies_to_draw() -> usize;
        general(played: DraughtsMove) -> game::Move;
    }

    #[inline(always)]
    fn salted_key(&self, salt: u64) -> u64 {
        mix(self.key(), salt)
    }

    fn counts_of(boards: &[Self]) -> Counts {
        Counts::of(boards)
    }

    #[inline(always)]
    fn counts_after(&self, earlier: &Self, counts: Counts) -> Counts {
        counts.after(earlier, self)
    }

    #[inline(always)]
    fn plies_left(&self, counts: Counts) -> Option<usize> {
        counts.plies_left(self)
    }

    #[inline(always)]
    fn plies_free_of_counts(&self, counts: Counts) -> usize {
        counts.free_plies(self)
    }

    fn repetitions_to_draw(&self) -> usize {
        self.description().repetitions
    }

    /// By its side, its end and its diagonal, and by whether a king makes it.
    #[inline(always)]
    fn step_id(&self, played: DraughtsMove) -> u16 {
        let from = played.from().index();
        let to = played.to().index();
        let diagonal = usize::from(from.abs_diff(to).is_multiple_of(5));
        let mover = self.turn().index() * 2 + usize::from(self.is_by_a_king(played));
        ((mover * 64 + to) * 2 + diagonal) as u16
    }

    fn ends(&self, played: DraughtsMove) -> [Square; 2] {
        [played.from(), played.to()].map(|cell| cell.square(self.geometry()))
    }

    fn victims(&self, played: DraughtsMove) -> impl Iterator<Item = Square> {
        played
            .captured()
            .into_iter()
            .map(|cell| cell.square(self.geometry()))
    }
}
