//! A table on disk: a header, one byte for each entry, then a CRC-32 for each page of entries.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memmap2::Mmap;

use super::Material;
use super::index::Half;
use crate::disk;
use crate::game::Rules;

const MAGIC: &[u8; 16] = b"checkers endgame";
const FORMAT_VERSION: u32 = 1;
const HEADER_LEN: usize = 32;
const PAGE_LEN: usize = 4096;

type Header = [u8; HEADER_LEN];

/// What is wrong with a file that ought to be a table.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("does not exist")]
    Missing,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is not an endgame table")]
    Foreign,
    #[error("is for another format version, rule set or material")]
    Mismatched,
    #[error("is cut off, or too long")]
    WrongLength,
    #[error("is damaged")]
    Damaged,
}

/// A table's entries. No entry of a file is given out before its page has passed its checksum.
pub enum EndgameTable {
    /// Just solved, and not saved.
    InMemory(Vec<u8>),
    Mapped {
        map: Mmap,
        len: usize,
        sound_pages: Vec<AtomicBool>,
    },
}

impl EndgameTable {
    #[allow(unsafe_code)]
    pub fn open(path: &Path, rules: Rules, leader: Material) -> Result<Self, Fault> {
        let file = File::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Fault::Missing,
            _ => Fault::Unreadable(error),
        })?;
        // SAFETY: tables are never changed in place; a new file is renamed over the old one.
        let map = unsafe { Mmap::map(&file) }.map_err(Fault::Unreadable)?;
        let len = Half::of(leader).table_len();
        if !MAGIC.starts_with(&map[..map.len().min(MAGIC.len())]) {
            Err(Fault::Foreign)
        } else if map.len() >= HEADER_LEN && !map.starts_with(&header(rules, leader)) {
            Err(Fault::Mismatched)
        } else if map.len() as u64 != file_len(leader) {
            Err(Fault::WrongLength)
        } else {
            let sound_pages = (0..len.div_ceil(PAGE_LEN))
                .map(|_| AtomicBool::new(false))
                .collect();
            Ok(Self::Mapped {
                map,
                len,
                sound_pages,
            })
        }
    }

    #[inline(always)]
    pub fn entry(&self, index: usize) -> Result<u8, Fault> {
        self.check_page(index / PAGE_LEN)?;
        Ok(self.unchecked()[index])
    }

    /// All entries, once all have been checked.
    pub fn entries(&self) -> Result<&[u8], Fault> {
        (0..self.unchecked().len().div_ceil(PAGE_LEN))
            .try_for_each(|page| self.check_page(page))?;
        Ok(self.unchecked())
    }

    #[inline(always)]
    fn unchecked(&self) -> &[u8] {
        match self {
            Self::InMemory(entries) => entries,
            Self::Mapped { map, len, .. } => &map[HEADER_LEN..][..*len],
        }
    }

    #[inline(always)]
    fn check_page(&self, page: usize) -> Result<(), Fault> {
        if let Self::Mapped {
            map,
            len,
            sound_pages,
        } = self
            && !sound_pages[page].load(Relaxed)
        {
            let entries = &self.unchecked()[page * PAGE_LEN..(*len).min((page + 1) * PAGE_LEN)];
            if checksum(&map[..HEADER_LEN], page, entries)
                != map[HEADER_LEN + len + 4 * page..][..4]
            {
                return Err(Fault::Damaged);
            }
            sound_pages[page].store(true, Relaxed);
        }
        Ok(())
    }
}

/// Writes a table. It appears only once it is whole.
pub fn write(path: &Path, rules: Rules, leader: Material, entries: &[u8]) -> io::Result<()> {
    let header = header(rules, leader);
    let checksums: Vec<u8> = entries
        .chunks(PAGE_LEN)
        .enumerate()
        .flat_map(|(page, entries)| checksum(&header, page, entries))
        .collect();
    let mut file = disk::replacement(path)?;
    for part in [&header, entries, &checksums] {
        file.write_all(part)?;
    }
    file.commit()
}

/// The size of a table's file, in bytes.
pub fn file_len(leader: Material) -> u64 {
    let entries = Half::of(leader).table_len();
    (HEADER_LEN + entries + 4 * entries.div_ceil(PAGE_LEN)) as u64
}

fn header(rules: Rules, Material { own, enemy }: Material) -> Header {
    let mut header = [0; HEADER_LEN];
    header[..16].copy_from_slice(MAGIC);
    header[16..20].copy_from_slice(&FORMAT_VERSION.to_le_bytes());
    header[20..24].copy_from_slice(&[own.men, own.kings, enemy.men, enemy.kings]);
    header[24..][..rules.name().len()].copy_from_slice(rules.name().as_bytes());
    header
}

/// Covers the header and the page's number too, so that a page from elsewhere never passes.
fn checksum(header: &[u8], page: usize, entries: &[u8]) -> [u8; 4] {
    let mut crc = crc32fast::Hasher::new();
    crc.update(header);
    crc.update(&(page as u64).to_le_bytes());
    crc.update(entries);
    crc.finalize().to_le_bytes()
}
