//! Reads the games of a file on disk.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::Encoding;

use super::games::GameFile;
use super::journal::ReadPurpose;
use super::options::ReadOptions;
use super::raw::RawGame;
use super::reader::Reader;
use super::report::GuessedRules;
use super::unpack;
use crate::record::{FileError, Game, GameResult, Warning};
use crate::sort::StableSort;
use crate::{disk, text};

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
        let mut players: Vec<_> = ["Black", "White", "P1", "P2"]
            .into_iter()
            .filter_map(|tag| Some((game.tags.position(tag), game.tags.get(tag)?)))
            .collect();
        players.truncate(2);
        players.stable_sort();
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

pub struct FileGame {
    pub game: Game,
    pub guess: Option<GuessedRules>,
    pub warnings: Vec<Warning>,
    /// Where its text lies, for [`checksum`].
    pub span: Range<u64>,
}

pub enum Loaded {
    Game(Box<FileGame>),
    /// The file's games, since it has several and none was chosen.
    Choice(Vec<Summary>),
}

pub fn open(path: &Path) -> Result<GameFile, FileError> {
    GameFile::of(open_bytes(path)?, path)
}

/// Refuses a file that games cannot be written to as plain text.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    unpack::check_plain(path).map_err(|error| FileError::Unwritable(path.to_owned(), error))
}

pub fn open_bytes(path: &Path) -> Result<File, FileError> {
    disk::open(path).map_err(|error| FileError::Unreadable(path.to_owned(), error))
}

/// The game with a number, from 1, or the file's only game.
pub fn load(
    path: &Path,
    number: Option<usize>,
    options: ReadOptions,
    purpose: ReadPurpose,
) -> Result<Loaded, FileError> {
    let mut chosen = None;
    let mut listing = Vec::new();
    let mut games = 0;
    for game in open(path)?.games(options) {
        let game = game?;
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
        Some(mut raw) => Ok(Loaded::Game(Box::new(FileGame {
            game: raw
                .resolve_for(purpose)
                .map_err(|error| FileError::BadGame(path.to_owned(), error))?,
            guess: GuessedRules::of(path, &raw),
            warnings: raw.warnings,
            span: raw.span,
        }))),
    }
}

/// How many games a file holds, good or bad.
pub fn count(path: &Path) -> io::Result<usize> {
    Reader::new(File::open(path)?, None).try_fold(0, |games, game| game.map(|_| games + 1))
}

/// A checksum of one game's text, which the rest of its file does not affect.
pub fn checksum(path: &Path, span: Range<u64>) -> io::Result<u32> {
    let mut source = text::unmarked(File::open(path)?);
    let mut bytes = Vec::new();
    io::copy(&mut source.by_ref().take(span.start), &mut io::sink())?;
    source
        .take(span.end.saturating_sub(span.start))
        .read_to_end(&mut bytes)?;
    Ok(crc32fast::hash(&bytes))
}

/// The [`checksum`] of the game with a number, if the file has one.
pub fn checksum_of_game(
    path: &Path,
    number: usize,
    encoding: Option<&'static Encoding>,
) -> io::Result<Option<u32>> {
    let game = Reader::new(File::open(path)?, encoding)
        .nth(number.saturating_sub(1))
        .transpose()?;
    game.map(|game| checksum(path, game.span)).transpose()
}

/// Whether a file is one game, with no other text that a load would pass over.
pub fn is_just_one_game(path: &Path, encoding: Option<&'static Encoding>) -> io::Result<bool> {
    let Some(game) = Reader::new(File::open(path)?, encoding)
        .next()
        .transpose()?
    else {
        return Ok(false);
    };
    for (offset, byte) in (0..).zip(io::BufReader::new(text::unmarked(File::open(path)?)).bytes()) {
        if !byte?.is_ascii_whitespace() && !game.span.contains(&offset) {
            return Ok(false);
        }
    }
    Ok(game.asides.is_empty())
}
