//! A table on disk: a header, one byte for each entry, then a CRC-32 for each page of entries.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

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

/// A table's file. No entry is given out before its page has passed its checksum. It is read and
/// not mapped, since a mapped file that is cut short kills the program.
pub struct TableFile {
    file: Mutex<File>,
    header: Header,
    len: usize,
    pages: Vec<OnceLock<Box<[u8]>>>,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            io::ErrorKind::UnexpectedEof => Self::WrongLength,
            _ => Self::Unreadable(error),
        }
    }
}

impl TableFile {
    pub fn open(path: &Path, rules: Rules, leader: Material) -> Result<Self, Fault> {
        let (file, header, mut start) = (File::open(path)?, header(rules, leader), Vec::new());
        (&file).take(HEADER_LEN as u64).read_to_end(&mut start)?;
        let len = Half::of(leader).table_len();
        if !MAGIC.starts_with(&start[..start.len().min(MAGIC.len())]) {
            Err(Fault::Foreign)
        } else if start.len() == HEADER_LEN && start != header {
            Err(Fault::Mismatched)
        } else if file.metadata()?.len() != file_len(leader) {
            Err(Fault::WrongLength)
        } else {
            let pages = vec![OnceLock::new(); len.div_ceil(PAGE_LEN)];
            Ok(Self {
                file: Mutex::new(file),
                header,
                len,
                pages,
            })
        }
    }

    /// One entry. Its page stays in memory from then on.
    #[inline(always)]
    pub fn entry(&self, index: usize) -> Result<u8, Fault> {
        let (number, page) = (index / PAGE_LEN, &self.pages[index / PAGE_LEN]);
        let entries = if let Some(entries) = page.get() {
            entries
        } else {
            let entries = self.read(number..number + 1)?;
            page.get_or_init(|| entries.into())
        };
        Ok(entries[index % PAGE_LEN])
    }

    pub fn entries(&self) -> Result<Vec<u8>, Fault> {
        self.read(0..self.pages.len())
    }

    fn read(&self, pages: Range<usize>) -> Result<Vec<u8>, Fault> {
        let start = pages.start * PAGE_LEN;
        let (mut entries, mut checksums) = (
            vec![0; self.len.min(pages.end * PAGE_LEN) - start],
            vec![0; 4 * pages.len()],
        );
        for (offset, bytes) in [
            (start, &mut entries),
            (self.len + 4 * pages.start, &mut checksums),
        ] {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start((HEADER_LEN + offset) as u64))?;
            file.read_exact(bytes)?;
        }
        let found = pages
            .zip(entries.chunks(PAGE_LEN))
            .flat_map(|(page, entries)| checksum(&self.header, page, entries));
        if found.eq(checksums) {
            Ok(entries)
        } else {
            Err(Fault::Damaged)
        }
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
