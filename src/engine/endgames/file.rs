//! A table on disk: a header, one byte for each entry, then a CRC-32 for each page of entries.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use positioned_io::{RandomAccessFile, ReadAt};

use super::error::TableFault;
use super::index::Half;
use super::material::Material;
use super::pages::{FileId, PAGE_LEN, Page, PageCache};
use crate::disk;
use crate::game::Rules;

const MAGIC_LEN: usize = 16;
const FORMAT_VERSION: u32 = 1;
const HEADER_LEN: usize = 32;
/// The checksums of so many pages are read together, so that a page costs one read.
const PAGE_GROUP_PAGES: usize = 256;

/// Held while a table is being written.
static WRITING: Mutex<()> = Mutex::new(());

type Header = [u8; HEADER_LEN];
type Checksum = [u8; 4];

#[derive(Clone, Copy)]
pub enum TableKind {
    /// An entry for each board.
    Distances,
    /// Packed, so that only the file tells how many entries it has.
    Results,
}

/// A table's file. No entry is given out before its page has passed its checksum. It is read and
/// not mapped, since a mapped file that is cut short kills the program.
pub struct TableFile {
    file: RandomAccessFile,
    header: Header,
    len: usize,
    checksums: Vec<OnceLock<Vec<Checksum>>>,
    cache: Arc<PageCache>,
    id: FileId,
}

impl TableFile {
    pub fn open(
        path: &Path,
        kind: TableKind,
        rules: Rules,
        leader: Material,
        cache: &Arc<PageCache>,
    ) -> Result<Self, TableFault> {
        let file = File::open(path)?;
        let header = header(kind, rules, leader);
        let mut start = Vec::new();
        (&file).take(HEADER_LEN as u64).read_to_end(&mut start)?;
        let size = file.metadata()?.len();
        let len = match kind {
            TableKind::Distances => Half::of(leader, rules).table_len(),
            TableKind::Results => {
                let body = (size as usize).saturating_sub(HEADER_LEN);
                body.saturating_sub(4 * body.div_ceil(PAGE_LEN + 4)).max(1)
            }
        };
        if !header.starts_with(&start[..start.len().min(MAGIC_LEN)]) {
            Err(TableFault::Foreign)
        } else if start.len() == HEADER_LEN && start != header {
            Err(TableFault::Mismatched)
        } else if size != size_with(len) {
            Err(TableFault::WrongLength)
        } else {
            let page_groups = 0..len.div_ceil(PAGE_GROUP_PAGES * PAGE_LEN);
            Ok(Self {
                file: RandomAccessFile::try_new(file)?,
                header,
                len,
                checksums: page_groups.map(|_| OnceLock::new()).collect(),
                cache: Arc::clone(cache),
                id: cache.new_file(),
            })
        }
    }

    #[inline(always)]
    pub fn entry(&self, index: usize) -> Result<u8, TableFault> {
        Ok(self.page(index / PAGE_LEN)?[index % PAGE_LEN])
    }

