//! Solves slices in turn, and keeps of each only what later ones need.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::super::material::Force;
use super::jumps::Jumps;
use super::lanes::{BitWord, WORD};
use super::packing::Packer;
use super::placement::Placement;
use super::placement_set::{PlacementSet, PlacementSets};
use super::plane::{BATCH, KeptRows, Plane, StoredPlane, bands};
use super::slice::{HalfSlice, Slice};
use super::tile::{self, RoleView, Steps};
use crate::checkers::Bitboard;
use crate::game::Side;

pub struct Solver<'a> {
    /// Where the planes wait.
    folder: &'a Path,
    placement_sets: PlacementSets,
    solved: BTreeMap<HalfSlice, StoredPlane>,
}

impl<'a> Solver<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            placement_sets: PlacementSets::default(),
            solved: BTreeMap::new(),
        }
    }

    /// Solves a slice after all that it can turn into, hands its rows to any packer, and keeps those
    /// that `later` slices can reach.
    pub fn solve(
        &mut self,
        slice: Slice,
        later: &[Slice],
        mut packer: Option<&mut Packer>,
        progress: &dyn Fn(u64),
    ) -> io::Result<()> {
        let [attacker, defender] = slice.parts();
        let (attacks, mut defences) = self.planes(slice, progress)?;
        self.solved.retain(|&part, _| {
            is_reached(part, later, Some) || is_reached(part, later, Force::crowned)
        });
        self.finish(
            attacker,
            later,
            packer.as_deref_mut(),
            move |first, rows| {
                let start = first * attacks.row(0).len();
                rows.copy_from_slice(&attacks.words[start..][..rows.len()]);
                Ok(())
            },
        )?;
        self.finish(defender, later, packer, move |first, rows| {
            defences.read_rows(first, rows)
        })
    }

    /// The attacker's plane stays in memory. A tile needs only its own columns of the defender's, so that
    /// is solved a band at a time, from the attacker's most advanced men backwards.
    fn planes(&mut self, slice: Slice, progress: &dyn Fn(u64)) -> io::Result<(Plane, StoredPlane)> {
        let parts @ [attacker, defender] = slice.parts();
        let layouts = parts.map(|part| self.placement_sets.of(part.own).layout);
        let mut defences =
            StoredPlane::new(self.folder, KeptRows::all(layouts[1].slots()), layouts[0])?;
        self.jumps(defender, |first, rows| defences.write_rows(first, rows))?;
        let width = layouts[1].slots() / WORD;
        let mut attacks = Plane::empty(KeptRows::all(layouts[0].slots()), 0..width);
        self.jumps(attacker, |first, rows| {
            attacks.words[first * width..][..rows.len()].copy_from_slice(rows);
            Ok(())
        })?;

        let placement_sets = parts.map(|part| self.placement_sets.of(part.own));
        let steps = placement_sets.map(Steps::of_all);
        let heights = [0, 1].map(|side| heights(placement_sets[side], &steps[side]));
        let crowned_attacks = crowned(&mut self.solved, attacker)
            .map(StoredPlane::read)
            .transpose()?;
        for (nth, band) in bands(layouts[0]).into_iter().enumerate().rev() {
            let crowned_defences = crowned(&mut self.solved, defender)
                .map(|plane| plane.read_band(nth))
                .transpose()?;
            let mut planes = [&mut attacks, &mut defences.read_band(nth)?];
            for wave in waves(&heights, band) {
                let views = [0, 1].map(|side| RoleView {
                    role: parts[side].role,
                    own: placement_sets[side],
                    enemy: placement_sets[1 - side],
                    steps: &steps[side],
                    plane: planes[side],
                    crowned: [&crowned_attacks, &crowned_defences][side].as_ref(),
                });
                let tiles: Vec<_> = wave
                    .par_iter()
                    .map(|&chunks| tile::solve(views, chunks))
                    .collect();
                planes.par_iter_mut().enumerate().for_each(|(side, plane)| {
                    for (chunks, tile) in wave.iter().zip(&tiles) {
                        paste(
                            &tile[side],
                            plane,
                            placement_sets[side].slots_of(chunks[side]),
                            chunks[1 - side],
                        );
                    }
                });
                progress(tiles.iter().map(|tile| (tile[0].len() * WORD) as u64).sum());
            }
            defences.write_band(planes[1])?;
        }
        Ok((attacks, defences))
    }

    /// Hands `take` what a part's jumps achieve, a batch of rows at a time, with the first one's slot.
    fn jumps(
        &mut self,
        part: HalfSlice,
        mut take: impl FnMut(usize, &[BitWord]) -> io::Result<()>,
    ) -> io::Result<()> {
        let reached = self.solved.iter_mut().filter(|(other, _)| {
            other.enemy != part.enemy
                && (part.leads_to(**other, Some(part.own))
                    || part.leads_to(**other, part.own.crowned()))
        });
        let jumps = Jumps {
            role: part.role,
            placement_sets: &self.placement_sets,
            solved: reached
                .map(|(&other, plane)| Ok((other, plane.read()?)))
                .collect::<io::Result<_>>()?,
        };
        let width = self.placement_sets.of(part.enemy).present.len();
        let mut rows = Vec::new();
        for (batch, placements) in self
            .placement_sets
            .of(part.own)
            .placements
            .chunks(BATCH)
            .enumerate()
        {
            rows.resize(placements.len() * width, 0);
            rows.par_chunks_mut(width)
                .zip(placements)
                .for_each(|(row, placement)| {
                    row.fill(0);
                    if let Some(placement) = *placement {
                        jumps.successes(placement, part.enemy, row);
                    }
                });
            take(batch * BATCH, &rows)?;
        }
        Ok(())
    }

    /// Packs and keeps the rows of a solved part, which `read` gives a batch at a time.
    fn finish(
        &mut self,
        part: HalfSlice,
        later: &[Slice],
        mut packer: Option<&mut Packer>,
        mut read: impl FnMut(usize, &mut [BitWord]) -> io::Result<()>,
    ) -> io::Result<()> {
        let own = self.placement_sets.of(part.own);
        let enemy = self.placement_sets.of(part.enemy);
        let may_be_just_crowned = |placement: Placement| {
            !(placement.kings & Bitboard::crowning_rank(Side::First)).is_empty()
        };
        let keeps_all = is_reached(part, later, Some);
        let keeps_crowned = is_reached(part, later, Force::crowned);
        let is_kept = |placement: &Option<Placement>| {
            keeps_all || keeps_crowned && placement.is_some_and(may_be_just_crowned)
        };
        let mut kept = StoredPlane::new(
            self.folder,
            KeptRows::new(own.placements.iter().map(is_kept)),
            enemy.layout,
        )?;
        let mut rows = Vec::new();
        for (batch, placements) in own.placements.chunks(BATCH).enumerate() {
            rows.resize(placements.len() * enemy.present.len(), 0);
            read(batch * BATCH, &mut rows)?;
            kept.write_rows(batch * BATCH, &rows)?;
            if let Some(packer) = &mut packer {
                packer.add(&rows, placements, enemy);
            }
        }
        self.solved.insert(part, kept);
        Ok(())
    }
}

