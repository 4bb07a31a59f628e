//! Chooses the next puzzle, and has more made as they are needed.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;

use super::mining::{search_archive, search_own_games};
use super::next_problem::NextProblem;
use crate::analysis::puzzles::{RatedPuzzle, built_in};
use crate::app::judges::Judges;
use crate::game::Variant;
use crate::play::{PuzzleSource, RatingChange, Refusal, Remaining};
use crate::record::{ReadOptions, archive};
use crate::sort::StableSort;
use crate::store::DataFolder;
use crate::store::progress::{Day, PlayerProgress, ProgressFile, Puzzle};

/// A puzzle that was failed waits until so many others have been posed, or one if there are few.
const GAP: usize = 3;
/// A built-in puzzle is drawn from so many of those nearest to the player's rating.
const NEAREST: usize = 20;
/// While there are built-in puzzles to pose, nobody waits for more of their games to be searched.
const GAMES_A_PUZZLE: usize = 2;

#[derive(Clone)]
pub struct Puzzles {
    source: PuzzleSource,
    /// That of the built-in puzzles.
    variant: Variant,
    folder: DataFolder,
    rng: Rng,
    /// Those that have been posed in this run, the latest last.
    posed: Vec<Puzzle>,
}

impl Puzzles {
    pub const fn new(source: PuzzleSource, variant: Variant, folder: DataFolder, rng: Rng) -> Self {
        Self {
            source,
            variant,
            folder,
            rng,
            posed: Vec::new(),
        }
    }

    pub fn restarted(&self) -> Self {
        Self {
            posed: Vec::new(),
            ..self.clone()
        }
    }

    fn files(&self) -> &[PathBuf] {
        if let PuzzleSource::Files(files) = &self.source {
            files
        } else {
            &[]
        }
    }

    /// A built-in puzzle changes the rating the first time that it is met, and is kept only if it is failed.
    pub fn record(&self, progress: &mut ProgressFile, is_solved: bool) -> Option<RatingChange> {
        let posed = self.posed.last()?;
        let mut change = None;
        progress.change(|data| {
            if let Some(rating) = posed.rating
                && let play = data.ratings.entry(self.variant.family_name()).or_default()
                && play.tried.insert(posed.fen.clone())
            {
                let before = play.rating.rounded();
                play.rating = play.rating.after(rating, is_solved);
                play.solved = play.solved.saturating_add(is_solved.into());
                change = Some(RatingChange {
                    before,
                    after: play.rating.rounded(),
                });
                data.puzzles.extend((!is_solved).then(|| posed.clone()));
            }
            for puzzle in data
                .puzzles
                .iter_mut()
                .filter(|puzzle| puzzle.fen == posed.fen)
            {
                puzzle.record(is_solved, Day::today());
            }
        });
        change
    }

