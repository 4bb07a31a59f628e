//! Decides what is to be thought about next, and by whom.

use std::time::Duration;

use super::engines::Engines;
use super::jobs::{Jobs, Work};
use super::state::State;
use crate::engine::Skill;
use crate::play::{Awaited, Event, Task};
use crate::time;

/// A player with less time than this is not kept waiting.
const PRESSED: Duration = Duration::from_secs(30);

pub struct Thinking {
    pub jobs: Jobs,
    pub engines: Engines,
    /// A player waits this long at least, so that two moves can be seen apart.
    pub shortest_move: Duration,
    /// Whether the coach has yet to look at the last move.
    pub needs_coach: bool,
}

impl Thinking {
    pub fn new(jobs: Jobs, state: &State) -> Self {
        Self {
            jobs,
            engines: Engines::new(state),
            shortest_move: Duration::ZERO,
            needs_coach: false,
        }
    }

    pub fn start_game(&mut self, state: &State) {
        self.engines = Engines::new(state);
    }

    /// Drops the job that was for the game as it stood before a change.
    pub fn follow(&mut self, is_own_move: bool, state: &State) {
        self.jobs.current = None;
        self.needs_coach = is_own_move && state.settings.game.has_coach && state.has_adviser();
    }

    /// Begins what the game needs before the keyboard's next turn, if anything.
    pub fn begin_due_job(&mut self, state: &State) -> Option<Event> {
        let table = &state.table;
        // The computer does not move under the eyes of someone who is elsewhere, unless its clock runs.
        if (state.look.is_some() || state.mode.setup().is_some()) && table.clock().is_none() {
            return None;
        }
        let awaited = table.awaited();
        let time_left = awaited.and_then(|(side, _)| table.time_left(side, time::now()));
        // The coach does not look on the time of a player who has little.
        let is_pressed = time_left.is_some_and(|left| left.own < PRESSED);
        if std::mem::take(&mut self.needs_coach) && !is_pressed {
            return Some(self.begin(Task::Coach, self.engines.coach(table.game()), false));
        }
        let (side, awaited) = awaited?;
        let skill = Skill {
            seed: state.seed().wrapping_add(table.game().ply() as u64),
            ..state.settings.game.skill
        };
        let work = self
            .engines
            .ask(side, awaited, table.game(), skill, time_left);
        Some(match awaited {
            Awaited::Move => self.begin(Task::Move, work, !is_pressed),
            Awaited::Answer => self.begin(Task::DrawOffer, work, false),
        })
    }

    /// Drops any job that was for the board that was shown. A move that is dropped is begun again later.
    pub fn look_away(&mut self, drops_move: bool) {
        self.jobs.current.take_if(|job| match job.task {
            Task::Move => drops_move,
            task => matches!(task, Task::Hint | Task::Analysis | Task::Check),
        });
    }

    pub fn begin(&mut self, task: Task, work: Work, is_paced: bool) -> Event {
        self.jobs.begin(
            task,
            work,
            if is_paced {
                self.shortest_move
            } else {
                Duration::ZERO
            },
        );
        Event::Began(task)
    }
}
