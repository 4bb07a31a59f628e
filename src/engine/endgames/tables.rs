//! The tables in a folder: opened when first probed, and built where they are missing.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::board::{Pieces, TableBoard, with_board_type};
use super::error::{TableError, TableFault};
use super::file::{self, TableFile, TableKind};
use super::index::Half;
use super::material::Material;
use super::pages::PageCache;
use super::results::Results;
use super::solve::{Known, solve};
use super::verdict::{Prospect, Verdict};
use crate::checkers::CheckersBoard;
use crate::disk;
use crate::game::Rules;

/// Tables of up to this many pieces are built on first need.
pub const AUTOMATIC_PIECES: u8 = 4;

#[derive(Default)]
struct TableSlot {
    /// The file as it was found, which is checked page by page as it is probed.
    found: OnceLock<Option<TableFile>>,
    /// Checked whole, or built anew.
    sound: OnceLock<Vec<u8>>,
}

/// The endgame tables of one rule set. Making this value touches no file.
pub struct Tables {
    rules: Rules,
    folder: PathBuf,
    slots: Vec<TableSlot>,
    results: Option<Results>,
    pages: Arc<PageCache>,
    most_on_disk: OnceLock<u8>,
    most_built: AtomicU8,
    /// Every warning so far, and how many of them have been handed out.
    warnings: Mutex<(Vec<String>, usize)>,
}

impl Tables {
    pub fn new(rules: Rules, folder: &Path) -> Self {
        Self::with_cache(rules, folder, PageCache::new(PageCache::DEFAULT_MEGABYTES))
    }

    pub fn with_cache(rules: Rules, folder: &Path, pages: Arc<PageCache>) -> Self {
        Self {
            rules,
            folder: folder.to_owned(),
            slots: (0..Material::SLOTS).map(|_| TableSlot::default()).collect(),
            results: Results::new(rules, folder, &pages),
            pages,
            most_on_disk: OnceLock::new(),
            most_built: AtomicU8::new(AUTOMATIC_PIECES),
            warnings: Mutex::default(),
        }
    }

