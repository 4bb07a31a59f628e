//! What a placement's jumps achieve, against every enemy placement at once.

use std::collections::BTreeMap;

use super::super::material::Force;
use super::lanes::{self, BitRow, BitWord};
use super::placement::Placement;
use super::placement_set::PlacementSets;
use super::plane::Plane;
use super::slice::{HalfSlice, SliceRole};
use crate::checkers::Cell;
use crate::cpu;

pub struct Jumps<'a> {
    pub role: SliceRole,
    pub placement_sets: &'a PlacementSets,
    /// Those that a jump can lead to.
    pub solved: BTreeMap<HalfSlice, Plane>,
}

impl Jumps<'_> {
    /// Sets the enemy placements against which some jump succeeds. Lanes that overlap `placement` mean nothing.
    pub fn successes(&self, placement: Placement, enemy: Force, row: &mut [BitWord]) {
        for from in placement.pieces() {
            self.add_successes(placement, from, enemy, row);
        }
    }

    fn add_successes(&self, placement: Placement, from: Cell, enemy: Force, row: &mut [BitWord]) {
        for leg in placement.legs(from) {
            let moved = placement.moved(from, leg.to);
            for survivors in &self.placement_sets.of(enemy).survivors {
                let placement_set = self.placement_sets.of(survivors.force);
                let mut sequel = self.after_the_move(moved, survivors.force);
                cpu::fastest(
                    #[inline(always)]
                    || {
                        // Crowning ends a move, and any other jump must go on while it can.
                        if moved.force() == placement.force() {
                            placement_set.clear_prey(moved, leg.to, 0, &mut sequel);
                            self.add_successes(moved, leg.to, survivors.force, &mut sequel);
                        }
                        for cell in [from, leg.over, leg.to] {
                            lanes::combine(&mut sequel, placement_set.vacant(cell), |a, b| a & b);
                        }
                        let with_victim = &survivors.with_victim[leg.over.index()];
                        lanes::for_each(
                            &sequel,
                            #[inline(always)]
                            |lane| lanes::set(row, with_victim[lane] as usize),
                        );
                    },
                );
            }
        }
    }

    fn after_the_move(&self, placement: Placement, enemy: Force) -> BitRow {
        if enemy.pieces() == 0 {
            return self.placement_sets.of(enemy).present.clone();
        }
        let role = self.role;
        let own = placement.force();
        self.solved[&HalfSlice { role, own, enemy }]
            .row(self.placement_sets.of(own).layout.slot(placement))
            .into()
    }
}
