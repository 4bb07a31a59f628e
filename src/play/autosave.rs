//! Keeps each game in a file of its own, in the user's data folder.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

use super::Autosave;
use crate::game::{Kind, Rules};
use crate::record::files::{self, FileError};
use crate::record::{GAME_LIMIT, Reader, Record};

/// A game's file, and what this program last knew it to hold.
pub struct SavedFile {
    path: PathBuf,
    text: Vec<u8>,
}

pub struct SavedGame {
    pub record: Record,
    pub file: SavedFile,
}

pub struct Autosaver {
    folder: Option<PathBuf>,
    policy: Autosave,
    file: Option<SavedFile>,
    has_warned: bool,
}

impl Autosaver {
    pub const fn new(folder: Option<PathBuf>, policy: Autosave) -> Self {
        Self {
            folder,
            policy,
            file: None,
            has_warned: false,
        }
    }

    pub const fn is_on(&self) -> bool {
        match self.policy {
            Autosave::Always => true,
            Autosave::IfResumed => self.has_file(),
            Autosave::Never => false,
        }
    }

    pub const fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub fn start_new_game(&mut self) {
        self.file = None;
    }

    pub fn take_over(&mut self, file: SavedFile) {
        self.file = Some(file);
    }

    /// Saves the game's text. The first failure gives a warning, and later saves still try.
    pub fn save(&mut self, kind: Kind, text: io::Result<String>) -> Option<String> {
        let error = text.and_then(|text| self.write(kind, text)).err()?;
        let place = self
            .folder
            .as_deref()
            .map(|folder| format!(" in {}", files::shown(folder)))
            .unwrap_or_default();
        (!std::mem::replace(&mut self.has_warned, true)).then(|| {
            format!(
                "cannot autosave{place}: {}; play goes on",
                files::reason(&error)
            )
        })
    }

    fn write(&mut self, kind: Kind, text: String) -> io::Result<()> {
        let folder = self
            .folder
            .as_deref()
            .ok_or_else(|| io::Error::other("there is no home folder"))?;
        fs::create_dir_all(folder)?;
        // If another program has resumed this game and moved, each line gets a file of its own.
        let path = match &self.file {
            Some(file) if fs::read(&file.path).is_ok_and(|found| found == file.text) => {
                file.path.clone()
            }
            _ => unused_path(folder, files::extension(kind)),
        };
        files::write(&path, &text)?;
        self.file = Some(SavedFile {
            path,
            text: text.into_bytes(),
        });
        Ok(())
    }

    /// The newest unfinished game but the current one. Files that cannot be read are warned of.
    pub fn latest_unfinished(&self, warnings: &mut Vec<String>) -> Option<SavedGame> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        let mut saved: Vec<_> = entries
            .filter_map(|entry| {
                Some((
                    entry
                        .metadata()
                        .ok()
                        .filter(|file| file.is_file() && file.len() <= GAME_LIMIT as u64)?
                        .modified()
                        .ok()?,
                    entry.path(),
                ))
            })
            .filter(|(_, path)| {
                path.extension()
                    .is_some_and(|extension| extension == "pdn" || extension == "pgn")
            })
            .filter(|(_, path)| {
                self.file
                    .as_ref()
                    .is_none_or(|current| current.path != *path)
            })
            .collect();
        saved.sort_by_key(|file| Reverse(file.clone()));
        saved.into_iter().find_map(|(_, path)| {
            read_unfinished(path).unwrap_or_else(|error| {
                warnings.push(error.to_string());
                None
            })
        })
    }
}

fn read_unfinished(path: PathBuf) -> Result<Option<SavedGame>, FileError> {
    let text = fs::read(&path).map_err(|error| FileError::Unreadable(path.clone(), error))?;
    let Some(Ok(mut game)) = Reader::new(&text[..]).next() else {
        return Err(FileError::Empty(path));
    };
    if game.result().is_some() {
        return Ok(None);
    }
    let record = game
        .resolve(Rules::Standard)
        .map_err(|error| FileError::BadGame(path.clone(), error))?;
    Ok(Some(SavedGame {
        record,
        file: SavedFile { path, text },
    }))
}

/// Named by the time, so that the files sort, and by the process, so that two never clash.
fn unused_path(folder: &Path, extension: &str) -> PathBuf {
    let stem = format!(
        "{}-{}",
        jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S"),
        process::id()
    );
    let mut path = folder.join(format!("{stem}.{extension}"));
    for copy in 2.. {
        if !path.exists() {
            break;
        }
        path.set_file_name(format!("{stem}_{copy}.{extension}"));
    }
    path
}
