//! An archive's cards and boards in memory, so that each search after the first is quick.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Card, Continuation, Explorer, Filter, scan};
use crate::game::{Move, Square};
use crate::history::History;
use crate::record::{FileError, GameResult, ReadOptions, ReadReport, archive};

/// A board's key picks its bucket by so many bits. With more, the buckets' ends would not stay in cache.
const BUCKET_BITS: u32 = 8;
/// A sighting has these, and in its other bits as much of the key as fits. So among 50 million boards,
/// fewer than one search in a million meets a false match.
const MOVE_BITS: u32 = 14;
const GAP_BITS: u32 = 12;
/// A sighting that is just this stands for no board, and only skips so many rows.
const LONGEST_GAP: u64 = (1 << GAP_BITS) - 1;
const MOST_GAMES: usize = 10_000_000;
/// The code where a game has no further move.
const END: u64 = 0;

struct GameRow {
    /// Where its card's line ends in the text.
    end: usize,
    number: u32,
    result: Option<GameResult>,
}

pub struct Catalog {
    pub path: PathBuf,
    pub options: ReadOptions,
    pub report: ReadReport,
    text: String,
    rows: Vec<GameRow>,
    buckets: Vec<IndexBucket>,
}

#[derive(Clone, Default)]
struct IndexBucket {
    /// Eight bytes for a board of a game: part of its key, the next move, and the rows since the last.
    sightings: Vec<u64>,
    last_row: u64,
}

impl IndexBucket {
    #[inline]
    fn add(&mut self, check: u64, next: u64, row: u64) {
        let mut gap = row - std::mem::replace(&mut self.last_row, row);
        while gap >= LONGEST_GAP {
            self.sightings.push(LONGEST_GAP);
            gap -= LONGEST_GAP;
        }
        self.sightings
            .push((check << MOVE_BITS | next) << GAP_BITS | gap);
    }

    /// The row and the next move of each sighting of a board.
    fn find(&self, check: u64) -> impl Iterator<Item = (u32, u64)> {
        let mut row = 0;
        self.sightings.iter().filter_map(move |&sighting| {
            row += sighting & LONGEST_GAP;
            (sighting >> (MOVE_BITS + GAP_BITS) == check && sighting != LONGEST_GAP)
                .then_some((row as u32, (sighting >> GAP_BITS) % (1 << MOVE_BITS)))
        })
    }
}

/// Some of a catalog's games.
#[derive(Clone)]
pub struct Matches {
    pub catalog: Arc<Catalog>,
    rows: Vec<u32>,
}

/// It tells the moves of one board apart, and is never [`END`]. A plain move's is its own, on a board
/// of up to ten by ten, and the others share the remaining codes.
fn code(played: Move) -> u64 {
    const PLAIN: u64 = 100 * 100;
    let place = |square: Square| u64::from(square.rank() * 10 + square.file());
    let fold = |start| {
        played.route().iter().fold(start, |code: u64, &square| {
            code.wrapping_mul(101).wrapping_add(place(square))
        })
    };
    match (played.route().len(), played.promotion) {
        (2, None) => 1 + 100 * place(played.from()) + place(played.to()),
        (_, role) => {
            1 + PLAIN + fold(role.map_or(0, |role| role as u64)) % ((1 << MOVE_BITS) - PLAIN - 1)
        }
    }
}

const fn split(key: u64) -> (usize, u64) {
    (
        (key % (1 << BUCKET_BITS)) as usize,
        key >> (MOVE_BITS + GAP_BITS),
    )
}

impl Catalog {
    /// Nothing, if it is stopped.
    pub fn of(
        path: &Path,
        options: ReadOptions,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, FileError> {
        let mut text = String::new();
        let mut rows = Vec::new();
        let mut buckets = vec![IndexBucket::default(); 1 << BUCKET_BITS];
        let report = scan(archive::open(path)?, options, |game| {
            if stop.load(Relaxed) || rows.len() == MOST_GAMES {
                return ControlFlow::Break(());
            }
            for ply in 0..=game.moves.len() {
                let (bucket, check) = split(game.history.key_at(ply));
                let next = game.moves.get(ply).copied().map_or(END, code);
                buckets[bucket].add(check, next, rows.len() as u64);
            }
            let Card { number, result, .. } = Card::of(game, &mut text);
            rows.push(GameRow {
                end: text.len(),
                number: number as u32,
                result,
            });
            ControlFlow::Continue(())
        })?;
        if report.games - report.bad > MOST_GAMES {
            return Err(FileError::Unreadable(
                path.to_owned(),
                io::Error::other(format!(
                    "It has too many games to hold (limit {MOST_GAMES})"
                )),
            ));
        }
        Ok((!stop.load(Relaxed)).then(|| Self {
            path: path.to_owned(),
            options,
            report,
            text,
            rows,
            buckets,
        }))
    }

    fn card(&self, row: u32) -> Card<'_> {
        let start = row
            .checked_sub(1)
            .map_or(0, |before| self.rows[before as usize].end);
        let row = &self.rows[row as usize];
        Card {
            number: row.number as usize,
            result: row.result,
            line: &self.text[start..row.end],
        }
    }

    /// Each game that has a history's last board, with its move when it first had that.
    fn sightings(&self, history: &History) -> impl Iterator<Item = (u32, Option<Move>)> {
        let (bucket, check) = split(history.key_at(usize::MAX));
        let mut moves = vec![None; 1 << MOVE_BITS];
        for legal in history.board().legal_moves() {
            moves[code(legal) as usize] = Some(legal);
        }
        let mut last_row = None;
        self.buckets[bucket]
            .find(check)
            .filter_map(move |(row, next)| {
                // A move that cannot be made here shows that two boards only share their keys.
                let played = moves[next as usize];
                ((played.is_some() || next == END) && last_row.replace(row) != Some(row))
                    .then_some((row, played))
            })
    }

    pub fn explore(&self, history: &History) -> Vec<Continuation> {
        let mut explorer = Explorer::new(history.board().turn());
        for (row, played) in self.sightings(history) {
            if let Some(played) = played {
                explorer.count(played, self.rows[row as usize].result);
            }
        }
        explorer.finish()
    }
}

impl Matches {
    pub fn all(catalog: &Arc<Catalog>) -> Self {
        Self {
            catalog: Arc::clone(catalog),
            rows: (0..catalog.rows.len() as u32).collect(),
        }
    }

    /// The games that have a history's last board.
    pub fn with_board(catalog: &Arc<Catalog>, history: &History) -> Self {
        Self {
            catalog: Arc::clone(catalog),
            rows: catalog.sightings(history).map(|(row, _)| row).collect(),
        }
    }

    pub fn narrowed(&self, filter: &Filter) -> Self {
        let rows = self
            .rows
            .iter()
            .copied()
            .filter(|&row| filter.admits(self.catalog.card(row)))
            .collect();
        Self {
            catalog: Arc::clone(&self.catalog),
            rows,
        }
    }

    pub fn cards(&self) -> impl ExactSizeIterator<Item = Card<'_>> {
        self.rows.iter().map(|&row| self.catalog.card(row))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_keeps_its_rows_across_any_gap() {
        let mut bucket = IndexBucket::default();
        let rows = [0, 0, 4094, 8189, 8190, 1_000_000];
        for row in rows {
            bucket.add(0, END, row);
            bucket.add(1, 7, row);
        }
        assert!(bucket.find(0).eq(rows.map(|row| (row as u32, END))));
    }
}
