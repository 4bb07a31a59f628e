//! Which boards and moves get less of the search, and which more.

use super::Worker;
use super::hash::{Bound, HashEntry};
use super::window::Window;
use crate::engine::network::Family;
use crate::engine::{Score, Searchable};

/// Up to this depth, a large lead ends the search of a board.
const LEAD_DEPTH: i32 = 5;
/// With fewer safe steps than this, a leader may soon have to give the lead back.
const ROOM_TO_MOVE: u32 = 4;
/// Up to this depth, a mover who trails by this margin for each ply tries only sacrifices.
const HOPELESS_DEPTH: i32 = 3;
const HOPELESS_MARGIN: i32 = 60;
/// Up to this depth, the first answer to a threat is searched a ply deeper.
const THREAT_DEPTH: i32 = 3;
/// From this depth, so is a move that has no rival.
const ONLY_MOVE_DEPTH: i32 = 6;

/// The further doubts of a move, in 256ths of a ply.
pub const IN_OPEN_WINDOW: i32 = -160;
pub const WHEN_WORSENING: i32 = 100;

/// The margins that differ with the game. Each set was tuned by matches.
#[derive(Clone, Copy)]
pub struct Selectivity {
    /// For each ply of depth, the lead that ends the search of a board.
    lead_margin: i32,
    /// A mover who trails by this much is searched a ply less.
    trailing_margin: i32,
    /// In 256ths of a ply: how a late move's reduction grows, what it starts from, and what a sacrifice adds.
    reduction_rate: i32,
    least_reduction: i32,
    pub for_sacrifice: i32,
    /// Half the width of the first window at the root.
    pub aspiration_margin: i32,
}

impl Selectivity {
    pub const fn of(family: Family) -> Self {
        match family {
            // A board has more moves here, so a late one is less sure to be bad.
            Family::International => Self {
                lead_margin: 34,
                trailing_margin: 110,
                reduction_rate: 180,
                least_reduction: 150,
                for_sacrifice: 0,
                aspiration_margin: 8,
            },
            Family::English | Family::Russian | Family::Italian | Family::Spanish => Self {
                lead_margin: 25,
                trailing_margin: 60,
                reduction_rate: 280,
                least_reduction: 100,
                for_sacrifice: 100,
                aspiration_margin: 12,
            },
        }
    }

    /// Whether a mover is so far ahead that a search would hardly change the answer. A sacrifice wins by
    /// leaving the leader threatened or short of moves, so such a leader is always searched.
    #[inline(always)]
    pub fn is_safely_ahead<B: Searchable>(
        &self,
        board: &B,
        estimate: Score,
        beta: Score,
        depth: i32,
    ) -> bool {
        depth <= LEAD_DEPTH
            && estimate - self.lead_margin * depth >= beta
            && !board.is_threatened()
            && board.safe_steps() >= ROOM_TO_MOVE
    }

    #[inline(always)]
    pub fn is_trailing(&self, estimate: Score, alpha: Score, depth: i32) -> bool {
        depth >= 2 && estimate + self.trailing_margin < alpha
    }

    /// How many plies less to search the step that is tried after `tried` others.
    #[inline(always)]
    pub fn reduction(&self, depth: i32, tried: usize, doubt: i32) -> i32 {
        // Sixteen times the natural logarithm.
        const LOG: [i32; 32] = [
            0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49,
            49, 50, 51, 52, 52, 53, 53, 54, 54, 55,
        ];
        let base =
            LOG[depth.clamp(0, 31) as usize] * LOG[(tried + 1).min(31)] * self.reduction_rate / 256;
        ((base + self.least_reduction + doubt) / 256).clamp(0, (depth - 2).max(0))
    }
}

#[inline(always)]
pub fn is_hopeless(estimate: Score, alpha: Score, depth: i32) -> bool {
    depth <= HOPELESS_DEPTH && estimate + HOPELESS_MARGIN * depth < alpha
}

impl<B: Searchable> Worker<'_, B> {
    /// No line grows without end.
    #[inline(always)]
    pub(super) fn may_extend(&self) -> bool {
        self.ply() < 2 * self.depth + 2
    }

    /// Whether the move that is tried first deserves another ply.
    #[inline(always)]
    pub(super) fn extends(
        &mut self,
        board: &B,
        moves: &[B::Move],
        entry: Option<HashEntry>,
        depth: i32,
    ) -> bool {
        if !self.may_extend() {
            return false;
        } else if depth <= THREAT_DEPTH {
            return !board.must_jump() && board.is_threatened();
        }
        let Some(HashEntry {
            score,
            bound,
            depth: known_depth,
            best: Some(best),
            ..
        }) = entry
        else {
            return false;
        };
        if depth < ONLY_MOVE_DEPTH
            || moves.len() == 1
            || bound == Bound::AtMost
            || known_depth < depth - 3
            || score.is_decisive()
        {
            return false;
        }
        let floor = score - 2 * depth - 1;
        for (place, &rival) in moves.iter().enumerate() {
            if place != best
                && self.try_move(board, rival, Window::above(floor), (depth - 1) / 2 - 1) > floor
            {
                return false;
            }
        }
        true
    }
}
