//! Games on disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{GAME_LIMIT, GameError, RawGame, Reader, Record};
use crate::game::{Kind, Rules};
use crate::text::{self, Escaped};

const MOST_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("Cannot read {}: {}", shown(.0), reason(.1))]
    Unreadable(PathBuf, io::Error),
    #[error("Cannot write {}: {}", shown(.0), reason(.1))]
    Unwritable(PathBuf, io::Error),
    #[error("{} holds no game", shown(.0))]
    Empty(PathBuf),
    #[error("{} has no game {}: it holds {}", shown(.0), .1, text::count(*.2, "game"))]
    NoSuchGame(PathBuf, usize, usize),
    #[error("{}, {}", shown(.0), Escaped(.1))]
    BadGame(PathBuf, GameError),
}

/// What the names of a game's files usually end in.
pub const fn extension(kind: Kind) -> &'static str {
    match kind {
        Kind::Checkers => "pdn",
        Kind::Chess => "pgn",
    }
}

/// A path, safe to print.
pub fn shown(path: &Path) -> String {
    Escaped(path.display()).to_string()
}

/// The system's words for an error, without its number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

pub enum Loaded {
    /// With warnings that name the file.
    Game(Record, Vec<String>),
    /// A line about each of several games, since none was chosen.
    Choice(Vec<String>),
}

/// Opens a file of games. A device is refused, since it may never end.
pub fn open(path: &Path) -> Result<File, FileError> {
    let opened = File::open(path).and_then(|file| {
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_char_device(&file.metadata()?.file_type()) {
            return Err(io::Error::other("Is a device"));
        }
        Ok(file)
    });
    opened.map_err(|error| FileError::Unreadable(path.to_owned(), error))
}

/// The game with a number, from 1, or the file's only game. `rules` are for one that names none.
pub fn load(path: &Path, number: Option<usize>, rules: Rules) -> Result<Loaded, FileError> {
    let (mut chosen, mut listing, mut games) = (None, Vec::new(), 0);
    for game in Reader::new(open(path)?) {
        let game = game.map_err(|error| FileError::Unreadable(path.to_owned(), error))?;
        games += 1;
        if number.is_none() {
            listing.push(summary(&game));
        }
        if game.number == number.unwrap_or(1) {
            chosen = Some(game);
            if number.is_some() {
                break;
            }
        }
    }
    match chosen {
        _ if games == 0 => Err(FileError::Empty(path.to_owned())),
        _ if listing.len() > 1 => Ok(Loaded::Choice(listing)),
        None => Err(FileError::NoSuchGame(
            path.to_owned(),
            number.unwrap_or(1),
            games,
        )),
        Some(mut game) => {
            let record = game
                .resolve(rules)
                .map_err(|error| FileError::BadGame(path.to_owned(), error))?;
            Ok(Loaded::Game(
                record,
                game.warnings
                    .iter()
                    .map(|warning| format!("{}, {warning}", shown(path)))
                    .collect(),
            ))
        }
    }
}

fn summary(game: &RawGame) -> String {
    let mut players: Vec<_> = ["Black", "White"]
        .into_iter()
        .filter_map(|tag| Some((game.tags.position(tag), game.tags.get(tag)?)))
        .collect();
    players.sort_unstable();
    let players = players
        .iter()
        .map(|(_, name)| *name)
        .collect::<Vec<_>>()
        .join(" v ");
    let parts = [
        game.tags.get("Event"),
        Some(&players),
        Some(super::GameResult::spell(game.result())),
    ];
    let parts: Vec<_> = parts
        .into_iter()
        .flatten()
        .filter(|part| !part.is_empty())
        .collect();
    format!("{:>4}  {}", game.number, Escaped(parts.join(", ")))
}

/// A game's text, unless it is too long to be read again.
pub fn text_of(record: &Record) -> io::Result<String> {
    Some(record.to_string())
        .filter(|text| text.len() <= GAME_LIMIT)
        .ok_or_else(|| io::Error::other(super::Cause::TooLong))
}

/// Where a path leads, even if nothing is there yet. Writing there keeps a symbolic link intact.
pub fn destination(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .zip(path.file_name())
        .map_or_else(|| path.clone(), |(folder, name)| folder.join(name))
}

/// Replaces a file in one step: whatever happens, it holds all the old text or all the new.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = destination(path);
    match fs::metadata(&path) {
        Ok(existing) if !existing.is_file() => return Err(io::Error::other("Not a regular file")),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::other("The file is read-only"));
        }
        _ => {}
    }
    let mut file = AtomicWriteFile::open(&path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}
