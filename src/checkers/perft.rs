//! Counts the lines of play to a fixed depth, which checks the move generator and times it.

use super::{Bitboard, Board};
use crate::cpu::{self, Avx2};
use crate::game::{Rules, Side};

/// Boards wait until this many can have their moves counted together, in vector registers.
const BATCH: usize = 256;

/// The number of move sequences of `depth` plies.
pub fn count(board: &Board, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => board.count_moves().into(),
        _ => {
            let mut counter = Counter {
                features: Avx2::detect(),
                rules: board.rules(),
                own: [Bitboard::EMPTY; BATCH],
                enemy: [Bitboard::EMPTY; BATCH],
                kings: [Bitboard::EMPTY; BATCH],
                waiting: 0,
                total: 0,
            };
            // Turned so that the first side is to move on every board of the last ply.
            let root = board.as_first_side();
            counter.expand(&if depth % 2 == 1 { root } else { root.turned() }, depth);
            counter.count_waiting();
            counter.total
        }
    }
}

struct Counter {
    features: Option<Avx2>,
    rules: Rules,
    /// The boards that are one ply from the end, an array for each of their parts.
    own: [Bitboard; BATCH],
    enemy: [Bitboard; BATCH],
    kings: [Bitboard; BATCH],
    waiting: usize,
    total: u64,
}

impl Counter {
    fn expand(&mut self, board: &Board, depth: u8) {
        cpu::with(
            self.features,
            #[inline(always)]
            || {
                if depth == 2 {
                    board.for_each_move(
                        #[inline(always)]
                        |next| self.queue(&board.after(next)),
                    );
                } else {
                    board.for_each_move(
                        #[inline(always)]
                        |next| self.expand(&board.after(next), depth - 1),
                    );
                }
            },
        );
    }

    #[inline(always)]
    fn queue(&mut self, board: &Board) {
        let slot = self.waiting % BATCH;
        (self.own[slot], self.enemy[slot], self.kings[slot]) =
            (board.own(), board.enemy(), board.kings());
        self.waiting = slot + 1;
        if self.waiting == BATCH {
            self.count_waiting();
        }
    }

    #[inline(always)]
    fn board(&self, slot: usize) -> Board {
        Board::new(
            [self.own[slot], self.enemy[slot]],
            self.kings[slot],
            Side::First,
            self.rules,
        )
    }

    #[inline(never)]
    fn count_waiting(&mut self) {
        cpu::with(
            self.features,
            #[inline(always)]
            || {
                let mut total = 0;
                let mut unsure = [0_u32; BATCH];
                for (slot, unsure) in unsure.iter_mut().enumerate().take(self.waiting) {
                    let (legs, exact) = self.board(slot).count_first_legs();
                    total += if exact { legs } else { 0 };
                    *unsure = (!exact).into();
                }
                // Gathered without a branch, since which boards have chains cannot be predicted.
                let mut chains = [0_u8; BATCH];
                let mut found = 0;
                for (slot, &unsure) in unsure.iter().enumerate() {
                    chains[found % BATCH] = slot as u8;
                    found += unsure as usize;
                }
                for &slot in &chains[..found] {
                    self.board(slot.into()).for_each_jump(
                        #[inline(always)]
                        |_| total += 1,
                    );
                }
                self.total += u64::from(total);
                self.waiting = 0;
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_from_the_start_are_the_known_ones() {
        let series = |rules| {
            (1..=7)
                .map(|depth| count(&Board::start(rules), depth))
                .collect::<Vec<_>>()
        };
        assert_eq!(
            series(Rules::Casual),
            [7, 49, 302, 1469, 7361, 37205, 182_906]
        );
        assert_eq!(
            series(Rules::Standard),
            [7, 49, 302, 1469, 7361, 36768, 179_740]
        );
    }
}
