//! Goes through an archive's good games, and counts the bad ones.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use crate::game::{Move, Variant};
use crate::record::{FileError, Game, GameError, RawGame, ReadAhead, archive};
use crate::trail::Trail;

/// A game's main line.
pub struct Scanned<'a> {
    pub raw: &'a mut RawGame,
    pub trail: &'a Trail,
    pub moves: &'a [Move],
}

impl Scanned<'_> {
    /// With its notes and side lines. Its tags are gone from here after that.
    pub fn whole(&mut self) -> Result<Game, GameError> {
        self.raw.resolve(self.trail.board().variant())
    }

    /// When the game first has a board.
    pub fn ply_of(&self, key: u64) -> Option<usize> {
        (0..=self.moves.len()).find(|&ply| self.trail.key_at(ply) == key)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub games: usize,
    pub bad: usize,
}

pub fn scan(
    source: impl Read + Send + 'static,
    path: &Path,
    presumed: Variant,
    mut visit: impl FnMut(&mut Scanned) -> ControlFlow<()>,
) -> Result<Tally, FileError> {
    let (mut games, mut tally, presumed) = (
        ReadAhead::new(source),
        Tally::default(),
        archive::presume(path, presumed),
    );
    while let Some(raw) = games
        .next_game()
        .map_err(|error| FileError::Unreadable(path.to_owned(), error))?
    {
        tally.games += 1;
        let Some((trail, moves)) = raw.main_line(presumed) else {
            tally.bad += 1;
            continue;
        };
        if visit(&mut Scanned {
            raw,
            trail: &trail,
            moves: &moves,
        })
        .is_break()
        {
            break;
        }
    }
    if tally.games == 0 {
        Err(FileError::Empty(path.to_owned()))
    } else {
        Ok(tally)
    }
}
