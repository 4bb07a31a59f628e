//! Writes games to the user's own files, and sees that no write loses a game.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use super::DataFolder;
use super::folders::unused_path;
use crate::disk;
use crate::play::{Notice, Refusal};
use crate::record::splice::{Slot, splice};
use crate::record::{Extent, FileError, Game, Tags, archive};

/// How many characters of a file's name go into its copy's, which must not be too long.
const NAME_KEPT: usize = 40;

/// Enough of a file's contents to tell whether they have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    pub len: u64,
    pub checksum: u32,
}

impl Fingerprint {
    pub fn of(source: impl Read) -> io::Result<Self> {
        let (mut source, mut hasher, mut len) =
            (BufReader::new(source), crc32fast::Hasher::new(), 0);
        while let bytes @ [_, ..] = source.fill_buf()? {
            let read = bytes.len();
            hasher.update(bytes);
            len += read as u64;
            source.consume(read);
        }
        Ok(Self {
            len,
            checksum: hasher.finalize(),
        })
    }

    /// Nothing, unless the path leads to a regular file.
    pub fn of_file(path: &Path) -> io::Result<Option<Self>> {
        path.is_file()
            .then(|| Self::of(File::open(path)?))
            .transpose()
    }
}

/// Where the current game stands in a file, and what that file held when it was last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    pub path: PathBuf,
    pub number: usize,
    pub contents: Fingerprint,
}

pub struct Files {
    folder: DataFolder,
    pub home: Option<Home>,
    /// The files that `save` has written in this run, which it may replace, and with which game.
    saved: HashMap<PathBuf, (Fingerprint, u64)>,
    game: u64,
}

impl Files {
    pub fn new(folder: DataFolder) -> Self {
        Self {
            folder,
            home: None,
            saved: HashMap::new(),
            game: 0,
        }
    }

    pub fn start_game(&mut self, home: Option<Home>) {
        (self.home, self.game) = (home, self.game + 1);
    }

    /// Makes the game a file's only one. If that drops any other, the old file is kept first.
    pub fn save(
        &mut self,
        path: &Path,
        may_replace: bool,
        game: &Game,
        tags: &Tags,
    ) -> Result<Option<Notice>, Refusal> {
        let (_lock, destination) = (self.lock(), disk::destination(path));
        let saved = self.saved.get(&destination).copied();
        if !may_replace && saved.is_none() && path.is_file() {
            return Err(Refusal::FileExists(path.to_owned()));
        }
        let old = fingerprint(path)?;
        if !may_replace && old.is_some() && old != saved.map(|saved| saved.0) {
            return Err(Refusal::FileChanged(path.to_owned()));
        }
        let write = || {
            let text = game.text(tags, Extent::Played)?;
            let (contents, mut new) = (Fingerprint::of(text.as_bytes())?, disk::replacement(path)?);
            new.write_all(text.as_bytes())?;
            let holds_only_this_game = match old {
                None => true,
                Some(old) if old == contents || saved == Some((old, self.game)) => true,
                Some(old) => {
                    self.home
                        .as_ref()
                        .is_some_and(|home| (&home.path, home.contents) == (&destination, old))
                        && archive::count(path)? == 1
                }
            };
            let kept = if holds_only_this_game {
                None
            } else {
                keep_copy(path, &self.folder)?
            };
            new.commit().map(|()| (contents, kept))
        };
        let (contents, kept) =
            write().map_err(|error| FileError::Unwritable(path.to_owned(), error))?;
        self.saved
            .insert(destination.clone(), (contents, self.game));
        self.home.take_if(|home| home.path == destination);
        self.settle_in(
            Home {
                path: destination,
                number: 1,
                contents,
            },
            game,
        );
        Ok(kept)
    }

    /// Adds the game to the end of a file, and returns its number there.
    pub fn append(&mut self, path: &Path, game: &Game, tags: &Tags) -> Result<usize, Refusal> {
        let (_lock, destination) = (self.lock(), disk::destination(path));
        let old = fingerprint(path)?;
        let number = if old.is_some() {
            splice(path, Slot::End, game, tags)?
        } else {
            let text = game.text(tags, Extent::Played).map_err(io::Error::from);
            let written = text.and_then(|text| disk::write(path, text.as_bytes()));
            written
                .map(|()| 1)
                .map_err(|error| FileError::Unwritable(path.to_owned(), error))?
        };
        // It is an archive now, which `save` must not replace.
        self.saved.remove(&destination);
        if let Some(contents) = fingerprint(path)? {
            if let Some(home) = &mut self.home
                && (&home.path, Some(home.contents)) == (&destination, old)
            {
                home.contents = contents;
            }
            self.settle_in(
                Home {
                    path: destination,
                    number,
                    contents,
                },
                game,
            );
        }
        Ok(number)
    }

    /// Rewrites the game in its place, and returns that.
    pub fn update(&mut self, game: &Game, tags: &Tags) -> Result<Home, Refusal> {
        let mut home = self.home.clone().ok_or(Refusal::NothingToUpdate)?;
        let _lock = self.lock();
        if fingerprint(&home.path)? != Some(home.contents) {
            return Err(Refusal::FileChanged(home.path));
        }
        splice(&home.path, Slot::Instead(home.number), game, tags)?;
        let old = home.contents;
        home.contents = fingerprint(&home.path)?.unwrap_or(old);
        if let Some(saved) = self
            .saved
            .get_mut(&home.path)
            .filter(|saved| saved.0 == old)
        {
            saved.0 = home.contents;
        }
        Ok(self.home.insert(home).clone())
    }

    /// A loaded game's home stays the file that it came from.
    fn settle_in(&mut self, home: Home, game: &Game) {
        if self.home.is_none() || !game.is_loaded() {
            self.home = Some(home);
        }
    }

    /// Keeps two of our programs from writing at once. Without a data folder, a write goes ahead.
    fn lock(&self) -> Option<File> {
        disk::lock(&self.folder.join("files.lock").ok()?).ok()
    }
}

fn fingerprint(path: &Path) -> Result<Option<Fingerprint>, FileError> {
    Fingerprint::of_file(path).map_err(|error| FileError::Unreadable(path.to_owned(), error))
}

/// Copies a file that is about to be replaced into the data folder, unless it holds nothing.
pub fn keep_copy(path: &Path, folder: &DataFolder) -> io::Result<Option<Notice>> {
    if !path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0)
    {
        return Ok(None);
    }
    let copy = || {
        let folder = folder.join("replaced")?;
        fs::create_dir_all(&folder)?;
        let name: Vec<_> = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .chars()
            .collect();
        let ending = String::from_iter(&name[name.len().saturating_sub(NAME_KEPT)..]);
        let copy = unused_path(&folder, &format!("-{ending}"));
        let mut file = disk::replacement(&copy)?;
        io::copy(&mut File::open(path)?, file.as_file_mut())?;
        file.set_permissions(path.metadata()?.permissions())?;
        file.commit()?;
        Ok(Some(Notice::Kept {
            path: path.to_owned(),
            games: archive::count(&copy)?,
            copy,
        }))
    };
    copy().map_err(|error| {
        io::Error::other(format!(
            "The old file cannot be kept in the data folder: {}",
            disk::reason(&error)
        ))
    })
}
