//! Solves a chunk of the attacker's placements against a chunk of the defender's.
//!
//! Every board starts as a success for the defender. A board on which the attacker can move to a win, or
//! the defender can only move to a loss, is then turned over, until no more can be.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::lanes::{self, BitWord, WORD};
use super::placement::{Placement, SlotLayout};
use super::placement_set::PlacementSet;
use super::plane::Plane;
use super::slice::SliceRole;
use crate::cpu;

/// Where the steps of one placement lead.
#[derive(Default)]
pub struct Steps {
    /// Places in its own chunk.
    inside: ArrayVec<u16, 16>,
    /// Slots in later chunks.
    pub later: ArrayVec<u32, 8>,
    /// Slots of the force with one more king.
    crownings: ArrayVec<u32, 8>,
}

/// One role's view of a slice.
#[derive(Clone, Copy)]
pub struct RoleView<'a> {
    pub role: SliceRole,
    pub own: &'a PlacementSet,
    pub enemy: &'a PlacementSet,
    pub steps: &'a [Steps],
    /// Solved in later chunks. In this tile it holds the successes of the role's own jumps.
    pub plane: &'a Plane,
    pub crowned: Option<&'a Plane>,
}

impl Steps {
    /// For each slot of a placement set.
    pub fn of_all(placement_set: &PlacementSet) -> Vec<Self> {
        let chunk_slots = placement_set.layout.chunk_slots;
        let of = |(slot, placement): (usize, &Option<Placement>)| {
            let mut steps = Self::default();
            for next in placement.iter().flat_map(|placement| placement.steps()) {
                let next_slot = SlotLayout::of(next.force()).slot(next);
                if next.force() != placement_set.force {
                    steps.crownings.push(next_slot as u32);
                } else if next_slot / chunk_slots == slot / chunk_slots {
                    steps.inside.push((next_slot % chunk_slots) as u16);
                } else {
                    steps.later.push(next_slot as u32);
                }
            }
            steps
        };
        placement_set
            .placements
            .iter()
            .enumerate()
            .map(of)
            .collect()
    }
}

/// The tile's share of each plane, row after row. `chunks` are the attacker's and the defender's.
pub fn solve(views: [RoleView; 2], chunks: [usize; 2]) -> [Vec<BitWord>; 2] {
    cpu::fastest(
        #[inline(always)]
        || {
            let mut attacker = RoleBoards::new(views[0], chunks[0], chunks[1]);
            let mut defender = RoleBoards::new(views[1], chunks[1], chunks[0]);
            attacker.start(&mut defender);
            defender.start(&mut attacker);
            while attacker.advance(&mut defender) | defender.advance(&mut attacker) {}
            [attacker.successes, defender.successes]
        },
    )
}

/// One role's boards, with a row for each of its placements.
struct RoleBoards<'a> {
    view: RoleView<'a>,
    slots: Range<usize>,
    /// The place of the tile's lanes in a plane's row.
    words: Range<usize>,
    /// For the boards on which this role has just moved. A lane that overlaps its row is never set.
    successes: Vec<BitWord>,
    /// The boards with this role to move that a step inside the tile may yet turn over.
    open: Vec<BitWord>,
    /// The rows of `successes` that have changed since this role last advanced.
    changed: Vec<BitWord>,
}

impl<'a> RoleBoards<'a> {
    #[inline(always)]
    fn new(view: RoleView<'a>, chunk: usize, enemy_chunk: usize) -> Self {
        let slots = view.own.slots_of(chunk);
        let lanes = view.enemy.slots_of(enemy_chunk);
        let words = lanes.start / WORD..lanes.end / WORD;
        let mut open = vec![0; slots.len() * words.len()];
        for (placement, row) in view.own.placements[slots.clone()]
            .iter()
            .zip(open.chunks_mut(words.len()))
        {
            if let Some(placement) = *placement {
                view.enemy.fitting(placement, words.start, row);
            }
        }
        Self {
            successes: match view.role {
                SliceRole::Attacker => vec![0; open.len()],
                SliceRole::Defender => open.clone(),
            },
            open,
            changed: vec![!0; slots.len() / WORD],
            view,
            slots,
            words,
        }
    }

    /// Settles the boards that a jump decides, or a step out of the tile.
    #[inline(always)]
    fn start(&mut self, other: &mut Self) {
        let view = self.view;
        let width = self.words.len();
        let mut quiet = vec![0; width];
        let mut exits = vec![0; width];
        let mut turned = vec![0; width];
        for (place, slot) in self.slots.clone().enumerate() {
            let Some(placement) = view.own.placements[slot] else {
                continue;
            };
            let open = &mut self.open[place * width..][..width];
            quiet.copy_from_slice(open);
            for from in placement.pieces() {
                view.enemy
                    .clear_prey(placement, from, self.words.start, &mut quiet);
            }
            exits.fill(0);
            let steps = &view.steps[slot];
            for (plane, slots) in [
                (Some(view.plane), &steps.later),
                (view.crowned, &steps.crownings),
            ] {
                for row in slots
                    .iter()
                    .filter_map(|&next| Some(plane?.span(next as usize, &self.words)))
                {
                    lanes::combine(&mut exits, row, |a, b| a | b);
                }
            }
            let jumps = view.plane.span(slot, &self.words);
            for word in 0..width {
                let succeeds = jumps[word] | quiet[word] & exits[word];
                turned[word] = open[word]
                    & match view.role {
                        SliceRole::Attacker => succeeds,
                        SliceRole::Defender => !succeeds & !quiet[word],
                    };
                open[word] = quiet[word] & !succeeds;
            }
            other.turn_over(place, &turned);
        }
    }

    /// Turns over the boards that one more step decides, and says whether there were any.
    #[inline(always)]
    fn advance(&mut self, other: &mut Self) -> bool {
        let width = self.words.len();
        let mut turned = vec![0; width];
        let mut has_advanced = false;
        let defending = if self.view.role == SliceRole::Defender {
            !0
        } else {
            0
        };
        let steps = &self.view.steps[self.slots.clone()];
        for (place, (steps, open)) in steps.iter().zip(self.open.chunks_mut(width)).enumerate() {
            // A row's own mark lets a placement with no step inside be looked at too.
            let is_stale = steps
                .inside
                .iter()
                .fold(lanes::has(&self.changed, place), |is_stale, &next| {
                    is_stale | lanes::has(&self.changed, next.into())
                });
            if !is_stale {
                continue;
            }
            turned.fill(0);
            for &next in &steps.inside {
                let row = &self.successes[usize::from(next) * width..][..width];
                lanes::combine(&mut turned, row, |a, b| a | b);
            }
            let mut any = 0;
            for (turned, open) in turned.iter_mut().zip(open) {
                *turned = (*turned ^ defending) & *open;
                *open ^= *turned;
                any |= *turned;
            }
            if any != 0 {
                other.turn_over(place, &turned);
                has_advanced = true;
            }
        }
        self.changed.fill(0);
        has_advanced
    }

    /// Flips one lane in some rows: a row of the other role's is a lane of this one's.
    #[inline(always)]
    fn turn_over(&mut self, lane: usize, rows: &[BitWord]) {
        let width = self.words.len();
        let bit = 1 << (lane % WORD);
        let column = &mut self.successes[lane / WORD..];
        lanes::for_each(
            rows,
            #[inline(always)]
            |row| column[row * width] ^= bit,
        );
        lanes::combine(&mut self.changed, rows, |a, b| a | b);
    }
}
