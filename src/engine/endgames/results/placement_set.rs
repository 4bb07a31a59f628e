//! Every placement of a force, with what the solver asks of them all at once.

use std::ops::Range;
use std::sync::OnceLock;

use super::super::index::subsets;
use super::super::material::Force;
use super::lanes::{self, BitRow, BitWord, WORD};
use super::placement::{Placement, SlotLayout};
use super::slice::MOST_A_SIDE;
use crate::checkers::{Bitboard, Cell, Direction};
use crate::game::Side;

/// A row for each cell, as the enemy sees the board.
type ByCell = [BitRow; 32];

pub struct PlacementSet {
    pub force: Force,
    pub layout: SlotLayout,
    /// By slot. Padding has none.
    pub placements: Vec<Option<Placement>>,
    /// The lanes that are not padding.
    pub present: BitRow,
    pub survivors: Vec<Survivors>,
    occupied: ByCell,
    vacant: ByCell,
    kings: ByCell,
}

/// The placements of a force that have lost a man, or a king.
pub struct Survivors {
    pub force: Force,
    /// For each cell as the enemy sees it, and each of their slots: the slot with the victim on that cell.
    pub with_victim: [Vec<u32>; 32],
}

impl PlacementSet {
    fn new(force: Force) -> Self {
        let layout = SlotLayout::of(force);
        let mut placements = vec![None; layout.slots()];
        for men in
            subsets(force.men, (!Bitboard::crowning_rank(Side::First)).into()).map(Bitboard::from)
        {
            for kings in subsets(force.kings, (!men).into()).map(Bitboard::from) {
                let placement = Placement { men, kings };
                placements[layout.slot(placement)] = Some(placement);
            }
        }
        let row_of = |holds: &dyn Fn(Placement) -> bool| {
            let mut row = lanes::empty_row(placements.len() / WORD);
            for (slot, placement) in placements.iter().enumerate() {
                if placement.is_some_and(holds) {
                    lanes::set(&mut row, slot);
                }
            }
            row
        };
        let by_cell = |cells: fn(Placement) -> Bitboard| {
            std::array::from_fn(|bit| {
                row_of(&|placement| cells(placement).turned().0 >> bit & 1 == 1)
            })
        };
        Self {
            force,
            layout,
            present: row_of(&|_| true),
            survivors: force
                .less_one()
                .map(|force| Survivors::of(&placements, force))
                .collect(),
            occupied: by_cell(Placement::pieces),
            vacant: by_cell(|placement| !placement.pieces()),
            kings: by_cell(|placement| placement.kings),
            placements,
        }
    }

    pub const fn slots_of(&self, chunk: usize) -> Range<usize> {
        chunk * self.layout.chunk_slots..(chunk + 1) * self.layout.chunk_slots
    }

    #[inline(always)]
    pub fn vacant(&self, cell: Cell) -> &[BitWord] {
        &self.vacant[cell.index()]
    }

    /// Fills `row`, which starts at the word `start`, with the lanes that leave room for `enemy`.
    #[inline(always)]
    pub fn fitting(&self, enemy: Placement, start: usize, row: &mut [BitWord]) {
        row.copy_from_slice(&self.present[start..][..row.len()]);
        for cell in enemy.pieces() {
            lanes::combine(row, &self.vacant(cell)[start..], |row, vacant| row & vacant);
        }
    }

    /// Clears the lanes that the piece of `enemy` on `from` can jump.
    #[inline(always)]
    pub fn clear_prey(&self, enemy: Placement, from: Cell, start: usize, row: &mut [BitWord]) {
        for leg in enemy.legs(from) {
            let victims = &self.occupied[leg.over.index()];
            lanes::clear_both(row, &victims[start..], &self.vacant(leg.to)[start..]);
        }
    }

    /// Clears the lanes that can jump `enemy`.
    #[inline(always)]
    pub fn clear_jumpers(&self, enemy: Placement, row: &mut [BitWord]) {
        for victim in enemy.pieces() {
            for direction in Direction::ALL {
                if let Some(from) = enemy.free_neighbour(victim, direction.reversed())
                    && let Some(to) = enemy.free_neighbour(victim, direction)
                {
                    let jumpers = match direction.forward_for() {
                        Side::First => &self.kings,
                        Side::Second => &self.occupied,
                    };
                    lanes::clear_both(row, &jumpers[from.index()], self.vacant(to));
                }
            }
        }
    }
}

impl Survivors {
    /// `force` has one piece fewer than the placements.
    fn of(placements: &[Option<Placement>], force: Force) -> Self {
        let layout = SlotLayout::of(force);
        // A placement that has no room for the victim keeps a zero, which is never looked up.
        let mut with_victim = std::array::from_fn(|_| vec![0; layout.slots()]);
        for (slot, placement) in (0..).zip(placements) {
            let Some(Placement { men, kings }) = *placement else {
                continue;
            };
            let has_lost_a_man = men.len() > force.men.into();
            for victim in if has_lost_a_man { men } else { kings } {
                let men = men & !victim.bit();
                let kings = kings & !victim.bit();
                let seen = victim.bit().turned().0.ilog2() as usize;
                with_victim[seen][layout.slot(Placement { men, kings })] = slot;
            }
        }
        Self { force, with_victim }
    }
}

const COUNTS: usize = MOST_A_SIDE as usize + 1;

/// The placement sets of all forces, each made on first need.
#[derive(Default)]
pub struct PlacementSets([[OnceLock<PlacementSet>; COUNTS]; COUNTS]);

impl PlacementSets {
    #[inline(always)]
    pub fn of(&self, force: Force) -> &PlacementSet {
        self.0[usize::from(force.men)][usize::from(force.kings)]
            .get_or_init(|| PlacementSet::new(force))
    }
}