/// Whether a move in a later slice can lead to a part, if it does `change` to the mover's force.
fn is_reached(part: HalfSlice, later: &[Slice], change: fn(Force) -> Option<Force>) -> bool {
    let mut parts = later.iter().flat_map(|slice| slice.parts());
    parts.any(|from| from.leads_to(part, change(from.own)))
}

fn crowned(
    solved: &mut BTreeMap<HalfSlice, StoredPlane>,
    part: HalfSlice,
) -> Option<&mut StoredPlane> {
    let own = part.own.crowned()?;
    solved.get_mut(&HalfSlice { own, ..part })
}

/// For each chunk, the longest chain of other chunks that steps can lead through.
fn heights(placement_set: &PlacementSet, steps: &[Steps]) -> Vec<usize> {
    let mut heights = vec![0; placement_set.layout.chunks];
    for chunk in (0..heights.len()).rev() {
        let later = steps[placement_set.slots_of(chunk)]
            .iter()
            .flat_map(|steps| &steps.later);
        heights[chunk] = later
            .map(|&slot| heights[slot as usize / placement_set.layout.chunk_slots] + 1)
            .max()
            .unwrap_or(0);
    }
    heights
}

/// Each of a band of the attacker's chunks with each of the defender's, in groups whose steps lead only to
/// earlier groups and later bands.
fn waves([attacker, defender]: &[Vec<usize>; 2], band: Range<usize>) -> Vec<Vec<[usize; 2]>> {
    let mut waves = vec![Vec::new(); attacker.len() + defender.len()];
    for first in band {
        for (second, second_height) in defender.iter().enumerate() {
            waves[attacker[first] + second_height].push([first, second]);
        }
    }
    waves.retain(|wave| !wave.is_empty());
    waves
}

fn paste(tile: &[BitWord], plane: &mut Plane, slots: Range<usize>, enemy_chunk: usize) {
    let width = tile.len() / slots.len();
    let columns = enemy_chunk * width..(enemy_chunk + 1) * width;
    for (slot, words) in slots.zip(tile.chunks(width)) {
        plane.span_mut(slot, &columns).copy_from_slice(words);
    }
}
