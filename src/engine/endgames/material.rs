//! Material balances, which divide the boards into tables.

use std::fmt;

use super::board::{CellSet, Pieces};
use crate::sort::StableSort;

/// The most pieces that a table holds.
pub const MAX_PIECES: u8 = 6;

/// One side's pieces, counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Force {
    pub men: u8,
    pub kings: u8,
}

impl Force {
    #[inline(always)]
    pub const fn pieces(self) -> u8 {
        self.men + self.kings
    }

    /// After one of its men is crowned.
    pub fn crowned(self) -> Option<Self> {
        let men = self.men.checked_sub(1)?;
        let kings = self.kings + 1;
        Some(Self { men, kings })
    }

    /// After the loss of a man, and after that of a king.
    pub fn less_one(self) -> impl Iterator<Item = Self> {
        let less_a_man = self.men.checked_sub(1).map(|men| Self { men, ..self });
        let less_a_king = self
            .kings
            .checked_sub(1)
            .map(|kings| Self { kings, ..self });
        less_a_man.into_iter().chain(less_a_king)
    }

    /// By their pieces, and then by their men.
    pub fn up_to(pieces: u8) -> impl Iterator<Item = Self> {
        (1..=pieces).flat_map(|all| {
            (0..=all).map(move |men| Self {
                men,
                kings: all - men,
            })
        })
    }
}

/// The forces of the side to move and of its enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    pub own: Force,
    pub enemy: Force,
}

impl Material {
    /// One more than the largest [`slot`](Self::slot).
    pub(super) const SLOTS: usize = (MAX_PIECES as usize).pow(4);

    /// Enough to become any balance that has a table.
    pub(super) const PLENTY: Self = {
        let force = Force {
            men: MAX_PIECES,
            kings: 0,
        };
        Self {
            own: force,
            enemy: force,
        }
    };

    #[inline(always)]
    pub fn of(pieces: &Pieces) -> Self {
        let force = |cells: CellSet| Force {
            men: (cells & !pieces.kings).len(),
            kings: (cells & pieces.kings).len(),
        };
        Self {
            own: force(pieces.own),
            enemy: force(pieces.enemy),
        }
    }

    /// Those that tables are named after, in the order of [`up_to`](Self::up_to).
    pub fn leaders(pieces: u8) -> Vec<Self> {
        let mut leaders = Self::up_to(pieces);
        leaders.retain(|&material| material == material.leader());
        leaders
    }

    /// Whether each side's force can turn into the other balance's, or is that already.
    pub fn can_become(self, other: Self) -> bool {
        let can_become =
            |from: Force, to: Force| to.pieces() <= from.pieces() && to.men <= from.men;
        can_become(self.own, other.own) && can_become(self.enemy, other.enemy)
    }

    /// Every balance of so many pieces or fewer, each after all that it can turn into.
    pub fn up_to(pieces: u8) -> Vec<Self> {
        let mut all: Vec<_> = Force::up_to(pieces)
            .flat_map(|own| {
                Force::up_to(pieces - own.pieces()).map(move |enemy| Self { own, enemy })
            })
            .collect();
        all.stable_sort_by_key(|material| (material.pieces(), material.men(), *material));
        all
    }

    #[inline(always)]
    pub const fn pieces(self) -> u8 {
        self.own.pieces() + self.enemy.pieces()
    }

    #[inline(always)]
    pub const fn men(self) -> u8 {
        self.own.men + self.enemy.men
    }

    /// The balance with the other side to move.
    #[inline(always)]
    pub const fn swapped(self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
        }
    }

    /// A balance and its swapped twin share a table, which is named after this one of them.
    #[inline(always)]
    pub fn leader(self) -> Self {
        self.max(self.swapped())
    }

    /// A small number of its own, for a balance that has a table.
    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        [
            self.own.men,
            self.own.kings,
            self.enemy.men,
            self.enemy.kings,
        ]
        .into_iter()
        .fold(0, |slot, count| {
            slot * usize::from(MAX_PIECES) + usize::from(count)
        })
    }

    /// The leaders of the other tables that one move can lead to from this one.
    pub(super) fn successors(self) -> Vec<Self> {
        let leads_to = |from: Self, to: Self| {
            (to.enemy == from.own || Some(to.enemy) == from.own.crowned())
                && to.own.men <= from.enemy.men
                && to.own.kings <= from.enemy.kings
        };
        let mut tables: Vec<_> = Self::up_to(self.pieces())
            .into_iter()
            .filter(|&to| leads_to(self, to) || leads_to(self.swapped(), to))
            .map(Self::leader)
            .filter(|&to| to != self.leader())
            .collect();
        tables.stable_sort();
        tables.dedup();
        tables
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { own, enemy } = self;
        write!(
            f,
            "{}m{}k-{}m{}k",
            own.men, own.kings, enemy.men, enemy.kings
        )
    }
}
