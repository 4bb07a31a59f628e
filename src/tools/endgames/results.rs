//! Building and checking the result tables, of seven and eight pieces.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, bail};
use indicatif::HumanBytes;

use crate::console;
use crate::engine::endgames::{MAX_PIECES, Slice, TableError, Tables};
use crate::game::Spelling as _;

/// The random boards of each table that `verify` checks.
const SAMPLE: u64 = 5000;
const MEBIBYTE: u64 = 1 << 20;

const ONLY_STANDARD: &str = "tables of more than 6 pieces are only for standard rules";

/// Those that no table of distances covers.
pub fn slices(tables: &Tables, pieces: u8) -> anyhow::Result<Vec<Slice>> {
    let mut slices = Slice::up_to(pieces);
    slices.retain(|slice| slice.material().pieces() > MAX_PIECES);
    if !slices.is_empty() {
        tables.results().context(ONLY_STANDARD)?;
    }
    Ok(slices)
}

pub fn are_on_disk(tables: &Tables, slices: &[Slice]) -> bool {
    let is_on_disk = |&slice| tables.results().is_some_and(|all| all.is_on_disk(slice));
    slices.iter().all(is_on_disk)
}

/// In bytes, as measured: how well a table packs is not known until it is built.
pub struct Cost {
    pieces: u8,
    pub disk: u64,
    pub temporary_disk: u64,
    pub memory: u64,
}

impl Cost {
    /// That of building those of some slices that are missing, if any is.
    pub fn of(tables: &Tables, slices: &[Slice]) -> Option<Self> {
        let missing = slices
            .iter()
            .filter(|&&slice| !are_on_disk(tables, &[slice]));
        let pieces = missing
            .clone()
            .map(|slice| slice.material().pieces())
            .max()?;
        let [disk, temporary_disk, memory] = if pieces == MAX_PIECES + 1 {
            [550, 700, 700]
        } else {
            [7120, 9500, 5400]
        }
        .map(|size| size * MEBIBYTE);
        let share = missing.map(|slice| slice.size()).sum::<u64>() as f64
            / slices.iter().map(|slice| slice.size()).sum::<u64>() as f64;
        Some(Self {
            pieces,
            disk: (disk as f64 * share) as u64,
            temporary_disk,
            memory,
        })
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "The results of {} pieces need {} more, and {} of memory and {} of temporary files while they are built.",
            self.pieces,
            HumanBytes(self.disk),
            HumanBytes(self.memory),
            HumanBytes(self.temporary_disk)
        )
    }
}

pub fn build(tables: &Tables, slices: &[Slice]) -> anyhow::Result<()> {
    let results = tables.results().context(ONLY_STANDARD)?;
    let bar = console::progress_bar("Building", Some(1));
    results.build(
        slices,
        &|warning| bar.suspend(|| console::warn([warning])),
        &|done, all| {
            bar.set_length(all);
            bar.inc(done);
        },
    )?;
    Ok(())
}

pub fn verify(tables: &mut Tables, slices: &[Slice]) -> anyhow::Result<()> {
    let bar = console::progress_bar("Verifying", Some(2 * slices.len() as u64));
    // A sample leads into other tables, so all are known to be whole first.
    for &slice in slices {
        let results = tables.results().context(ONLY_STANDARD)?;
        if let Err(error) = results.check(slice) {
            bail!(tables.with_remedy(&error, slice.material()));
        }
        bar.inc(1);
    }
    for material in slices.iter().map(|slice| slice.material()) {
        if let Some(board) = tables.verify_sample(material, SAMPLE) {
            bail!(TableError::Wrong(material, board.fen()));
        }
        tables.release();
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(writeln!(
        io::stdout(),
        "All {} tables of results pass their checksums, and {SAMPLE} random boards of each agree with their successors.",
        slices.len()
    )?)
}
