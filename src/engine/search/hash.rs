//! The table of boards already searched. An entry is one atomic word, so threads share it freely.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::{Score, Searchable};
use crate::game::mix;

/// A board's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u64);

impl Key {
    #[inline(always)]
    pub fn of(board: &impl Searchable, salt: u64) -> Self {
        Self(board.salted_key(salt))
    }

    #[inline(always)]
    pub fn mixed_with(self, salt: u64) -> Self {
        Self(mix(self.0, salt))
    }
}

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HashEntry {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    /// The static evaluation, where there was one.
    pub estimate: Option<Score>,
    /// The best move's place among the generated moves.
    pub best: Option<usize>,
}

// From the low bits up: score 16, estimate 12, depth 7, best 5, bound 2, age 3, check 19.
const NO_ESTIMATE: i32 = -2048;
const NO_MOVE: usize = 31;
const DEPTH_SHIFT: u32 = 28;
const AGE_SHIFT: u32 = 42;
const CHECK_SHIFT: u32 = 45;

impl HashEntry {
    /// Whether the score settles a search of this window.
    #[inline(always)]
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
            Bound::Exact => true,
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.score.0 as u16)
            | (self.estimate.map_or(NO_ESTIMATE, |score| score.0) as u64 & 0xfff) << 16
            | (self.depth.clamp(0, 127) as u64) << DEPTH_SHIFT
            | (self.best.map_or(NO_MOVE, |best| best.min(NO_MOVE)) as u64) << 35
            | (self.bound as u64) << 40
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        let estimate = (word as i32) << 4 >> 20;
        let best = (word >> 35) as usize & 31;
        Self {
            score: Score((word as i16).into()),
            bound: [Bound::Exact, Bound::AtLeast, Bound::AtMost, Bound::Exact]
                [(word >> 40) as usize & 3],
            depth: (word >> DEPTH_SHIFT) as i32 & 127,
            estimate: (estimate != NO_ESTIMATE).then_some(Score(estimate)),
            best: (best != NO_MOVE).then_some(best),
        }
    }
}

type Bucket = [AtomicU64; 4];

/// The table starts on a boundary of so many bytes, so that the system can give it large pages.
const LARGE_PAGE: usize = 2 << 20;

pub struct HashTable {
    /// From the system as it is, which zeroes a page only when it is first used.
    memory: Box<[AtomicU64]>,
    start: usize,
    buckets: usize,
    age: u64,
    is_used: bool,
}

impl HashTable {
    /// A table of `bytes`, or a smaller one if the system refuses so many.
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).clamp(1, u32::MAX as usize);
        let alignment = if bytes < LARGE_PAGE {
            size_of::<Bucket>()
        } else {
            LARGE_PAGE
        };
        let words = (buckets * size_of::<Bucket>() + alignment) / size_of::<AtomicU64>();
        let Ok(memory) = bytemuck::try_zeroed_slice_box::<AtomicU64>(words) else {
            return Self::new(bytes / 2);
        };
        let start = memory.as_ptr().align_offset(alignment);
        if alignment == LARGE_PAGE {
            ask_for_large_pages(&memory[start..]);
        }
        Self {
            memory,
            start,
            buckets,
            age: 0,
            is_used: false,
        }
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.memory[self.start..][..4 * self.buckets].fill_with(AtomicU64::default);
        }
        self.age = 0;
    }

    /// Marks what is stored as older than what comes next.
    pub const fn start_search(&mut self) {
        self.age = (self.age + 1) % 8;
        self.is_used = true;
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        let index = (u64::from(key.0 as u32) * self.buckets as u64) >> 32;
        &self.memory[self.start..].as_chunks().0[index as usize]
    }

    /// Starts to fetch a key's entries from memory.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn prefetch(&self, key: Key) {
        let bucket = std::ptr::from_ref(self.bucket(key));
        // SAFETY: every x86-64 CPU has this instruction, and it changes nothing but the cache.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(bucket.cast());
        }
        // SAFETY: every 64-bit ARM CPU has this instruction, and it changes nothing but the cache.
        #[cfg(target_arch = "aarch64")]
        unsafe {
            std::arch::asm!("prfm pldl1keep, [{}]", in(reg) bucket.addr(), options(nomem, nostack, preserves_flags));
        }
        let _ = bucket;
    }

    /// The entry of a board that is `ply` plies from the root.
    #[inline(always)]
    pub fn get(&self, key: Key, ply: usize) -> Option<HashEntry> {
        let mut found = 0;
        for slot in self.bucket(key) {
            let word = slot.load(Relaxed);
            found = if (word ^ key.0) >> CHECK_SHIFT == 0 {
                word
            } else {
                found
            };
        }
        (found != 0).then(|| {
            let entry = HashEntry::unpack(found);
            HashEntry {
                score: entry.score.delayed(ply as i32),
                ..entry
            }
        })
    }

    /// Stores an entry over the same board's, or else over the shallowest and oldest.
    #[inline(always)]
    pub fn put(&self, key: Key, ply: usize, entry: HashEntry) {
        let slots = self.bucket(key);
        let mut cheapest = u64::MAX;
        for (index, slot) in (0..).zip(slots) {
            let word = slot.load(Relaxed);
            let staleness = self.age.wrapping_sub(word >> AGE_SHIFT) % 8;
            let worth = 64 + (word >> DEPTH_SHIFT & 127) - 4 * staleness;
            let worth = if word == 0 { 1 } else { worth };
            let worth = if (word ^ key.0) >> CHECK_SHIFT == 0 {
                0
            } else {
                worth
            };
            cheapest = cheapest.min(worth << 2 | index);
        }
        let entry = HashEntry {
            score: entry.score.delayed(-(ply as i32)),
            ..entry
        };
        let word = entry.pack() | self.age << AGE_SHIFT | key.0 >> CHECK_SHIFT << CHECK_SHIFT;
        slots[cheapest as usize % 4].store(word, Relaxed);
    }
}

/// With small pages, a short search spends most of its time on page faults.
#[allow(unsafe_code)]
fn ask_for_large_pages(memory: &[AtomicU64]) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is ours, and this advice changes none of its contents.
    unsafe {
        let start = memory.as_ptr().cast_mut().cast();
        let advice = rustix::mm::Advice::LinuxHugepage;
        rustix::mm::madvise(start, size_of_val(memory) / LARGE_PAGE * LARGE_PAGE, advice).ok();
    }
    let _ = memory;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_comes_back_whole_with_its_win_counted_from_the_new_root() {
        let table = HashTable::new(1024);
        let key = Key(0xdead_beef_1234_5678);
        let entry = HashEntry {
            score: Score::loss_in(9),
            bound: Bound::AtMost,
            depth: 100,
            estimate: Some(-Score::MAX_ESTIMATE),
            best: Some(30),
        };
        table.put(key, 4, entry);
        assert_eq!(
            table.get(key, 2),
            Some(HashEntry {
                score: Score::loss_in(7),
                ..entry
            })
        );
        assert_eq!(table.get(Key(key.0 ^ 1 << 60), 2), None);
    }
}
