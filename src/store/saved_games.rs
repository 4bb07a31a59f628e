//! Finds the unfinished games among the autosaves.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;

use super::autosave::FileStamp;
use super::folders::DataFolder;
use super::metadata::Metadata;
use super::results::FinishedGame;
use crate::game::Side;
use crate::play::Unfinished;
use crate::record::{FileError, Game, RawGame, Reader, archive};
use crate::sort::StableSort;

/// The names of the files that are known to hold finished games, so that they need no look.
const INDEX: &str = "finished.txt";
/// How many files may be read while someone waits for the first board.
const QUICK_LOOK: usize = 50;
/// How many may be asked for their dates.
const QUICK_DATING: usize = 2000;

/// An autosave, opened.
pub struct SavedGame {
    pub path: PathBuf,
    pub stamp: FileStamp,
    pub game: Game,
    pub metadata: Metadata,
}

impl SavedGame {
    pub fn result(&self) -> Option<FinishedGame> {
        FinishedGame::of(&self.game, &self.metadata, self.game.tags.result()?)
    }

    pub fn describe(&self) -> Unfinished {
        describe(&self.game, &self.metadata, self.stamp.modified)
    }
}

pub fn describe(game: &Game, metadata: &Metadata, saved: SystemTime) -> Unfinished {
    Unfinished {
        saved,
        variant: game.variant(),
        names: Side::BOTH.map(|side| game.name(side).map(str::to_owned)),
        seats: metadata.seats,
        is_with_friend: metadata.bookmark.is_some(),
        move_number: game.move_number(game.ply()),
        is_current: false,
    }
}

#[derive(Clone)]
pub struct SavedGames(pub DataFolder);

impl SavedGames {
    /// The files whose games have no result, or cannot be read, newest first.
    pub fn unfinished(&self) -> Vec<PathBuf> {
        self.sift(self.unknown())
    }

    /// The game that `resume` would continue, if a quick look finds it. With more files than that
    /// covers, the rest are read in the background, and `on_found` hears of one that is found late.
    pub fn look(&self, on_found: impl FnOnce(Unfinished) + Send + 'static) -> Option<Unfinished> {
        let first = |paths: &[PathBuf]| {
            paths
                .iter()
                .find_map(|path| Some(open(path).ok()??.describe()))
        };
        let mut unknown = self.unknown();
        if unknown.len() <= QUICK_LOOK {
            return first(&self.sift(unknown));
        }
        let found = (unknown.len() <= QUICK_DATING).then(|| {
            sort_newest_first(&mut unknown);
            first(&unknown[..QUICK_LOOK])
        });
        let is_found = matches!(found, Some(Some(_)));
        let background = self.clone();
        thread::spawn(move || {
            let unfinished = background.sift(unknown);
            if !is_found && let Some(game) = first(&unfinished) {
                on_found(game);
            }
        });
        found.flatten()
    }

    /// Every autosave that can be read, newest first.
    pub fn all(&self) -> impl Iterator<Item = SavedGame> + use<> {
        let mut paths = self.autosaves(&HashSet::new());
        sort_newest_first(&mut paths);
        paths
            .into_iter()
            .filter_map(|path| restore(&path, FileStamp::of(&path).ok()?, read(&path).ok()?).ok())
    }

    /// The autosaves that the index does not name. Even asking each file's date would be too slow.
    fn unknown(&self) -> Vec<PathBuf> {
        let index = self
            .0
            .join(INDEX)
            .and_then(fs::read_to_string)
            .unwrap_or_default();
        self.autosaves(&index.lines().collect())
    }

    fn autosaves(&self, passed_over: &HashSet<&str>) -> Vec<PathBuf> {
        let entries = self
            .0
            .games()
            .and_then(fs::read_dir)
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter(|entry| {
                entry
                    .file_name()
                    .to_str()
                    .is_none_or(|name| !passed_over.contains(name))
            })
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .map(|entry| entry.path())
            .filter(|path| {
                path.extension()
                    .is_some_and(|ending| ending == "pdn" || ending == "pgn")
            })
            .collect()
    }

    /// Adds the finished games to the index, and returns the others, newest first.
    fn sift(&self, paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let (finished, mut others): (Vec<_>, Vec<_>) = paths
            .into_iter()
            .partition(|path| read(path).is_ok_and(|game| game.is_done_with()));
        let names = finished
            .iter()
            .filter_map(|path| path.file_name()?.to_str());
        let lines: String = names
            .filter(|name| !name.contains('\n'))
            .flat_map(|name| [name, "\n"])
            .collect();
        if !lines.is_empty() {
            // Without the index the games are only slower to find.
            let index = self
                .0
                .join(INDEX)
                .and_then(|path| File::options().create(true).append(true).open(path));
            index
                .and_then(|mut index| index.write_all(lines.as_bytes()))
                .ok();
        }
        sort_newest_first(&mut others);
        others
    }
}

fn sort_newest_first(paths: &mut [PathBuf]) {
    paths.stable_sort_by_key(|path| {
        Reverse((
            path.metadata().and_then(|file| file.modified()).ok(),
            path.clone(),
        ))
    });
}

fn read(path: &Path) -> Result<RawGame, FileError> {
    let game = Reader::new(archive::open_bytes(path)?, Some(encoding_rs::UTF_8))
        .next()
        .ok_or_else(|| FileError::Empty(path.to_owned()))?;
    game.map_err(|error| FileError::Unreadable(path.to_owned(), error))
}

/// The game in an autosave, unless it is done with.
pub fn open(path: &Path) -> Result<Option<SavedGame>, FileError> {
    // Stamped before it is read, so that a write in between is noticed.
    let stamp =
        FileStamp::of(path).map_err(|error| FileError::Unreadable(path.to_owned(), error))?;
    let raw = Some(read(path)?).filter(|raw| !raw.is_done_with());
    raw.map(|raw| restore(path, stamp, raw)).transpose()
}

fn restore(path: &Path, stamp: FileStamp, mut raw: RawGame) -> Result<SavedGame, FileError> {
    let (game, tags) = raw
        .restore()
        .map_err(|error| FileError::BadGame(path.to_owned(), error))?;
    Ok(SavedGame {
        path: path.to_owned(),
        stamp,
        game,
        metadata: Metadata::from_tags(&tags),
    })
}
