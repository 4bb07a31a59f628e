//! Finds the unfinished games among the autosaves.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;

use super::autosave::Seal;
use super::{Bell, DataFolder};
use crate::record::{FileError, Game, RawGame, Reader, Tags, archive};

/// The names of the files that are known to hold finished games, so that they need no look.
const INDEX: &str = "finished.txt";
/// How many files may be read while someone waits for the first board.
const QUICK_LOOK: usize = 50;

/// An autosave, opened.
pub struct Shelved {
    pub path: PathBuf,
    pub seal: Seal,
    pub game: Game,
    pub settings: Tags,
}

#[derive(Clone)]
pub struct Shelf(pub DataFolder);

impl Shelf {
    /// The files whose games have no result, or cannot be read, newest first.
    pub fn unfinished(&self) -> Vec<PathBuf> {
        self.sift(self.unknown())
    }

    /// Whether a quick look finds an unfinished game. With more files than that covers, the rest
    /// are read in the background, and the bell tells of one that is found late.
    pub fn look(&self, bell: Bell) -> bool {
        let has_game =
            |paths: &[PathBuf]| paths.iter().any(|path| matches!(open(path), Ok(Some(_))));
        let mut unknown = self.unknown();
        if unknown.len() <= QUICK_LOOK {
            return has_game(&self.sift(unknown));
        }
        unknown.select_nth_unstable_by(QUICK_LOOK, |a, b| b.as_os_str().cmp(a.as_os_str()));
        let (is_found, background) = (has_game(&unknown[..QUICK_LOOK]), self.clone());
        thread::spawn(move || {
            let unfinished = background.sift(unknown);
            if !is_found && has_game(&unfinished) {
                bell.tell_of_unfinished_game();
            }
        });
        is_found
    }

    /// The autosaves that the index does not name. Even asking each file's date would be too slow.
    fn unknown(&self) -> Vec<PathBuf> {
        let index = self
            .0
            .join(INDEX)
            .and_then(fs::read_to_string)
            .unwrap_or_default();
        let finished: HashSet<_> = index.lines().collect();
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
                    .is_none_or(|name| !finished.contains(name))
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
            .partition(|path| read(path).is_ok_and(|game| game.result().is_some()));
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
        others.sort_by_cached_key(|path| {
            Reverse((
                path.metadata().and_then(|file| file.modified()).ok(),
                path.clone(),
            ))
        });
        others
    }
}

fn read(path: &Path) -> Result<RawGame, FileError> {
    let game = Reader::new(archive::open(path)?)
        .next()
        .ok_or_else(|| FileError::Empty(path.to_owned()))?;
    game.map_err(|error| FileError::Unreadable(path.to_owned(), error))
}

/// The game in an autosave, unless it has a result.
pub fn open(path: &Path) -> Result<Option<Shelved>, FileError> {
    // Sealed before it is read, so that a write in between is noticed.
    let seal = Seal::of(path).map_err(|error| FileError::Unreadable(path.to_owned(), error))?;
    let mut raw = read(path)?;
    if raw.result().is_some() {
        return Ok(None);
    }
    let (game, settings) = raw
        .restore()
        .map_err(|error| FileError::BadGame(path.to_owned(), error))?;
    Ok(Some(Shelved {
        path: path.to_owned(),
        seal,
        game,
        settings,
    }))
}
