//! The pieces and the side to move.

use super::{Description, WideBitboard, WideCell};
use crate::game::{Rules, Side, mix};

/// A board, with the rules that it is played by. A move returns the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DraughtsBoard {
    /// The pieces of the side to move, and of the side that is waiting.
    pub(super) own: WideBitboard,
    pub(super) enemy: WideBitboard,
    pub(super) kings: WideBitboard,
    pub(super) turn: Side,
    pub(super) rules: Rules,
}

/// A step or a capture. Routes with the same ends and victims are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DraughtsMove {
    pub(super) captured: WideBitboard,
    pub(super) from: WideCell,
    pub(super) to: WideCell,
    /// Whether a man became a king on the way, wherever it ends.
    pub(super) is_crowned_on_the_way: bool,
}

impl DraughtsMove {
    #[inline(always)]
    pub(super) const fn step(from: WideCell, to: WideCell) -> Self {
        Self {
            captured: WideBitboard::EMPTY,
            from,
            to,
            is_crowned_on_the_way: false,
        }
    }

    #[inline(always)]
    pub const fn from(self) -> WideCell {
        self.from
    }

    #[inline(always)]
    pub const fn to(self) -> WideCell {
        self.to
    }

    #[inline(always)]
    pub const fn captured(self) -> WideBitboard {
        self.captured
    }

    #[inline(always)]
    pub const fn is_jump(self) -> bool {
        !self.captured.is_empty()
    }
}

impl DraughtsBoard {
    pub const fn start(rules: Rules) -> Self {
        let geometry = rules.geometry();
        let own = WideBitboard::ranks(geometry, 0..geometry.size / 2 - 1);
        Self {
            own,
            enemy: own.turned(),
            kings: WideBitboard::EMPTY,
            turn: Side::First,
            rules,
        }
    }

    /// A board from each side's pieces, which must not overlap. A man on its far rank is made a king.
    #[inline(always)]
    pub fn new(pieces: [WideBitboard; 2], kings: WideBitboard, turn: Side, rules: Rules) -> Self {
        let [first, second] = pieces;
        let far_ranks = Description::of(rules).far_ranks;
        Self {
            own: pieces[turn.index()],
            enemy: pieces[(!turn).index()],
            kings: (kings & (first | second)) | (first & far_ranks[0]) | (second & far_ranks[1]),
            turn,
            rules,
        }
    }

    #[inline(always)]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    pub const fn description(&self) -> &'static Description {
        Description::of(self.rules)
    }

    #[inline(always)]
    pub const fn own(&self) -> WideBitboard {
        self.own
    }

    #[inline(always)]
    pub const fn enemy(&self) -> WideBitboard {
        self.enemy
    }

    /// The kings of both sides.
    #[inline(always)]
    pub const fn kings(&self) -> WideBitboard {
        self.kings
    }

    #[inline(always)]
    pub fn occupied(&self) -> WideBitboard {
        self.own | self.enemy
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> WideBitboard {
        self.description().cells ^ self.occupied()
    }

    /// Where the mover's men are crowned.
    #[inline(always)]
    pub(super) const fn far_rank(&self) -> WideBitboard {
        self.description().far_ranks[self.turn.index()]
    }

    /// A well-mixed number for the pieces, the turn and the rules.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let rest = self.kings.0 | (self.rules as u64) << 56 | (self.turn as u64) << 55;
        mix(
            mix(mix(self.own.0, 0x243f_6a88_85a3_08d3), self.enemy.0),
            rest,
        )
    }

    /// The board after one of its own legal moves.
    #[inline(always)]
    pub fn after(&self, played: DraughtsMove) -> Self {
        let from = played.from.bit();
        let to = played.to.bit();
        let ends_as_king = self.kings.contains(played.from) | played.is_crowned_on_the_way;
        Self {
            own: self.enemy ^ played.captured,
            // A capture that ends where it began cancels out here, as it should.
            enemy: self.own ^ from ^ to,
            kings: (self.kings & !(from | played.captured))
                | to.only_if(ends_as_king)
                | (to & self.far_rank()),
            turn: !self.turn,
            rules: self.rules,
        }
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
            turn: !self.turn,
            ..*self
        }
    }

    /// The equivalent board on which the first side is to move.
    #[inline(always)]
    pub fn as_first_side(&self) -> Self {
        match self.turn {
            Side::First => *self,
            Side::Second => self.turned(),
        }
    }

    /// The equivalent board with the sides exchanged.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Self {
            own: self.own.turned(),
            enemy: self.enemy.turned(),
            kings: self.kings.turned(),
            turn: !self.turn,
            rules: self.rules,
        }
    }

    /// Whether a piece was taken or a man moved since `earlier`, which then cannot recur.
    #[inline(always)]
    pub fn has_progressed_from(&self, earlier: &Self) -> bool {
        self.occupied() ^ self.kings != earlier.occupied() ^ earlier.kings
            || self.kings.len() != earlier.kings.len()
    }
}
