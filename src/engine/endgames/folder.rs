//! A folder's tables of every rule set, as all the searches of one program share them.
//!
//! The small tables are built on a thread of their own, from a few captures before a search needs them.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::board::TableBoard;
use super::builder::Builder;
use super::material::Material;
use super::pages::PageCache;
use super::tables::{AUTOMATIC_PIECES, Tables};
use crate::game::Rules;

/// With so many pieces or fewer, a search waits for the tables, and with so many they are begun.
const NEAR_PIECES: u8 = 9;
const EARLY_PIECES: u8 = 13;
/// A shorter wait is not shown.
const UNNOTICED: Duration = Duration::from_millis(500);
/// Long enough to read the small tables, if they are on disk.
const MOMENT: Duration = Duration::from_millis(50);
const POLL: Duration = Duration::from_millis(2);

/// How long a search may wait for tables to be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    Unlimited,
    /// For those that are quick to build, and otherwise this long.
    Brief(Duration),
    /// On a clock: this long at most on a board that they would hold, and a moment on any other.
    Within(Duration),
}

/// Hears what percentage is built while a search waits, and nothing once the wait is over.
type Listener = Box<dyn Fn(Option<u8>) + Send>;

#[derive(Clone)]
pub struct TableFolder(Arc<Shared>);

struct Shared {
    path: PathBuf,
    pages: Arc<PageCache>,
    by_rules: [OnceLock<Arc<Builder>>; Rules::ALL.len()],
    listener: Mutex<Option<Listener>>,
}

impl fmt::Debug for TableFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.path.fmt(f)
    }
}

impl TableFolder {
    pub fn new(path: PathBuf, cache_megabytes: u32) -> Self {
        Self(Arc::new(Shared {
            path,
            pages: PageCache::new(cache_megabytes),
            by_rules: Default::default(),
            listener: Mutex::new(None),
        }))
    }

    pub fn on_wait(&self, listener: impl Fn(Option<u8>) + Send + 'static) {
        *self.0.listener.lock() = Some(Box::new(listener));
    }

    /// The tables for a search of a board, unless it is to do without. Given patience, that depends only on
    /// the board, so that a seeded game is the same whatever was built before.
    pub fn for_search(
        &self,
        board: &impl TableBoard,
        patience: Patience,
        stop: &AtomicBool,
    ) -> Option<&Tables> {
        let rules = board.variant().rules;
        let material = Material::of(&board.pieces());
        let is_near = material.pieces() <= NEAR_PIECES;
        if !is_near && !rules.has_large_tables() {
            self.begin_early(board);
            return None;
        }
        let builder = self.builder(rules);
        let missing = builder.missing(material);
        let longest = match patience {
            Patience::Within(time) if material.pieces() <= AUTOMATIC_PIECES => time,
            Patience::Within(time) => time.min(MOMENT),
            _ if !is_near => {
                self.begin_early(board);
                return Some(&builder.tables);
            }
            Patience::Brief(time) if !builder.is_quick(&missing) => time,
            Patience::Brief(_) | Patience::Unlimited => Duration::MAX,
        };
        let is_ready = self.wait(builder, missing, longest, stop);
        if !is_ready && matches!(patience, Patience::Brief(time) if !time.is_zero()) {
            builder
                .tables
                .warn("the endgame tables were not built in time for this analysis".to_owned());
        }
        is_ready.then_some(&builder.tables)
    }

    /// Begins to build what a board can lead to, if it is only a few captures from needing that.
    pub fn begin_early(&self, board: &impl TableBoard) {
        let material = Material::of(&board.pieces());
        if material.pieces() <= EARLY_PIECES {
            let builder = self.builder(board.variant().rules);
            builder.begin(&builder.missing(material));
        }
    }

    /// Builds what the first search of a timed game may probe.
    pub fn prepare_for_game(&self, rules: Rules) {
        if rules.has_large_tables() {
            let builder = self.builder(rules);
            let missing = builder.missing(Material::PLENTY);
            self.wait(builder, missing, Duration::MAX, &AtomicBool::new(false));
        }
    }

    /// The warnings since the last call. Each is given once.
    pub fn take_warnings(&self) -> Vec<String> {
        let open = self.0.by_rules.iter().filter_map(OnceLock::get);
        open.flat_map(|builder| builder.tables.take_warnings())
            .collect()
    }

    fn builder(&self, rules: Rules) -> &Arc<Builder> {
        self.0.by_rules[rules as usize].get_or_init(|| {
            Arc::new(Builder::new(Tables::with_cache(
                rules,
                &self.0.path,
                Arc::clone(&self.0.pages),
            )))
        })
    }

    /// Has some tables built, and tells whether they are.
    fn wait(
        &self,
        builder: &Arc<Builder>,
        mut missing: Vec<Material>,
        longest: Duration,
        stop: &AtomicBool,
    ) -> bool {
        let started = Instant::now();
        let solved_before = builder.solved();
        let all = builder.bytes(&missing);
        let mut shown = None;
        let mut show = |percent| {
            if std::mem::replace(&mut shown, percent) != percent {
                self.0
                    .listener
                    .lock()
                    .iter()
                    .for_each(|listener| listener(percent));
            }
        };
        builder.begin(&missing);
        while !missing.is_empty() && started.elapsed() < longest && !stop.load(Relaxed) {
            thread::sleep(POLL);
            let has_ended = builder.is_idle();
            missing.retain(|&leader| !builder.tables.is_in_memory(leader));
            if has_ended {
                break;
            } else if started.elapsed() > UNNOTICED {
                let solved = builder.solved() - solved_before;
                show(Some((100 * solved / all).min(99) as u8));
            }
        }
        show(None);
        missing.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draughts::DraughtsBoard;

    fn built(folder: &std::path::Path) -> Vec<String> {
        let files = std::fs::read_dir(folder).unwrap();
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut tables: Vec<_> = names.filter(|name| name != "lock").collect();
        tables.sort();
        tables
    }

    #[test]
    fn a_hurried_search_goes_without_tables_and_a_patient_one_waits_for_just_those_it_needs() {
        let path = tempfile::tempdir().unwrap();
        let folder = TableFolder::new(path.path().to_owned(), 1);
        let never = &AtomicBool::new(false);
        let start = DraughtsBoard::start(Rules::International);
        assert!(
            folder
                .for_search(&start, Patience::Unlimited, never)
                .is_none()
        );
        assert!(built(path.path()).is_empty());

        let (board, _) = DraughtsBoard::from_fen("W:WK47,K48:BK3", Rules::International).unwrap();
        let hurried = Patience::Within(Duration::ZERO);
        assert!(folder.for_search(&board, hurried, never).is_none());
        assert!(
            folder
                .for_search(&board, Patience::Unlimited, never)
                .is_some()
        );
        assert!(folder.for_search(&board, hurried, never).is_some());
        assert_eq!(
            built(path.path()),
            [
                "international-0m1k-0m1k.table",
                "international-0m2k-0m1k.table"
            ]
        );
    }
}