    /// Those from this run's sources that are kept, and not yet learnt.
    fn unlearnt<'a>(&self, player: &'a PlayerProgress) -> impl Iterator<Item = &'a Puzzle> {
        let sources: Vec<_> = self
            .files()
            .iter()
            .map(|path| ProgressFile::key(path))
            .collect();
        let is_wanted = move |puzzle: &Puzzle| match (&puzzle.source, puzzle.rating) {
            (Some(source), _) => sources.contains(source),
            (None, None) => self.source == PuzzleSource::Mixed,
            (None, Some(_)) => {
                sources.is_empty()
                    && puzzle.variant().map(Variant::family_name)
                        == Some(self.variant.family_name())
            }
        };
        player
            .puzzles
            .iter()
            .filter(move |puzzle| puzzle.due.is_some() && is_wanted(puzzle))
    }

    /// The one that is due and has waited longest, unless it is among the last so many.
    fn due(&self, player: &PlayerProgress, gap: usize) -> Option<Puzzle> {
        let today = Day::today();
        let last_posed =
            |puzzle: &Puzzle| self.posed.iter().rposition(|posed| posed.fen == puzzle.fen);
        let is_ready = |puzzle: &&Puzzle| {
            // One that was only skipped is not posed again in this run.
            puzzle.due <= Some(today)
                && last_posed(puzzle)
                    .is_none_or(|at| at + gap < self.posed.len() && puzzle.successes.is_some())
        };
        let mut ready: Vec<_> = self.unlearnt(player).filter(is_ready).collect();
        ready.stable_sort_by_key(|puzzle| (puzzle.successes.is_none(), last_posed(puzzle)));
        ready
            .into_iter()
            .find(|puzzle| puzzle.problem().is_some())
            .cloned()
    }

    /// A built-in one near the player's rating, which they have not met.
    fn fresh(&mut self, player: &PlayerProgress) -> Option<Puzzle> {
        let play = player
            .ratings
            .get(&self.variant.family_name())
            .cloned()
            .unwrap_or_default();
        let is_new = |puzzle: &RatedPuzzle| {
            !play.tried.contains(puzzle.fen)
                && self.posed.iter().all(|posed| posed.fen != puzzle.fen)
        };
        let mut puzzles: Vec<_> = (1..)
            .zip(built_in(self.variant))
            .filter(|(_, puzzle)| self.files().is_empty() && is_new(puzzle))
            .collect();
        self.rng.shuffle(&mut puzzles);
        puzzles.stable_sort_by_key(|(_, puzzle)| puzzle.rating.0.abs_diff(play.rating.rounded().0));
        puzzles.truncate(NEAREST);
        let (number, puzzle): (usize, _) = self.rng.choice(puzzles)?;
        Some(Puzzle {
            source: None,
            rating: Some(puzzle.rating),
            title: format!("Puzzle {number}"),
            game: self.variant.kind.name().to_owned(),
            rules: self.variant.rules.name().to_owned(),
            fen: puzzle.fen.to_owned(),
            line: puzzle.moves.split(' ').map(str::to_owned).collect(),
            due: None,
            successes: None,
        })
    }

    /// New built-in puzzles take turns with those that are due.
    pub fn pose(
        &mut self,
        progress: &mut ProgressFile,
        options: ReadOptions,
        judges: &mut Judges,
        stop: &AtomicBool,
    ) -> Result<NextProblem, Refusal> {
        let mut notices = Vec::new();
        let fresh = self.fresh(&progress.data);
        let is_turn_of_fresh =
            fresh.is_some() && self.posed.last().is_some_and(|last| last.due.is_some());
        if self.source == PuzzleSource::Mixed
            && !is_turn_of_fresh
            && self.due(&progress.data, GAP).is_none()
        {
            let most = if fresh.is_some() {
                GAMES_A_PUZZLE
            } else {
                usize::MAX
            };
            search_own_games(&self.folder, most, progress, judges, stop);
        }
        for path in self.files() {
            // A file that is missing is an error, even if some of its puzzles are due.
            let file = archive::open(path)?;
            if self.due(&progress.data, GAP).is_none() {
                notices.extend(search_archive(
                    path,
                    file.games(options),
                    progress,
                    judges,
                    stop,
                )?);
            }
        }
        let due = self.due(&progress.data, GAP).filter(|_| !is_turn_of_fresh);
        let mut chosen = due.or(fresh).or_else(|| self.due(&progress.data, 1));
        if let Some(puzzle) = chosen.as_mut().filter(|puzzle| puzzle.rating.is_some()) {
            // It may have been failed under the other English rules.
            self.variant.rules.name().clone_into(&mut puzzle.rules);
        }
        Ok(match chosen.as_ref().and_then(Puzzle::problem) {
            _ if stop.load(Relaxed) => NextProblem::Stopped,
            Some(problem) => {
                self.posed.extend(chosen);
                NextProblem::Problem(Box::new(problem), notices)
            }
            None => NextProblem::NoMore(
                Remaining::Puzzles(self.unlearnt(&progress.data).count()),
                notices,
            ),
        })
    }
}
