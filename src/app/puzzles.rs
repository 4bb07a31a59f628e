//! Makes puzzles from games as they are needed, and chooses the next one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::course::Posing;
use super::heading::seats_in;
use super::judges::Judges;
use super::notebook::{Notebook, Puzzle};
use super::shelf::Shelf;
use super::{DataFolder, Settings};
use crate::analysis::{Line, Problem, Sought, only_wins};
use crate::game::{Kind, Rules, Side, Variant};
use crate::play::{Notice, Refusal};
use crate::record::{Extent, FileError, Game, GameResult, Reader, Tags, archive};
use crate::text::excerpt;
use crate::trail::Trail;

/// A puzzle that was failed waits until so many others have been posed, if there are any.
const GAP: usize = 3;
/// An archive is searched in turns of so many games for each core.
const GAMES_A_TURN: usize = 4;
const LONGEST_LINE: usize = 9;

#[derive(Clone)]
pub struct Puzzles {
    /// With none, the player's own games are the source.
    files: Vec<PathBuf>,
    folder: DataFolder,
    /// The boards that have been posed in this run, the latest last.
    posed: Vec<String>,
}

fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

impl Puzzles {
    pub const fn new(files: Vec<PathBuf>, folder: DataFolder) -> Self {
        Self {
            files,
            folder,
            posed: Vec::new(),
        }
    }

    pub fn record(&self, notebook: &mut Notebook, is_solved: bool) {
        notebook.change(|pages| {
            for puzzle in pages
                .puzzles
                .iter_mut()
                .filter(|puzzle| self.posed.last() == Some(&puzzle.fen))
            {
                if is_solved {
                    puzzle.solve(now());
                } else {
                    puzzle.fail(now());
                }
            }
        });
    }

    /// Those from this run's sources that are not yet learnt.
    fn unlearnt<'a>(&self, notebook: &'a Notebook) -> impl Iterator<Item = &'a Puzzle> + use<'a> {
        let sources: Vec<_> = self.files.iter().map(|path| Notebook::key(path)).collect();
        notebook.pages.puzzles.iter().filter(move |puzzle| {
            puzzle.due.is_some()
                && puzzle
                    .source
                    .as_ref()
                    .map_or(sources.is_empty(), |source| sources.contains(source))
        })
    }

    /// The one that is due and has waited longest, unless it is among the last so many.
    fn due(&self, notebook: &Notebook, gap: usize) -> Option<(String, Problem)> {
        let last_posed = |puzzle: &Puzzle| self.posed.iter().rposition(|fen| *fen == puzzle.fen);
        let is_ready = |puzzle: &&Puzzle| {
            // One that was only skipped is not posed again in this run.
            puzzle.due <= Some(now())
                && last_posed(puzzle)
                    .is_none_or(|at| at + gap < self.posed.len() && puzzle.successes.is_some())
        };
        let mut ready: Vec<_> = self.unlearnt(notebook).filter(is_ready).collect();
        ready.sort_by_key(|puzzle| (puzzle.successes.is_none(), last_posed(puzzle)));
        ready
            .into_iter()
            .find_map(|puzzle| Some((puzzle.fen.clone(), problem_of(puzzle)?)))
    }

    pub fn pose(
        &mut self,
        notebook: &mut Notebook,
        presumed: Variant,
        judges: &mut Judges,
        stop: &AtomicBool,
    ) -> Result<Posing, Refusal> {
        let mut notices = Vec::new();
        if self.due(notebook, GAP).is_none() && self.files.is_empty() {
            self.search_own_games(notebook, judges, stop);
        }
        for path in &self.files {
            // A file that is missing is an error, even if some of its puzzles are due.
            let file = archive::open(path)?;
            if self.due(notebook, GAP).is_none() {
                notices.extend(search_archive(
                    path,
                    Reader::new(file),
                    notebook,
                    presumed,
                    judges,
                    stop,
                )?);
            }
        }
        Ok(
            match self.due(notebook, GAP).or_else(|| self.due(notebook, 0)) {
                _ if stop.load(Relaxed) => Posing::Stopped,
                Some((fen, problem)) => {
                    self.posed.push(fen);
                    Posing::Problem(Box::new(problem), notices)
                }
                None => Posing::NoMore(Some(self.unlearnt(notebook).count())),
            },
        )
    }

    /// Newest first, until one has a new puzzle.
    fn search_own_games(&self, notebook: &mut Notebook, judges: &mut Judges, stop: &AtomicBool) {
        for (path, game, sought) in own_games(&self.folder) {
            let key = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if notebook.pages.searched.get(&key) != Some(&game.ply())
                && let Some(found) = puzzles_in(&game, None, sought, judges, stop)
                && keep(notebook, key, game.ply(), found)
            {
                return;
            }
            if stop.load(Relaxed) {
                return;
            }
        }
    }
}

