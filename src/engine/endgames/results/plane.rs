//! A half-slice's answers. Each own placement has a row, with a bit set for each enemy placement that it
//! succeeds against. The largest planes take gigabytes, so all but those in use wait on disk.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use tempfile::SpooledTempFile;

use super::lanes::{BitWord, WORD};
use super::placement::SlotLayout;

/// So many rows are read, written or packed at once.
pub const BATCH: usize = 2048;
const MOST_BANDS: usize = 8;
/// A smaller plane stays in memory, which spares the system's count of open files. Tests use the disk sooner.
const LEAST_ON_DISK: usize = if cfg!(test) { 1 << 16 } else { 8 << 20 };

/// For each slot, and for the end, how many of the rows before it are kept.
#[derive(Clone)]
pub struct KeptRows(Arc<[u32]>);

impl KeptRows {
    pub fn new(is_kept: impl Iterator<Item = bool>) -> Self {
        let counts = is_kept.scan(0, |count, is_kept| {
            *count += u32::from(is_kept);
            Some(*count)
        });
        Self(std::iter::once(0).chain(counts).collect())
    }

    pub fn all(slots: usize) -> Self {
        Self::new(std::iter::repeat_n(true, slots))
    }

    #[inline(always)]
    fn place(&self, slot: usize) -> usize {
        self.0[slot] as usize
    }

    fn count(&self) -> usize {
        self.place(self.0.len() - 1)
    }
}

/// Some of a plane's rows, and the same stretch of each.
pub struct Plane {
    pub words: Vec<BitWord>,
    rows: KeptRows,
    columns: Range<usize>,
}

impl Plane {
    pub fn empty(rows: KeptRows, columns: Range<usize>) -> Self {
        Self {
            words: vec![0; rows.count() * columns.len()],
            rows,
            columns,
        }
    }

    #[inline(always)]
    fn start(&self, slot: usize, word: usize) -> usize {
        self.rows.place(slot) * self.columns.len() + word - self.columns.start
    }

    /// Some words of a row that it holds.
    #[inline(always)]
    pub fn span(&self, slot: usize, words: &Range<usize>) -> &[BitWord] {
        &self.words[self.start(slot, words.start)..][..words.len()]
    }

    pub fn span_mut(&mut self, slot: usize, words: &Range<usize>) -> &mut [BitWord] {
        let start = self.start(slot, words.start);
        &mut self.words[start..][..words.len()]
    }

    #[inline(always)]
    pub fn row(&self, slot: usize) -> &[BitWord] {
        self.span(slot, &self.columns)
    }
}

/// The enemy's chunks, in runs whose columns are solved together.
pub fn bands(enemy: SlotLayout) -> Vec<Range<usize>> {
    let length = enemy.chunks.div_ceil(MOST_BANDS);
    let starts = (0..enemy.chunks).step_by(length);
    starts
        .map(|start| start..enemy.chunks.min(start + length))
        .collect()
}

/// A plane in a file that has no name, and so is gone however the program ends. It lies band after band.
pub struct StoredPlane {
    file: SpooledTempFile,
    rows: KeptRows,
    bands: Vec<Range<usize>>,
    width: usize,
}

impl StoredPlane {
    pub fn new(folder: &Path, rows: KeptRows, enemy: SlotLayout) -> io::Result<Self> {
        let word = |chunk| chunk * enemy.chunk_slots / WORD;
        let width = word(enemy.chunks);
        let mut file = tempfile::spooled_tempfile_in(LEAST_ON_DISK, folder);
        file.set_len((rows.count() * width * size_of::<BitWord>()) as u64)?;
        Ok(Self {
            file,
            rows,
            bands: bands(enemy)
                .iter()
                .map(|band| word(band.start)..word(band.end))
                .collect(),
            width,
        })
    }

    fn seek(&mut self, band: &Range<usize>, place: usize) -> io::Result<&mut SpooledTempFile> {
        let word = band.start * self.rows.count() + place * band.len();
        self.file
            .seek(SeekFrom::Start((word * size_of::<BitWord>()) as u64))?;
        Ok(&mut self.file)
    }

    /// Takes whole rows, of the slots from `first` on, and writes those that it keeps.
    pub fn write_rows(&mut self, first: usize, rows: &[BitWord]) -> io::Result<()> {
        let mut words = Vec::new();
        for band in self.bands.clone() {
            words.clear();
            for (slot, row) in (first..).zip(rows.chunks(self.width)) {
                if self.rows.place(slot) < self.rows.place(slot + 1) {
                    words.extend_from_slice(&row[band.clone()]);
                }
            }
            self.seek(&band, self.rows.place(first))?
                .write_all(bytemuck::cast_slice(&words))?;
        }
        Ok(())
    }

    /// Fills `rows` with whole rows, from the `first` of those that it keeps.
    pub fn read_rows(&mut self, first: usize, rows: &mut [BitWord]) -> io::Result<()> {
        let mut words = Vec::new();
        for band in self.bands.clone() {
            words.resize(rows.len() / self.width * band.len(), 0);
            self.seek(&band, first)?
                .read_exact(bytemuck::cast_slice_mut(&mut words))?;
            for (row, words) in rows.chunks_mut(self.width).zip(words.chunks(band.len())) {
                row[band.clone()].copy_from_slice(words);
            }
        }
        Ok(())
    }

    pub fn read(&mut self) -> io::Result<Plane> {
        let mut plane = Plane::empty(self.rows.clone(), 0..self.width);
        for (batch, rows) in plane.words.chunks_mut(BATCH * self.width).enumerate() {
            self.read_rows(batch * BATCH, rows)?;
        }
        Ok(plane)
    }

    pub fn read_band(&mut self, nth: usize) -> io::Result<Plane> {
        let mut plane = Plane::empty(self.rows.clone(), self.bands[nth].clone());
        self.seek(&plane.columns, 0)?
            .read_exact(bytemuck::cast_slice_mut(&mut plane.words))?;
        Ok(plane)
    }

    pub fn write_band(&mut self, plane: &Plane) -> io::Result<()> {
        self.seek(&plane.columns, 0)?
            .write_all(bytemuck::cast_slice(&plane.words))
    }
}
