//! Counts how the games went on from a board.

use std::cmp::Reverse;

use crate::game::{Move, Side};
use crate::record::GameResult;
use crate::sort::StableSort;

/// A move, and its games as they ended for the side that played it.
#[derive(Clone, Copy)]
pub struct Continuation {
    pub played: Move,
    /// With those that have no result.
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

pub struct Explorer {
    mover: Side,
    found: Vec<Continuation>,
}

impl Explorer {
    pub const fn new(mover: Side) -> Self {
        Self {
            mover,
            found: Vec::new(),
        }
    }

    pub fn count(&mut self, played: Move, result: Option<GameResult>) {
        let at = self
            .found
            .iter()
            .position(|known| known.played == played)
            .unwrap_or_else(|| {
                self.found.push(Continuation {
                    played,
                    games: 0,
                    wins: 0,
                    draws: 0,
                    losses: 0,
                });
                self.found.len() - 1
            });
        let continuation = &mut self.found[at];
        continuation.games += 1;
        match result {
            Some(GameResult::Win(side)) if side == self.mover => continuation.wins += 1,
            Some(GameResult::Win(_)) => continuation.losses += 1,
            Some(GameResult::Draw) => continuation.draws += 1,
            None => {}
        }
    }

    /// The commonest first.
    pub fn finish(mut self) -> Vec<Continuation> {
        self.found
            .stable_sort_by_key(|continuation| (Reverse(continuation.games), continuation.played));
        self.found
    }
}