/// The saved games that were played here, each with the keyboard's sides.
pub fn own_games(folder: &DataFolder) -> impl Iterator<Item = (PathBuf, Game, Sought)> + use<> {
    Shelf(folder.clone())
        .all()
        .filter(|shelved| !shelved.game.is_loaded())
        .map(|shelved| {
            let sought = Sought::MissedWins(
                Side::BOTH.map(|side| !seats_in(&shelved.settings).has_player(side)),
            );
            (shelved.path, shelved.game, sought)
        })
}

/// Goes on from the last game that was searched, until one has a new puzzle.
fn search_archive(
    path: &Path,
    games: Reader,
    notebook: &mut Notebook,
    presumed: Variant,
    judges: &mut Judges,
    stop: &AtomicBool,
) -> Result<Option<Notice>, Refusal> {
    let key = Notebook::key(path);
    let (searched, mut bad, mut is_empty) = (
        notebook.pages.searched.get(&key).copied().unwrap_or(0),
        0,
        true,
    );
    let (mut games, mut team) = (
        games.take_while(|_| !stop.load(Relaxed)).peekable(),
        judges.team(),
    );
    let mut batch = Vec::new();
    while let Some(raw) = games.next() {
        let mut raw = raw.map_err(|error| FileError::Unreadable(path.to_owned(), error))?;
        is_empty = false;
        if raw.number <= searched {
            continue;
        }
        match raw.resolve(archive::presume(path, presumed)) {
            Ok(game) if judges.of(game.variant()).is_none() => {
                return Err(Refusal::CheckersOnly("puzzles"));
            }
            Ok(game) => batch.push((game, Sought::Shots)),
            Err(_) => bad += 1,
        }
        if batch.len() == GAMES_A_TURN * team.len() || games.peek().is_none() {
            let found = puzzles_among(
                &std::mem::take(&mut batch),
                Some(&key),
                &mut team,
                stop,
                &|| (),
            );
            if stop.load(Relaxed) || keep(notebook, key.clone(), raw.number, found) {
                break;
            }
        }
    }
    if is_empty && !stop.load(Relaxed) {
        return Err(FileError::Empty(path.to_owned()).into());
    }
    Ok((bad > 0).then(|| Notice::PassedOver(path.to_owned(), bad)))
}

/// Notes how far a source has been searched, and tells whether any of its puzzles is new.
fn keep(notebook: &mut Notebook, key: String, searched: usize, mut found: Vec<Puzzle>) -> bool {
    let mut boards = HashSet::new();
    found.retain(|new| {
        boards.insert(new.fen.clone())
            && notebook
                .pages
                .puzzles
                .iter()
                .all(|known| (&known.fen, &known.source) != (&new.fen, &new.source))
    });
    let has_new = !found.is_empty();
    notebook.change(|pages| {
        pages.searched.insert(key, searched);
        pages.puzzles.extend(found);
    });
    has_new
}

/// The same for several games, which a team shares out. `on_game` hears of each that is done.
fn puzzles_among(
    games: &[(Game, Sought)],
    source: Option<&str>,
    team: &mut [Judges],
    stop: &AtomicBool,
    on_game: &(dyn Fn() + Sync),
) -> Vec<Puzzle> {
    let shares = games
        .par_chunks(games.len().div_ceil(team.len()).max(1))
        .zip(team);
    let search = |(share, judges): (&[(Game, Sought)], &mut Judges)| {
        let each = share
            .iter()
            .filter_map(|(game, sought)| puzzles_in(game, source, *sought, judges, stop));
        each.inspect(|_| on_game()).flatten().collect::<Vec<_>>()
    };
    shares.flat_map_iter(search).collect()
}

