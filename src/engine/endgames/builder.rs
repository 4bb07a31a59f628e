//! Builds a rule set's small tables on a thread of their own.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;

use parking_lot::Mutex;

use super::file::file_len;
use super::material::Material;
use super::tables::{AUTOMATIC_PIECES, Tables};

/// Tables of so many bytes take a second or two. All those of an 8 by 8 board are less.
pub const QUICK_BYTES: u64 = 8 << 20;

/// One rule set's tables, and the work on them.
pub struct Builder {
    pub tables: Tables,
    /// Nothing, unless a thread is at work.
    queue: Mutex<Option<VecDeque<Material>>>,
    /// How many entries have been solved or read.
    solved: AtomicU64,
}

impl Builder {
    pub fn new(tables: Tables) -> Self {
        Self {
            tables,
            queue: Mutex::default(),
            solved: AtomicU64::new(0),
        }
    }

    pub fn solved(&self) -> u64 {
        self.solved.load(Relaxed)
    }

    pub fn is_idle(&self) -> bool {
        self.queue.lock().is_none()
    }

    /// The small tables that some material can lead to, and that are yet to be read or built. A file
    /// that has not been read may prove faulty, and to rebuild it would hold up a search.
    pub fn missing(&self, material: Material) -> Vec<Material> {
        static LEADERS: OnceLock<Vec<Material>> = OnceLock::new();
        let leaders = LEADERS.get_or_init(|| Material::leaders(AUTOMATIC_PIECES));
        let is_missing = |&leader: &Material| {
            (material.can_become(leader) || material.can_become(leader.swapped()))
                && !self.tables.is_in_memory(leader)
        };
        leaders.iter().copied().filter(is_missing).collect()
    }

    pub fn is_quick(&self, leaders: &[Material]) -> bool {
        let mut unbuilt = leaders.to_vec();
        unbuilt.retain(|&leader| !self.tables.is_on_disk(leader));
        self.bytes(&unbuilt) <= QUICK_BYTES
    }

    pub fn bytes(&self, leaders: &[Material]) -> u64 {
        leaders
            .iter()
            .map(|&leader| file_len(leader, self.tables.rules()))
            .sum()
    }

    /// Puts some tables at the head of the queue.
    pub fn begin(self: &Arc<Self>, leaders: &[Material]) {
        if leaders.is_empty() {
            return;
        }
        let mut queue = self.queue.lock();
        let earlier = queue.take();
        let later = earlier
            .iter()
            .flatten()
            .filter(|leader| !leaders.contains(leader));
        let builder = Arc::clone(self);
        if earlier.is_some() || thread::Builder::new().spawn(move || builder.work()).is_ok() {
            *queue = Some(leaders.iter().chain(later).copied().collect());
        }
    }

    fn work(&self) {
        // The threads of the common pool may all be waiting for these tables.
        let pool = rayon::ThreadPoolBuilder::new().build();
        while let Some(leader) = self.next() {
            let solved_after = self.solved.load(Relaxed) + self.bytes(&[leader]);
            let build = || {
                let progress = |entries| _ = self.solved.fetch_add(entries, Relaxed);
                if let Err(error) = self.tables.build(leader, &progress) {
                    self.tables.warn(error.to_string());
                }
            };
            pool.as_ref()
                .map_or_else(|_| build(), |pool| pool.install(build));
            self.solved.store(solved_after, Relaxed);
        }
    }

    fn next(&self) -> Option<Material> {
        let mut queue = self.queue.lock();
        let next = queue.as_mut()?.pop_front();
        queue.take_if(|_| next.is_none());
        next
    }
}
