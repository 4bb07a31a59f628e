//! Decides what is to be thought about next, and by whom.

use std::time::{Duration, Instant};

use super::Coach;
use super::cast::Cast;
use super::jobs::{Finding, Jobs, Work};
use super::sitting::Sitting;
use crate::analysis::LONGEST_REVIEW;
use crate::engine::Skill;
use crate::game::{Move, Side};
use crate::play::{Actor, Awaited, Event, Input, Refusal, Table, Task};

/// A player with less time than this is not kept waiting.
const PRESSED: Duration = Duration::from_secs(30);

pub struct Thinking {
    pub jobs: Jobs,
    pub cast: Cast,
    /// A player waits this long at least, so that two moves can be seen apart.
    pub shortest_move: Duration,
    /// Whether the coach has yet to look at the last move.
    needs_coach: bool,
    games_started: u64,
}

impl Thinking {
    pub fn new(sitting: &Sitting) -> Self {
        Self {
            jobs: Jobs::new(),
            cast: Cast::new(sitting, None),
            shortest_move: Duration::ZERO,
            needs_coach: false,
            games_started: 1,
        }
    }

    pub fn start_game(&mut self, sitting: &Sitting) {
        self.cast = Cast::new(sitting, Some(&self.cast));
        (self.jobs.current, self.needs_coach) = (None, false);
        self.games_started += 1;
    }

    /// Drops the job that was for the table as it stood before some events.
    pub fn follow(&mut self, events: &[Event], sitting: &Sitting) {
        self.jobs.current = None;
        self.needs_coach = matches!(events, [Event::Moved(Actor::Keyboard)])
            && !matches!(sitting.settings.coach, Coach::Off)
            && sitting.require_adviser("coach").is_ok();
    }

    /// `shown` is the game's table, or one that is being looked at.
    pub fn hint(&mut self, sitting: &Sitting, shown: &Table) -> Result<Event, Refusal> {
        sitting.require_adviser("hint")?;
        shown.may_move(Actor::Keyboard)?;
        Ok(self.begin(Task::Hint, self.cast.hint(shown.game()), Duration::ZERO))
    }

    pub fn review(&mut self, sitting: &Sitting) -> Result<Event, Refusal> {
        sitting.require_adviser("review")?;
        let game = sitting.table.game();
        match game.ply() {
            0 => Err(Refusal::NothingToReview),
            plies @ 1..=LONGEST_REVIEW => Ok(self.begin(
                Task::Review { plies },
                self.cast.review(game),
                Duration::ZERO,
            )),
            _ => Err(Refusal::TooLongToReview(LONGEST_REVIEW)),
        }
    }

    /// Begins what the game needs before the keyboard's next turn, if anything.
    pub fn begin_due_job(&mut self, sitting: &Sitting) -> Option<Event> {
        let (table, skill) = (&sitting.table, sitting.settings.skill);
        let (game, awaited) = (table.game(), table.awaited());
        let time_left = awaited.and_then(|(side, _)| table.time_left(side, Instant::now()));
        // The coach does not look on the time of a player who has little.
        let is_pressed = time_left.is_some_and(|left| left.own < PRESSED);
        if std::mem::take(&mut self.needs_coach) && !is_pressed {
            return Some(self.begin(Task::Coach, self.cast.coach(game), Duration::ZERO));
        }
        let (side, awaited) = awaited?;
        let seed = self.next_seed(skill.seed).wrapping_add(game.ply() as u64);
        let work = self
            .cast
            .ask(side, awaited, game, Skill { seed, ..skill }, time_left);
        Some(match awaited {
            Awaited::Move if !is_pressed => self.begin(Task::Move, work, self.shortest_move),
            Awaited::Move => self.begin(Task::Move, work, Duration::ZERO),
            Awaited::Answer => self.begin(Task::DrawOffer, work, Duration::ZERO),
        })
    }

    /// Begins a job that the keyboard waits for.
    pub fn begin_now(&mut self, task: Task, work: Work) -> Event {
        self.begin(task, work, Duration::ZERO)
    }

    /// Has a side make a move that needs no thought, at the usual pace.
    pub fn dictate(&mut self, side: Side, played: Move) -> Event {
        self.begin(
            Task::Move,
            Box::new(move |_| Finding::Reply(side, Ok(Input::Move(played)))),
            self.shortest_move,
        )
    }

    /// Drops any job that was for the board that was shown. A move that is dropped is begun again later.
    pub fn look_away(&mut self, drops_move: bool) {
        self.jobs.current.take_if(|job| match job.task {
            Task::Move => drops_move,
            task => matches!(task, Task::Hint | Task::Analysis | Task::Check),
        });
    }

    pub const fn spare_coach(&mut self) {
        self.needs_coach = false;
    }

    /// A seed that differs from game to game.
    pub const fn next_seed(&self, seed: u64) -> u64 {
        seed.wrapping_add(self.games_started << 32)
    }

    fn begin(&mut self, task: Task, work: Work, shortest: Duration) -> Event {
        self.jobs.begin(task, work, shortest);
        Event::Began(task)
    }
}
