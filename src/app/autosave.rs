//! Keeps the game in a file of its own, in the user's data folder.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::Fingerprint;
use super::folders::unused_path;
use super::{Autosaving, DataFolder};
use crate::disk;
use crate::play::Notice;
use crate::record::{Game, Tags, archive, journal};

/// A game of up to so many bytes is written whole each time. A longer one gets a line added.
const SHORT_GAME: u64 = 8 * 1024;
/// After a failure, a game of more plies than this is not tried again at once.
const LONG_GAME: usize = 1000;

/// Enough of an autosave to tell, at a fixed cost, whether another program has written it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seal {
    pub modified: SystemTime,
    len: u64,
    end: Fingerprint,
}

impl Seal {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        file.seek(SeekFrom::Start(metadata.len().saturating_sub(SHORT_GAME)))?;
        Ok(Self {
            modified: metadata.modified()?,
            len: metadata.len(),
            end: Fingerprint::of(file)?,
        })
    }
}

/// All of an autosave but its moves.
#[derive(Clone, PartialEq, Eq)]
pub struct Heading {
    pub tags: Tags,
    pub settings: Tags,
}

struct OwnFile {
    path: PathBuf,
    seal: Seal,
    is_finished: bool,
    /// Nothing, unless this program wrote the file, and it is up to date.
    written: Option<Written>,
}

struct Written {
    heading: Heading,
    ply: usize,
    /// The file's length before any line was added.
    whole_len: u64,
}

pub struct Autosave {
    folder: DataFolder,
    policy: Autosaving,
    own: Option<OwnFile>,
    /// How many changes are to pass before the next try, if the last one failed.
    respite: Option<usize>,
    has_warned: bool,
}

impl Autosave {
    pub const fn new(folder: DataFolder, policy: Autosaving) -> Self {
        Self {
            folder,
            policy,
            own: None,
            respite: None,
            has_warned: false,
        }
    }

    /// Whether the game is to be saved once it has a move.
    pub const fn is_keeping(&self) -> bool {
        match self.policy {
            Autosaving::Always => true,
            Autosaving::IfResumed => self.own.is_some(),
            Autosaving::Never => false,
        }
    }

    pub fn wants(&self, game: &Game) -> bool {
        self.is_keeping() && (self.own.is_some() || game.has_moves())
    }

    /// Whether there is a file, and the last save to it worked.
    pub const fn is_current(&self) -> bool {
        self.own.is_some() && self.respite.is_none()
    }

    pub fn path(&self) -> Option<&Path> {
        self.own.as_ref().map(|own| own.path.as_path())
    }

    /// Turns to another game, which may have a file already.
    pub fn start_game(&mut self, file: Option<(PathBuf, Seal)>) {
        self.own = file.map(|(path, seal)| OwnFile {
            path,
            seal,
            is_finished: false,
            written: None,
        });
        self.respite = None;
    }

    /// Makes the next save a whole one, since added lines can tell only of moves.
    pub fn forget_written(&mut self) {
        self.own.iter_mut().for_each(|own| own.written = None);
    }

    /// Saves the game after one change. The first failure gives a warning, and later saves still try.
    pub fn save(&mut self, game: &Game, heading: Heading) -> Option<Notice> {
        if let Some(respite @ 1..) = &mut self.respite {
            *respite -= 1;
            return None;
        }
        let error = self.write(game, heading, false).err();
        let pause = if game.ply() > LONG_GAME {
            game.ply() / 4
        } else {
            0
        };
        self.respite = error.as_ref().map(|_| pause);
        let error = error.filter(|_| !std::mem::replace(&mut self.has_warned, true))?;
        Some(Notice::Unsaved(self.folder.games().ok(), error))
    }

    /// Whether the game must be written once more, to leave an ordinary file that is up to date.
    /// That is so while its clock runs, unless another program has taken it over.
    pub fn is_untidy(&self, is_timing: bool) -> bool {
        let is_behind = |own: &OwnFile| {
            (is_timing
                || own
                    .written
                    .as_ref()
                    .is_some_and(|written| written.whole_len < own.seal.len))
                && own.is_ours()
        };
        self.respite.is_some() || self.own.as_ref().is_some_and(is_behind)
    }

    pub fn tidy(&mut self, game: &Game, heading: Heading) {
        self.write(game, heading, true).ok();
    }

    /// Writes the game's file again, if it has one.
    pub fn rewrite(&mut self, game: &Game, heading: Heading) {
        if self.own.is_some() {
            self.tidy(game, heading);
        }
    }

    pub fn delete(&mut self) {
        if let Some(own) = self.own.take().filter(OwnFile::is_ours) {
            fs::remove_file(own.path).ok();
        }
    }

    fn write(&mut self, game: &Game, heading: Heading, is_last: bool) -> io::Result<()> {
        let written = self.own.as_mut().and_then(|own| own.written.take());
        let folder = self.folder.games()?;
        fs::create_dir_all(&folder)?;
        let _lock = disk::lock(&self.folder.join("games.lock")?)?;
        // If another program has resumed this game and moved, each line gets a file of its own.
        self.own.take_if(|own| !own.is_ours());
        if let (Some(own), Some(written)) = (&mut self.own, written.filter(|_| !is_last))
            && written.whole_len > SHORT_GAME
            && written.heading == heading
            && written.ply != game.ply()
        {
            let lines = journal::steps(game, written.ply);
            if own.seal.len + lines.len() as u64 <= 2 * written.whole_len {
                own.add(&lines)?;
                own.written = Some(Written {
                    ply: game.ply(),
                    ..written
                });
                return Ok(());
            }
        }
        let (text, is_finished) = (
            journal::snapshot(game, &heading.tags, &heading.settings)?,
            heading.tags.result().is_some() && heading.settings.get(journal::EDITED).is_none(),
        );
        // A name that was once a finished game's is never looked at again, so a reopened game moves.
        let reopened = self
            .own
            .as_ref()
            .filter(|own| own.is_finished && !is_finished);
        let path = match &self.own {
            Some(own) if reopened.is_none() => own.path.clone(),
            _ => unused_path(
                &folder,
                &format!(".{}", archive::extension(game.variant().kind)),
            ),
        };
        disk::write(&path, text.as_bytes())?;
        if let Some(old) = reopened {
            fs::remove_file(&old.path).ok();
        }
        let written = Some(Written {
            heading,
            ply: game.ply(),
            whole_len: text.len() as u64,
        });
        self.own = Some(OwnFile {
            seal: Seal::of(&path)?,
            path,
            is_finished,
            written,
        });
        Ok(())
    }
}

impl OwnFile {
    fn is_ours(&self) -> bool {
        Seal::of(&self.path).is_ok_and(|found| found == self.seal)
    }

    fn add(&mut self, lines: &str) -> io::Result<()> {
        let mut file = File::options().append(true).open(&self.path)?;
        let added = file
            .write_all(lines.as_bytes())
            .and_then(|()| file.sync_data());
        self.seal = Seal::of(&self.path)?;
        added
    }
}