    /// The same folder, as if it held no result tables.
    #[cfg(any(test, feature = "train"))]
    pub fn without_results(&self) -> Self {
        Self {
            results: None,
            ..Self::new(self.rules, &self.folder)
        }
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// No board with more pieces than this has a distance.
    pub fn most_pieces(&self) -> u8 {
        let on_disk = self.most_on_disk.get_or_init(|| {
            let mut leaders = Material::leaders(self.rules.most_table_pieces()).into_iter();
            leaders
                .rfind(|&leader| self.is_on_disk(leader))
                .map_or(0, Material::pieces)
        });
        self.most_built.load(Relaxed).max(*on_disk)
    }

    /// There are none but under standard rules.
    pub const fn results(&self) -> Option<&Results> {
        self.results.as_ref()
    }

    /// No board with more pieces than this is in a result table.
    pub fn most_result_pieces(&self) -> u8 {
        self.results().map_or(0, Results::most_pieces)
    }

    /// No board with more pieces than this is in a table of either kind.
    #[cfg(any(test, feature = "train"))]
    pub fn most_known_pieces(&self) -> u8 {
        self.most_pieces().max(self.most_result_pieces())
    }

    pub fn is_on_disk(&self, material: Material) -> bool {
        self.path(material.leader()).exists()
    }

    pub(super) fn is_in_memory(&self, leader: Material) -> bool {
        self.slots[leader.slot()].sound.get().is_some()
    }

    /// The verdict on a board, if a table has it. A large table that proves faulty is reported
    /// and passed over, since to rebuild it could hold up a move for minutes.
    #[inline(always)]
    pub fn probe(&self, board: &impl TableBoard) -> Option<Verdict> {
        let pieces = board.pieces();
        self.look_up(&pieces).unwrap_or_else(|error| {
            self.pass_over(&error, &pieces);
            None
        })
    }

    /// As [`probe`](Self::probe), but the result tables count too.
    pub fn prospect(&self, board: &CheckersBoard) -> Option<Prospect> {
        if let Some(verdict) = self.probe(board) {
            return Some(verdict.prospect());
        } else if board.occupied().len() > self.most_result_pieces().into() {
            return None;
        } else if board.must_jump() {
            return self.best_prospect(board);
        }
        self.results()?.look_up(board).unwrap_or_else(|error| {
            self.pass_over(&error, &board.pieces());
            None
        })
    }

    /// The best result that a move leads to.
    pub(super) fn best_prospect(&self, board: &CheckersBoard) -> Option<Prospect> {
        board
            .moves()
            .iter()
            .try_fold(Prospect::Loss, |best, &next| {
                Some(best.max(self.prospect(&board.after(next))?.reversed()))
            })
    }

    #[cold]
    fn pass_over(&self, error: &TableError, pieces: &Pieces) {
        self.warn(self.with_remedy(error, Material::of(pieces)));
    }

    pub fn with_remedy(&self, error: &TableError, material: Material) -> String {
        let pieces = material.pieces();
        let rules = self.rules.name();
        format!("{error}; `checkers endgames build --pieces {pieces} --rules {rules}` rebuilds it")
    }

    /// As [`probe`](Self::probe), but a faulty table of any size is rebuilt first.
    pub fn probe_rebuilding(&self, board: &impl TableBoard) -> Result<Option<Verdict>, TableError> {
        let pieces = board.pieces();
        self.look_up(&pieces).or_else(|_| {
            self.build(Material::of(&pieces), &|_| ())?;
            self.look_up(&pieces)
        })
    }

    /// A small table is read whole, which costs little.
    #[inline(always)]
    fn look_up(&self, pieces: &Pieces) -> Result<Option<Verdict>, TableError> {
        if pieces.own.is_empty() {
            return Ok(Some(Verdict::Loss(0)));
        }
        let material = Material::of(pieces);
        if pieces.enemy.is_empty() || material.pieces() > self.rules.most_table_pieces() {
            return Ok(None);
        }
        let leader = material.leader();
        let index = Half::of(material, self.rules).index(pieces);
        let entry = match self.slots[leader.slot()].sound.get() {
            Some(entries) => Some(entries[index]),
            None if material.pieces() <= AUTOMATIC_PIECES => {
                Some(self.build(leader, &|_| ())?[index])
            }
            None => self.entry_on_disk(leader, index)?,
        };
        Ok(entry.map(Verdict::from_byte))
    }

    fn entry_on_disk(&self, leader: Material, index: usize) -> Result<Option<u8>, TableError> {
        match self.slots[leader.slot()].found.get() {
            Some(Some(file)) => file
                .entry(index)
                .map(Some)
                .map_err(|fault| TableError::Unusable(self.path(leader), fault)),
            Some(None) => Ok(None),
            None => self
                .find(leader)
                .and_then(|()| self.entry_on_disk(leader, index)),
        }
    }

    /// Fills a slot with its file, or with the knowledge that it has no good one.
    fn find(&self, leader: Material) -> Result<(), TableError> {
        let (table, result) = match self.open(leader) {
            Ok(table) => (Some(table), Ok(())),
            Err(TableFault::Missing) => (None, Ok(())),
            Err(fault) => (None, Err(TableError::Unusable(self.path(leader), fault))),
        };
        self.slots[leader.slot()].found.get_or_init(|| table);
        result
    }

    /// A table's entries. If its file is missing or faulty it is built, after the tables that it
    /// leads to, and `progress` hears of each batch of entries solved.
    pub fn build(
        &self,
        material: Material,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<&[u8], TableError> {
        let leader = material.leader();
        let slot = &self.slots[leader.slot()].sound;
        if let Some(table) = slot.get() {
            return Ok(table);
        }
        let table = match self.open_checked(leader) {
            Ok(table) => table,
            Err(fault) => {
                if !matches!(fault, TableFault::Missing) {
                    self.warn(format!(
                        "{}; rebuilding it",
                        TableError::Unusable(self.path(leader), fault)
                    ));
                }
                self.solve_and_save(leader, progress)?
            }
        };
        self.most_built.fetch_max(leader.pieces(), Relaxed);
        Ok(slot.get_or_init(|| table))
    }

    /// Frees the large tables that have been read whole, so that a long task needs only a few at once.
    pub fn release(&mut self) {
        for material in Material::leaders(self.rules.most_table_pieces()) {
            if material.pieces() > AUTOMATIC_PIECES {
                self.slots[material.slot()].sound.take();
            }
        }
    }

    /// The tables that one move can lead to from the table of `material`.
    pub(super) fn successors(
        &self,
        material: Material,
    ) -> Result<Vec<(Material, &[u8])>, TableError> {
        material
            .successors()
            .into_iter()
            .map(|next| Ok((next, self.build(next, &|_| ())?)))
            .collect()
    }

    fn open(&self, leader: Material) -> Result<TableFile, TableFault> {
        TableFile::open(
            &self.path(leader),
            TableKind::Distances,
            self.rules,
            leader,
            &self.pages,
        )
    }

    fn open_checked(&self, leader: Material) -> Result<Vec<u8>, TableFault> {
        self.open(leader)?.entries()
    }

    fn solve_and_save(
        &self,
        leader: Material,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<u8>, TableError> {
        let known = Known::new(self.successors(leader)?, self.rules);
        // A game that waits for a small table must not wait for another program's large one.
        let name = if leader.pieces() <= AUTOMATIC_PIECES {
            "lock"
        } else {
            "large-lock"
        };
        let lock = disk::lock(&self.folder.join(name));
        // Another program may have built it while this one waited for the lock.
        if let Ok(table) = self.open_checked(leader) {
            return Ok(table);
        }
        let entries =
            with_board_type!(self.rules, B => solve::<B>(leader, self.rules, &known, progress))?;
        let path = self.path(leader);
        match lock.and_then(|_held| {
            file::write(&path, TableKind::Distances, self.rules, leader, &entries)
        }) {
            Ok(()) => Ok(entries),
            Err(error) if leader.pieces() <= AUTOMATIC_PIECES => {
                self.warn(format!(
                    "cannot keep endgame tables in {}: {error}",
                    self.folder.display()
                ));
                Ok(entries)
            }
            Err(error) => Err(TableError::Unwritable(path, error)),
        }
    }

    fn path(&self, leader: Material) -> PathBuf {
        self.folder
            .join(format!("{}-{leader}.table", self.rules.name()))
    }

    pub(super) fn warn(&self, warning: String) {
        let (warnings, _) = &mut *self.warnings.lock();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// The warnings since the last call. Each is given once.
    pub fn take_warnings(&self) -> Vec<String> {
        let (warnings, given) = &mut *self.warnings.lock();
        warnings[std::mem::replace(given, warnings.len())..].to_vec()
    }
}
