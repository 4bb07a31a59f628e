//! A slice's planes as bytes, from which one board can be read alone.
//!
//! Each row is cut into stretches. An index gives the offset of every stretch's runs, and then of their
//! end. Boards that cannot be, or on which the mover must jump, are left out.

use rayon::prelude::*;

use super::super::error::TableFault;
use super::super::file::TableFile;
use super::lanes::{self, BitWord, WORD};
use super::placement::{Placement, SlotLayout};
use super::placement_set::PlacementSet;
use super::runs;
use super::slice::{HalfSlice, Slice, SliceRole};
use crate::cpu;

const STRETCH: usize = 4096;
/// The largest table is under half of what an offset can reach.
type Offset = u32;
const OFFSET_LEN: usize = size_of::<Offset>();

pub struct Packer {
    pub bytes: Vec<u8>,
    /// How many offsets of the index are filled in.
    offsets: usize,
}

impl Packer {
    pub fn new(slice: Slice) -> Self {
        let stretches_of = |part: HalfSlice| {
            SlotLayout::of(part.own).slots() * stretches(SlotLayout::of(part.enemy))
        };
        let offsets = slice.parts().map(stretches_of).iter().sum::<usize>() + 1;
        let mut packer = Self {
            bytes: vec![0; offsets * OFFSET_LEN],
            offsets: 0,
        };
        packer.add_offset(packer.bytes.len());
        packer
    }

    /// Takes the next rows, which are those of some placements. The attacker's come first.
    pub fn add(
        &mut self,
        rows: &[BitWord],
        placements: &[Option<Placement>],
        enemy: &PlacementSet,
    ) {
        let rows = rows.par_chunks(enemy.present.len()).zip(placements);
        let rows: Vec<_> = rows
            .map(|(row, &placement)| pack_row(row, placement, enemy))
            .collect();
        for (runs, ends) in rows {
            for end in ends {
                self.add_offset(self.bytes.len() + end);
            }
            self.bytes.extend(runs);
        }
    }

    fn add_offset(&mut self, offset: usize) {
        self.bytes.as_chunks_mut().0[self.offsets] = (offset as Offset).to_le_bytes();
        self.offsets += 1;
    }
}

/// The runs, and where those of each stretch end.
fn pack_row(
    row: &[BitWord],
    placement: Option<Placement>,
    enemy: &PlacementSet,
) -> (Vec<u8>, Vec<usize>) {
    cpu::fastest(
        #[inline(always)]
        || {
            let mut wanted = lanes::empty_row(row.len());
            if let Some(placement) = placement {
                enemy.fitting(placement, 0, &mut wanted);
                enemy.clear_jumpers(placement, &mut wanted);
            }
            let mut bytes = Vec::new();
            let mut ends = Vec::new();
            for (bits, wanted) in row
                .chunks(STRETCH / WORD)
                .zip(wanted.chunks(STRETCH / WORD))
            {
                runs::write(bits, wanted, &mut bytes);
                ends.push(bytes.len());
            }
            (bytes, ends)
        },
    )
}

/// Whether the role that has just moved succeeds, on a board where its enemy has no jump.
#[inline(always)]
pub fn succeeds(
    file: &TableFile,
    role: SliceRole,
    own: Placement,
    enemy: Placement,
) -> Result<bool, TableFault> {
    let rows = SlotLayout::of(own.force());
    let lanes = SlotLayout::of(enemy.force());
    let first = match role {
        SliceRole::Attacker => 0,
        SliceRole::Defender => lanes.slots() * stretches(rows),
    };
    let lane = lanes.slot(enemy);
    let stretch = first + rows.slot(own) * stretches(lanes) + lane / STRETCH;
    let runs = file.with_span(
        stretch * OFFSET_LEN..(stretch + 2) * OFFSET_LEN,
        |offsets| {
            let offset = |nth: usize| Offset::from_le_bytes(offsets.as_chunks().0[nth]) as usize;
            offset(0)..offset(1)
        },
    )?;
    file.with_span(runs, |runs| runs::read(runs, lane % STRETCH))
}

#[inline(always)]
const fn stretches(lanes: SlotLayout) -> usize {
    lanes.slots().div_ceil(STRETCH)
}
