//! The result tables in a folder. They are for standard rules, and are built only on request.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::super::error::{TableError, TableFault};
use super::super::file::{self, TableFile, TableKind};
use super::super::material::Material;
use super::super::pages::PageCache;
use super::super::verdict::Prospect;
use super::packing::{self, Packer};
use super::placement::Placement;
use super::slice::{MAX_RESULT_PIECES, MOST_A_SIDE, Slice, SliceRole};
use super::solve::Solver;
use crate::checkers::CheckersBoard;
use crate::disk;
use crate::game::Rules;

const RULES: Rules = Rules::Standard;

pub struct Results {
    folder: PathBuf,
    pages: Arc<PageCache>,
    files: Vec<OnceLock<Option<TableFile>>>,
    most_pieces: OnceLock<u8>,
}

impl Results {
    pub fn new(rules: Rules, folder: &Path, pages: &Arc<PageCache>) -> Option<Self> {
        (rules == RULES).then(|| Self {
            folder: folder.to_owned(),
            pages: Arc::clone(pages),
            files: (0..Material::SLOTS).map(|_| OnceLock::new()).collect(),
            most_pieces: OnceLock::new(),
        })
    }

    /// No board with more pieces than this is in a table.
    pub fn most_pieces(&self) -> u8 {
        *self.most_pieces.get_or_init(|| {
            Slice::up_to(MAX_RESULT_PIECES)
                .into_iter()
                .filter(|&slice| self.is_on_disk(slice))
                .map(|slice| slice.material().pieces())
                .max()
                .unwrap_or(0)
        })
    }

    /// The result of a board on which the mover has no jump, if the tables have it.
    pub fn look_up(&self, board: &CheckersBoard) -> Result<Option<Prospect>, TableError> {
        let [mover, waiter] = Placement::both(board);
        let has_table =
            |placement: Placement| (1..=MOST_A_SIDE).contains(&placement.force().pieces());
        if !(has_table(mover) && has_table(waiter)) {
            return Ok(None);
        }
        let waiter_succeeds = |role, attacker: Placement, defender: Placement| {
            let slice = Slice {
                attacker: attacker.force(),
                defender: defender.force(),
            };
            self.read(slice, |file| packing::succeeds(file, role, waiter, mover))
        };
        Ok(match waiter_succeeds(SliceRole::Defender, mover, waiter)? {
            None => None,
            Some(false) => Some(Prospect::Win),
            Some(true) => waiter_succeeds(SliceRole::Attacker, waiter, mover)?
                .map(|wins| if wins { Prospect::Loss } else { Prospect::Draw }),
        })
    }

    /// Asks a slice's file, if there is one. One that cannot be opened is an error only once.
    #[inline(always)]
    fn read<T>(
        &self,
        slice: Slice,
        ask: impl FnOnce(&TableFile) -> Result<T, TableFault>,
    ) -> Result<Option<T>, TableError> {
        let mut fault = TableFault::Missing;
        let file = self.files[slice.material().slot()]
            .get_or_init(|| self.open(slice).map_err(|found| fault = found).ok());
        match file.as_ref().ok_or(fault).and_then(ask) {
            Ok(answer) => Ok(Some(answer)),
            Err(TableFault::Missing) => Ok(None),
            Err(fault) => Err(TableError::Unusable(self.path(slice), fault)),
        }
    }

    /// Reads a slice's file whole.
    pub fn check(&self, slice: Slice) -> Result<(), TableError> {
        self.open(slice)
            .and_then(|file| file.entries().map(drop))
            .map_err(|fault| TableError::Unusable(self.path(slice), fault))
    }

    pub fn is_on_disk(&self, slice: Slice) -> bool {
        self.path(slice).exists()
    }

    /// Builds those of some slices whose files are missing or faulty. What they turn into is solved again
    /// on the way, since a file leaves out the boards with jumps. `progress` hears of each batch of
    /// work, and of all the work.
    pub fn build(
        &self,
        slices: &[Slice],
        warn: &dyn Fn(String),
        progress: &dyn Fn(u64, u64),
    ) -> Result<(), TableError> {
        let lock = self.folder.join("results-lock");
        let _held = disk::lock(&lock).map_err(|error| TableError::Unwritable(lock, error))?;
        let mut wanted = slices.to_vec();
        wanted.retain(|&slice| match self.check(slice) {
            Ok(()) => false,
            Err(TableError::Unusable(_, TableFault::Missing)) => true,
            Err(error) => {
                warn(format!("{error}; rebuilding it"));
                true
            }
        });
        let mut needed = Slice::up_to(MAX_RESULT_PIECES);
        needed.retain(|&other| wanted.iter().any(|slice| slice.can_become(other)));
        let all = needed.iter().map(|slice| slice.size()).sum();
        let mut solver = Solver::new(&self.folder);
        for (place, &slice) in needed.iter().enumerate() {
            let path = self.path(slice);
            let unwritable = |error| TableError::Unwritable(path.clone(), error);
            let mut packer = wanted.contains(&slice).then(|| Packer::new(slice));
            solver
                .solve(slice, &needed[place + 1..], packer.as_mut(), &|done| {
                    progress(done, all);
                })
                .map_err(unwritable)?;
            if let Some(packer) = packer {
                file::write(
                    &path,
                    TableKind::Results,
                    RULES,
                    slice.material(),
                    &packer.bytes,
                )
                .map_err(unwritable)?;
            }
        }
        Ok(())
    }

    fn open(&self, slice: Slice) -> Result<TableFile, TableFault> {
        TableFile::open(
            &self.path(slice),
            TableKind::Results,
            RULES,
            slice.material(),
            &self.pages,
        )
    }

    fn path(&self, slice: Slice) -> PathBuf {
        self.folder
            .join(format!("{}-{}.results", RULES.name(), slice.material()))
    }
}
