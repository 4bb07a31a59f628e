//! The questions that the result tables answer, and the form of their answers.

use super::super::material::{Force, Material};
use super::placement::SlotLayout;

/// A side with more pieces, of eight, nearly always wins, and needs no table to see it.
pub const MOST_A_SIDE: u8 = 4;
pub const MAX_RESULT_PIECES: u8 = 2 * MOST_A_SIDE;

/// Whether one force beats another, with either side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    pub attacker: Force,
    pub defender: Force,
}

/// The attacker succeeds by winning, and the defender by not losing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SliceRole {
    Attacker,
    Defender,
}

/// Half of a slice: the boards on which one role, whose force is `own`, has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HalfSlice {
    pub role: SliceRole,
    pub own: Force,
    pub enemy: Force,
}

impl Slice {
    /// Those of so many pieces or fewer, each after all that it can turn into.
    pub fn up_to(pieces: u8) -> Vec<Self> {
        Force::up_to(MOST_A_SIDE)
            .flat_map(|attacker| {
                Force::up_to(MOST_A_SIDE).map(move |defender| Self { attacker, defender })
            })
            .filter(|slice| slice.material().pieces() <= pieces)
            .collect()
    }

    pub const fn material(self) -> Material {
        Material {
            own: self.attacker,
            enemy: self.defender,
        }
    }

    /// The attacker's, then the defender's.
    pub const fn parts(self) -> [HalfSlice; 2] {
        [
            HalfSlice {
                role: SliceRole::Attacker,
                own: self.attacker,
                enemy: self.defender,
            },
            HalfSlice {
                role: SliceRole::Defender,
                own: self.defender,
                enemy: self.attacker,
            },
        ]
    }

    /// Whether play can lead from this slice to another. It stays in its own.
    pub fn can_become(self, other: Self) -> bool {
        self.material().can_become(other.material())
    }

    /// The bits of one of its planes, which measure the work of solving it.
    pub fn size(self) -> u64 {
        SlotLayout::of(self.attacker).slots() as u64 * SlotLayout::of(self.defender).slots() as u64
    }
}

impl HalfSlice {
    /// Whether one move can lead from this part to `other`, if the mover then has the force `own`.
    pub fn leads_to(self, other: Self, own: Option<Force>) -> bool {
        other.role == self.role
            && Some(other.own) == own
            && other.enemy.men <= self.enemy.men
            && other.enemy.kings <= self.enemy.kings
    }
}