    /// What `look` makes of a few entries in a row.
    #[inline(always)]
    pub fn with_span<T>(
        &self,
        Range { start, end }: Range<usize>,
        look: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, TableFault> {
        if end > self.len {
            return Err(TableFault::WrongLength);
        } else if start >= end {
            return Ok(look(&[]));
        }
        let first = self.page(start / PAGE_LEN)?;
        let rest = &first[start % PAGE_LEN..];
        if let Some(entries) = rest.get(..end - start) {
            return Ok(look(entries));
        }
        let mut entries = rest.to_vec();
        for number in start / PAGE_LEN + 1..end.div_ceil(PAGE_LEN) {
            entries.extend_from_slice(&self.page(number)?);
        }
        Ok(look(&entries[..end - start]))
    }

    #[inline(always)]
    fn page(&self, number: usize) -> Result<Page, TableFault> {
        self.cache
            .get_or_read(self.id, number, || self.read_page(number))
    }

    #[cold]
    fn read_page(&self, number: usize) -> Result<Page, TableFault> {
        let place = number % PAGE_GROUP_PAGES;
        let first = number - place;
        let slot = &self.checksums[number / PAGE_GROUP_PAGES];
        let checksums = if let Some(checksums) = slot.get() {
            checksums
        } else {
            let read = self.checksums(first..self.page_count().min(first + PAGE_GROUP_PAGES))?;
            slot.get_or_init(|| read)
        };
        Ok(self.read(number, &checksums[place..=place])?.into())
    }

    pub fn entries(&self) -> Result<Vec<u8>, TableFault> {
        self.read(0, &self.checksums(0..self.page_count())?)
    }

    const fn page_count(&self) -> usize {
        self.len.div_ceil(PAGE_LEN)
    }

    fn checksums(&self, pages: Range<usize>) -> io::Result<Vec<Checksum>> {
        let offset = HEADER_LEN + self.len + size_of::<Checksum>() * pages.start;
        let mut checksums = vec![Checksum::default(); pages.len()];
        self.file
            .read_exact_at(offset as u64, checksums.as_flattened_mut())?;
        Ok(checksums)
    }

    /// A page for each checksum, from the page `first` on.
    fn read(&self, first: usize, checksums: &[Checksum]) -> Result<Vec<u8>, TableFault> {
        let start = first * PAGE_LEN;
        let mut entries = vec![0; (self.len - start).min(checksums.len() * PAGE_LEN)];
        self.file
            .read_exact_at((HEADER_LEN + start) as u64, &mut entries)?;
        let found = (first..)
            .zip(entries.chunks(PAGE_LEN))
            .map(|(page, entries)| checksum(&self.header, page, entries));
        if found.eq(checksums.iter().copied()) {
            Ok(entries)
        } else {
            Err(TableFault::Damaged)
        }
    }
}

/// Writes a table. It appears only once it is whole.
pub fn write(
    path: &Path,
    kind: TableKind,
    rules: Rules,
    leader: Material,
    entries: &[u8],
) -> io::Result<()> {
    let header = header(kind, rules, leader);
    let checksums: Vec<u8> = entries
        .chunks(PAGE_LEN)
        .enumerate()
        .flat_map(|(page, entries)| checksum(&header, page, entries))
        .collect();
    let _writing = WRITING.lock();
    let mut file = disk::replacement(path)?;
    for part in [&header, entries, &checksums] {
        file.write_all(part)?;
    }
    file.commit()
}

/// For a program that is about to end: lets a table that is being written be finished, and no other be
/// begun. Some systems would be left with a temporary file otherwise.
pub fn finish_writing() {
    std::mem::forget(WRITING.try_lock_for(std::time::Duration::from_secs(30)));
}

/// The size of the file of a table of distances, in bytes.
pub fn file_len(leader: Material, rules: Rules) -> u64 {
    size_with(Half::of(leader, rules).table_len())
}

const fn size_with(entries: usize) -> u64 {
    (HEADER_LEN + entries + 4 * entries.div_ceil(PAGE_LEN)) as u64
}

fn header(kind: TableKind, rules: Rules, Material { own, enemy }: Material) -> Header {
    let mut header = [0; HEADER_LEN];
    header[..MAGIC_LEN].copy_from_slice(match kind {
        TableKind::Distances => b"checkers endgame",
        TableKind::Results => b"checkers results",
    });
    header[16..20].copy_from_slice(&FORMAT_VERSION.to_le_bytes());
    header[20..24].copy_from_slice(&[own.men, own.kings, enemy.men, enemy.kings]);
    for (byte, letter) in header[24..].iter_mut().zip(rules.name().bytes()) {
        *byte = letter;
    }
    header
}

/// Covers the header and the page's number too, so that a page from elsewhere never passes.
fn checksum(header: &[u8], page: usize, entries: &[u8]) -> Checksum {
    let mut crc = crc32fast::Hasher::new();
    crc.update(header);
    crc.update(&(page as u64).to_le_bytes());
    crc.update(entries);
    crc.finalize().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_of_a_long_file_comes_back_and_damage_costs_only_its_page() {
        const PAGE_GROUP_LEN: usize = PAGE_GROUP_PAGES * PAGE_LEN;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let leader = Material::up_to(2)[0];
        let mut entries = vec![0; 2 * PAGE_GROUP_LEN + PAGE_LEN + 7];
        fastrand::Rng::with_seed(1).fill(&mut entries);
        write(&path, TableKind::Results, Rules::Standard, leader, &entries).unwrap();
        // Fewer pages fit than the file has.
        let cache = PageCache::new(1);
        let open =
            || TableFile::open(&path, TableKind::Results, Rules::Standard, leader, &cache).unwrap();

        let table = open();
        assert_eq!(table.entries().unwrap(), entries);
        for edge in (PAGE_LEN..entries.len()).step_by(PAGE_LEN) {
            let span = edge - 7..edge + 7;
            assert_eq!(
                table.with_span(span.clone(), <[u8]>::to_vec).unwrap(),
                &entries[span]
            );
        }

        let mut bytes = std::fs::read(&path).unwrap();
        bytes[HEADER_LEN + PAGE_GROUP_LEN + 5] ^= 1;
        *bytes.last_mut().unwrap() ^= 1;
        std::fs::write(&path, bytes).unwrap();
        let table = open();
        let damaged: Vec<_> = (0..table.page_count())
            .filter(|page| matches!(table.entry(page * PAGE_LEN), Err(TableFault::Damaged)))
            .collect();
        assert_eq!(damaged, [PAGE_GROUP_PAGES, 2 * PAGE_GROUP_PAGES + 1]);
    }
}
