//! Counts the lines of play to a fixed depth, which checks the move generator and times it.

use super::{Bitboard, CheckersBoard};
use crate::cpu::{self, Avx2};
use crate::game::{Rules, Side};

/// Boards wait until this many can have their moves counted together, in vector registers.
const BATCH: usize = 768;
/// A batch, and all the successors of one more board.
const ROOM: usize = 1024;
const LANES: usize = 32;

impl CheckersBoard {
    /// The number of move sequences of `depth` plies.
    pub fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => {
                let mut counter = CheckersCounter {
                    features: Avx2::detect(),
                    rules: self.rules(),
                    own: [Bitboard::EMPTY; ROOM],
                    enemy: [Bitboard::EMPTY; ROOM],
                    kings: [Bitboard::EMPTY; ROOM],
                    waiting: 0,
                    total: 0,
                };
                // Turned so that the first side is to move on every board of the last ply.
                let root = self.as_first_side();
                counter.expand(&if depth % 2 == 1 { root } else { root.turned() }, depth);
                counter.count_waiting();
                counter.total
            }
        }
    }
}

struct CheckersCounter {
    features: Option<Avx2>,
    rules: Rules,
    /// The boards that are one ply from the end, an array for each of their parts.
    own: [Bitboard; ROOM],
    enemy: [Bitboard; ROOM],
    kings: [Bitboard; ROOM],
    waiting: usize,
    total: u64,
}

impl CheckersCounter {
    fn expand(&mut self, board: &CheckersBoard, depth: u8) {
        cpu::with(
            self.features,
            #[inline(always)]
            move || match depth {
                2 => self.queue_successors(&with_known_turn(board, Side::Second)),
                3 => with_known_turn(board, Side::First).for_each_move(
                    #[inline(always)]
                    |next| {
                        self.queue_successors(&with_known_turn(&board.after(next), Side::Second));
                    },
                ),
                _ => board.for_each_move(
                    #[inline(always)]
                    |next| self.expand(&board.after(next), depth - 1),
                ),
            },
        );
    }

    #[inline(always)]
    fn queue_successors(&mut self, board: &CheckersBoard) {
        let mut waiting = self.waiting;
        board.for_each_move(
            #[inline(always)]
            |next| {
                let after = board.after(next);
                let slot = waiting % ROOM;
                self.own[slot] = after.own();
                self.enemy[slot] = after.enemy();
                self.kings[slot] = after.kings();
                waiting += 1;
            },
        );
        self.waiting = waiting;
        if waiting >= BATCH {
            self.count_waiting();
        }
    }

    #[inline(always)]
    fn board(&self, slot: usize) -> CheckersBoard {
        let parts = [self.own[slot], self.enemy[slot], self.kings[slot]];
        CheckersBoard::of_parts(parts, Side::First, self.rules)
    }

    #[inline(never)]
    fn count_waiting(&mut self) {
        cpu::widest(
            #[inline(always)]
            move || {
                // Boards without a mover have no moves, and fill up the last group.
                self.own[self.waiting..].fill(Bitboard::EMPTY);
                for group in 0..self.waiting.div_ceil(LANES) {
                    let first = group % (ROOM / LANES) * LANES;
                    let mut total = 0;
                    let mut unsure = 0_u32;
                    for lane in 0..LANES as u32 {
                        let (legs, exact) = self.board(first + lane as usize).count_first_legs();
                        total += if exact { legs } else { 0 };
                        unsure |= u32::from(!exact) << lane;
                    }
                    while unsure != 0 {
                        total += self
                            .board(first + unsure.trailing_zeros() as usize)
                            .count_moves();
                        unsure &= unsure - 1;
                    }
                    self.total += u64::from(total);
                }
                self.waiting = 0;
            },
        );
    }
}

/// The same board, for which the compiler can drop the directions that men may not take.
#[inline(always)]
fn with_known_turn(board: &CheckersBoard, turn: Side) -> CheckersBoard {
    #[cfg(test)]
    assert_eq!(board.turn(), turn);
    CheckersBoard::of_parts(
        [board.own(), board.enemy(), board.kings()],
        turn,
        board.rules(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_from_the_start_are_the_known_ones() {
        let series = |rules| {
            (1..=7)
                .map(|depth| CheckersBoard::start(rules).perft(depth))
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
