//! Our own engine, as a player.

use std::time::{Duration, Instant};

use super::{Choice, Fault, Player, SearchBudget, Turn};
use crate::engine::endgames::Patience;
use crate::engine::{LazyEngine, Limits, Report, Request, Searchable, Skill};
use crate::game::{Move, Side, TimeLeft, mix};
use crate::history::with_draughts;

const DRAW_NODES: u64 = 400_000;
/// A gentle level that outnumbers so few pieces will soon want the tables, to finish them off.
const FEW_ENEMIES: u32 = 4;

pub struct Computer(pub LazyEngine);

impl Computer {
    /// Never spent on thought, since every move also takes a moment to be made and saved.
    pub const RESERVE: Duration = Duration::from_millis(750);
}

impl Player for Computer {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.0.open().clear();
        // It is read now, so that no timed move waits for that.
        self.0.book();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Choice, Fault> {
        if let Some(choice) = from_book(&self.0, turn) {
            return Ok(choice);
        }
        let choice = match turn.orders {
            SearchBudget::Skill(skill) => {
                with_draughts!(turn.history, boards => choose(&mut self.0, boards, skill, turn))
                    .map(|played| (played, None))
            }
            SearchBudget::Limits(limits) => {
                search(&mut self.0, turn, limits).map(|report| (report.best, Some(report)))
            }
        };
        let (played, report) = choice.ok_or(Fault::NoMove)?;
        Ok(Choice { played, report })
    }

    fn accepts_draw(&mut self, side: Side, turn: &Turn) -> Result<bool, Fault> {
        // Another engine thinks it over, so that an offer does not change the rest of a seeded game.
        let report = search(&mut self.0.fresh(), turn, Limits::nodes(DRAW_NODES));
        Ok(report.is_none_or(|report| !turn.is_ahead(side, report.score.in_men())))
    }
}

/// A level varies among the best moves, by its seed. Without a level, it plays the hardest to answer.
fn from_book(lazy_engine: &LazyEngine, turn: &Turn) -> Option<Choice> {
    let entry = match turn.orders {
        SearchBudget::Skill(skill) if skill.level.uses_book() => {
            let seed = mix(skill.seed, turn.history.key_at(turn.history.ply()));
            fastrand::Rng::with_seed(seed).choice(lazy_engine.book_moves(turn.history))?
        }
        SearchBudget::Skill(_) => return None,
        SearchBudget::Limits(_) => lazy_engine
            .book()?
            .hardest(turn.history, &lazy_engine.book_moves(turn.history))?,
    };
    let report = Report {
        best: entry.played,
        line: vec![entry.played],
        score: entry.score,
        depth: 0,
        nodes: 0,
        elapsed: Duration::ZERO,
    };
    Some(Choice {
        played: entry.played,
        report: Some(report),
    })
}

/// A timed move gives up to half of its time to tables that are not built yet.
fn patience(time: Option<Duration>, turn: &Turn) -> Option<Patience> {
    let on_clock = turn.time_left.and_then(|left| share(left).usual_time);
    let least = time.into_iter().chain(on_clock).min();
    least.map(|time| Patience::Within(time / 2))
}

fn choose<B: Searchable>(
    lazy_engine: &mut LazyEngine,
    boards: &[B],
    mut skill: Skill,
    turn: &Turn,
) -> Option<Move> {
    let board = boards.last()?;
    let [own, enemy] = board.forces();
    if let Some(folder) = lazy_engine
        .resources
        .endgames
        .as_ref()
        .filter(|_| own > enemy && enemy <= FEW_ENEMIES)
    {
        folder.begin_early(board);
    }
    let started = Instant::now();
    let (engine, tables) = if skill.uses_endgames(boards) && board.moves().len() > 1 {
        lazy_engine.open_for(board, patience(skill.time, turn), turn.stop)
    } else {
        (lazy_engine.open(), None)
    };
    let waited = started.elapsed();
    skill.time = skill.time.map(|time| time.saturating_sub(waited));
    let on_clock = turn.time_left.map(|left| share(left).after(waited));
    let best = engine.choose(boards, skill, on_clock, tables, turn.stop)?;
    Some(board.general(best))
}

fn share(left: TimeLeft) -> Limits {
    Limits::on_clock(
        left.own.saturating_sub(Computer::RESERVE),
        left.increment,
        left.moves,
    )
}

fn search(lazy_engine: &mut LazyEngine, turn: &Turn, limits: Limits) -> Option<Report<Move>> {
    let patience = patience(limits.usual_time.or(limits.time), turn);
    with_draughts!(turn.history, boards => {
        let board = boards.last()?;
        let started = Instant::now();
        let (engine, endgames) = lazy_engine.open_for(board, patience, turn.stop);
        let request = Request {
            endgames,
            presses: true,
            stop: turn.stop,
            ..Request::new(boards, limits.after(started.elapsed()))
        };
        let report = engine.search(request, &mut |report| {
            (turn.on_report)(&report.general(board));
        });
        report.map(|report| report.general(board))
    })
}
