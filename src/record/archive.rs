//! Reads the games of a file on disk.

use std::fs::File;
use std::io;
use std::path::Path;

use super::{FileError, Game, GameResult, RawGame, Reader, Warning};
use crate::game::{Kind, Rules};

/// What the names of a game's files usually end in.
pub const fn extension(kind: Kind) -> &'static str {
    match kind {
        Kind::Checkers => "pdn",
        Kind::Chess => "pgn",
    }
}

/// What a list says of a game.
pub struct Summary {
    pub number: usize,
    pub event: Option<String>,
    /// In the order of their tags.
    pub players: Vec<String>,
    pub result: Option<GameResult>,
}

impl Summary {
    fn of(game: &RawGame) -> Self {
        let mut players: Vec<_> = ["Black", "White"]
            .into_iter()
            .filter_map(|tag| Some((game.tags.position(tag), game.tags.get(tag)?)))
            .collect();
        players.sort_unstable();
        Self {
            number: game.number,
            event: game.tags.get("Event").map(str::to_owned),
            players: players
                .into_iter()
                .map(|(_, name)| name.to_owned())
                .collect(),
            result: game.result(),
        }
    }
}

pub enum Loaded {
    Game(Box<Game>, Vec<Warning>),
    /// The file's games, since it has several and none was chosen.
    Choice(Vec<Summary>),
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
            listing.push(Summary::of(&game));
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
        Some(mut raw) => {
            let game = raw
                .resolve(rules)
                .map_err(|error| FileError::BadGame(path.to_owned(), error))?;
            Ok(Loaded::Game(Box::new(game), raw.warnings))
        }
    }
}

/// How many games a file holds, good or bad.
pub fn count(path: &Path) -> io::Result<usize> {
    Reader::new(File::open(path)?).try_fold(0, |games, game| game.map(|_| games + 1))
}
