//! The pages of large tables that are kept in memory, up to a limit.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use quick_cache::sync::Cache;

pub const PAGE_LEN: usize = 4096;
/// What the cache and the allocator add to each page.
const OVERHEAD: usize = 160;

pub type Page = Arc<[u8]>;

/// One opening of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileId(u32);

pub struct PageCache {
    capacity: usize,
    /// Made on first need, since most runs never read a large table.
    pages: OnceLock<Cache<(FileId, u32), Page>>,
    files: AtomicU32,
}

impl PageCache {
    pub const DEFAULT_MEGABYTES: u32 = 512;

    pub fn new(megabytes: u32) -> Arc<Self> {
        Arc::new(Self {
            capacity: (megabytes as usize).saturating_mul(1 << 20) / (PAGE_LEN + OVERHEAD),
            pages: OnceLock::new(),
            files: AtomicU32::new(0),
        })
    }

    pub fn new_file(&self) -> FileId {
        FileId(self.files.fetch_add(1, Relaxed))
    }

    #[inline(always)]
    pub fn get_or_read<E>(
        &self,
        file: FileId,
        number: usize,
        read: impl FnOnce() -> Result<Page, E>,
    ) -> Result<Page, E> {
        let pages = self.pages.get_or_init(|| Cache::new(self.capacity));
        let key = (file, number as u32);
        if let Some(page) = pages.get(&key) {
            return Ok(page);
        }
        read().inspect(|page| pages.insert(key, Arc::clone(page)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_pages_stay_in_memory_than_fit() {
        let cache = PageCache::new(2);
        let file = cache.new_file();
        let read =
            |number| cache.get_or_read(file, number, || Ok::<_, ()>(Page::from([0; PAGE_LEN])));
        let pages: Vec<_> = (0..5000)
            .map(|number| Arc::downgrade(&read(number).unwrap()))
            .collect();
        let kept = pages.iter().filter_map(std::sync::Weak::upgrade).count();
        assert!((1 << 20..=2 << 20).contains(&(kept * PAGE_LEN)), "{kept}");
    }
}