/// Nothing, if the search was not finished.
fn puzzles_in(
    game: &Game,
    source: Option<&str>,
    sought: Sought,
    judges: &mut Judges,
    stop: &AtomicBool,
) -> Option<Vec<Puzzle>> {
    let wins = only_wins(judges.of(game.variant())?, game, sought, stop)
        .ok()
        .filter(|_| !stop.load(Relaxed))?;
    let players = Side::BOTH.map(|side| game.name(side).map(excerpt));
    let origin = match (sought, players) {
        (Sought::MissedWins(_), _) => format!(
            "your game of {}",
            game.tags
                .get("Date")
                .map_or_else(|| "an unknown day".to_owned(), excerpt)
        ),
        (_, [Some(first), Some(second)]) => format!("{first} v {second}"),
        _ => game
            .tags
            .get("Event")
            .map_or_else(|| "a game".to_owned(), excerpt),
    };
    let puzzle = |(ply, line): (usize, Line)| {
        let mut trail = game.trail().part(ply, ply);
        let fen = trail.board().fen();
        let record =
            |played| Some(trail.board().record(played)).filter(|_| trail.push(played).is_ok());
        Puzzle {
            source: source.map(str::to_owned),
            title: format!("From {origin}, move {}", game.move_number(ply)),
            game: game.variant().kind.name().to_owned(),
            rules: game.variant().rules.name().to_owned(),
            fen,
            line: line
                .moves
                .into_iter()
                .take(LONGEST_LINE)
                .map_while(record)
                .collect(),
            due: Some(0),
            successes: None,
        }
    };
    Some(wins.into_iter().map(puzzle).collect())
}

/// Nothing, if the notebook's entry makes no sense.
fn problem_of(puzzle: &Puzzle) -> Option<Problem> {
    let variant = Variant {
        kind: Kind::ALL
            .into_iter()
            .find(|kind| kind.name() == puzzle.game)?,
        rules: Rules::named(&puzzle.rules)?,
    };
    let mut book = Game::new(&Trail::set_up(variant, &puzzle.fen).ok()?.0);
    for text in &puzzle.line {
        book.play(book.board().read_recorded(text).ok()?).ok()?;
    }
    book.back(book.ply());
    book.has_moves().then(|| Problem {
        title: puzzle.title.clone(),
        result: Some(GameResult::Win(book.board().turn())),
        book,
    })
}

/// Every puzzle in some games, each board once.
pub struct Collection {
    team: Vec<Judges>,
    puzzles: Vec<Puzzle>,
    boards: HashSet<String>,
}

impl Collection {
    pub fn new(settings: &Settings) -> Self {
        let team = Judges::new(settings, settings.resources.tables(settings.variant.rules)).team();
        Self {
            team,
            puzzles: Vec::new(),
            boards: HashSet::new(),
        }
    }

    /// On all cores. `on_game` hears of each game that is done.
    pub fn search(&mut self, games: &[(Game, Sought)], on_game: &(dyn Fn() + Sync)) {
        let found = puzzles_among(
            games,
            None,
            &mut self.team,
            &AtomicBool::new(false),
            on_game,
        );
        self.puzzles.extend(
            found
                .into_iter()
                .filter(|puzzle| self.boards.insert(puzzle.fen.clone())),
        );
    }

    /// Each as PDN or PGN, with its solution.
    pub fn texts(&self) -> Vec<String> {
        let text = |Problem {
                        title,
                        mut book,
                        result,
                    }| {
            book.forward(LONGEST_LINE);
            let tags = [
                ("Event".to_owned(), title),
                ("Result".to_owned(), GameResult::spell(result).to_owned()),
            ];
            book.text(&Tags(tags.into()), Extent::Played).ok()
        };
        self.puzzles
            .iter()
            .filter_map(problem_of)
            .filter_map(text)
            .collect()
    }
}
