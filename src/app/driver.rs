//! What a view holds. It takes lines, waits for jobs and deadlines, and hands out events.
//!
//! A view shows each event before it asks for the next, or enters anything.

use std::time::{Duration, Instant};

use super::commands::{self, network, results, solving};
use super::context::Context;
use super::jobs::{Arrival, Waker};
use super::session::Change;
use super::settings::Settings;
use super::snapshot::Snapshot;
use crate::net::Failure;
use crate::play::{Command, Event, Notice, Refusal, Task, Tip, Words};
use crate::record::ReadOptions;
use crate::time;

/// On a screen the computer waits this long at least, so that the player sees two moves apart.
const SHORTEST_MOVE: Duration = Duration::from_millis(300);

pub struct Driver(pub(super) Context);

impl Driver {
    pub fn new(settings: Settings) -> Self {
        Self(Context::new(settings))
    }

    pub fn snapshot(&self) -> Snapshot<'_> {
        Snapshot::of(&self.0)
    }

    /// Answers a line, with events.
    pub fn enter(&mut self, words: &Words) {
        let answered = commands::enter(&mut self.0, words);
        self.0.report(answered, words.text);
    }

    pub fn obey(&mut self, command: Command) {
        let obeyed = commands::run(&mut self.0, command);
        self.0.report(obeyed, "");
    }

    /// The next event that needs no waiting.
    pub fn poll(&mut self) -> Option<Event> {
        let cx = &mut self.0;
        loop {
            while let Some(notice) = cx.session.notices().pop() {
                cx.events.push_front(Event::Notice(notice));
            }
            if !cx.events.is_empty() || cx.thinking.jobs.current.is_some() {
                return cx.events.pop_front();
            } else if solving::follow_problem(cx) {
                continue;
            } else if let Some(began) = cx.thinking.begin_due_job(&cx.session) {
                return Some(began);
            } else if let Some(warning) = cx.time_warning.take(&cx.session) {
                return Some(warning.into());
            }
            let line = cx.held.pop_front()?;
            let words = Words::of(&line);
            let answered =
                Command::parse(&words).and_then(|command| commands::answer(cx, command, &words));
            cx.held.retain(|_| answered.is_ok());
            cx.report(answered, &line);
        }
    }

    /// The next event, or nothing once it is up to the keyboard.
    pub fn settle(&mut self) -> Option<Event> {
        loop {
            match self.poll() {
                None if self.is_busy() => self.wait(None),
                event => return event,
            };
        }
    }

    /// Whether the keyboard's next line has to wait.
    pub fn is_busy(&self) -> bool {
        self.0.thinking.jobs.current.is_some() || network::holds_script(&self.0)
    }

    /// Waits until there may be more to poll, or until a time. False means that a view woke it.
    pub fn wait(&mut self, until: Option<Instant>) -> bool {
        let cx = &mut self.0;
        let is_network = cx.session.mode.network_game().is_some();
        let deadline = if is_network {
            network::deadline(cx)
        } else {
            cx.session.table.deadline()
        };
        let warning = cx
            .time_warning
            .deadline(&cx.session)
            .filter(|&due| due > time::now());
        let followed = match cx
            .thinking
            .jobs
            .wait(until.into_iter().chain(deadline).chain(warning).min())
        {
            Arrival::Wake => return false,
            Arrival::News => network::take_news(cx),
            Arrival::Time if is_network => network::meet_deadlines(cx),
            Arrival::Time => cx.commit(Change::CheckFlag),
            Arrival::Found {
                result,
                was_interrupted,
            } => results::conclude(cx, result, was_interrupted),
            Arrival::Step => {
                cx.events.push_back(Event::Progressed);
                Ok(())
            }
            Arrival::Building(percent) => {
                cx.events.push_back(Event::Building(percent));
                Ok(())
            }
            Arrival::CanResume(game) => {
                cx.events
                    .extend(cx.is_fresh().then_some(Event::Tip(Tip::CanResume(game))));
                Ok(())
            }
        };
        cx.report(followed, "");
        true
    }

    pub fn waker(&self) -> Waker {
        self.0.thinking.jobs.waker()
    }

    /// Asks any job for its best answer so far.
    pub fn interrupt(&mut self) {
        self.0.thinking.jobs.interrupt();
    }

    /// Forgets the lines that wait for the computer's move.
    pub fn drop_held_lines(&mut self) {
        self.0.held.clear();
    }

    /// Tells whether a screen is watching. For one, moves are paced and the score keeps deepening.
    pub fn set_watched(&mut self, is_watched: bool) {
        let history =
            (is_watched && self.snapshot().keeps_score()).then(|| self.0.session.shown_history());
        let waker = self.waker();
        self.0.thinking.shortest_move = if is_watched {
            SHORTEST_MOVE
        } else {
            Duration::ZERO
        };
        if let Some(live_eval) = &mut self.0.live_eval {
            live_eval.watch(history, waker);
        }
    }

    /// To be called before a script's `accept` or `decline`, which may have to wait for its offer.
    pub fn expect_offer(&mut self) {
        network::expect_offer(&mut self.0);
    }

    pub fn read_options(&self) -> ReadOptions {
        self.0.session.read_options()
    }

    /// The warnings that have not been handed out as events yet.
    pub const fn notices(&mut self) -> &mut Vec<Notice> {
        self.0.session.notices()
    }

    /// Makes a change before any view is shown. A view starts with the board, so it is not told.
    pub fn prepare(&mut self, change: Change) -> Result<(), Refusal> {
        commands::files::commit_noting_archive(&mut self.0, change)?;
        self.0
            .events
            .retain(|event| !matches!(event, Event::Game(_) | Event::Tip(_)));
        Ok(())
    }

    /// Waits for a command that was given before any view. Its answers wait for the view, but for a refusal.
    pub fn finish_opening(&mut self, mut on_wait: impl FnMut(Task)) -> Result<(), Refusal> {
        while self.0.thinking.jobs.current.is_some() || self.0.call.is_some() {
            self.0
                .thinking
                .jobs
                .current
                .iter()
                .for_each(|job| on_wait(job.task));
            self.wait(Some(time::now() + Duration::from_millis(100)));
        }
        for event in std::mem::take(&mut self.0.events) {
            if let Event::Refused(refusal, _) = event {
                return Err(refusal);
            }
            self.0.events.extend(
                Some(event).filter(|event| !matches!(event, Event::Began(_) | Event::Building(_))),
            );
        }
        Ok(())
    }

    /// Before the program ends: warns of work that is not saved, waits until any friend has all that
    /// was done here, and says goodbye. For a script it is a failure if a move never arrives.
    pub fn part(&mut self) -> Result<(), Failure> {
        self.0.commit(Change::SaveAgain).ok();
        self.0
            .warn(self.0.session.store().unsaved().map(Notice::NotSaved));
        self.0.call = None;
        let mut since = time::now();
        let mut was_owing = network::owes_play(&self.0);
        while let Some(patience) =
            network::say_goodbye(&mut self.0).filter(|&patience| time::since(since) < patience)
        {
            self.wait(Some(since + patience));
            if was_owing && !network::owes_play(&self.0) {
                was_owing = false;
                since = time::now();
            }
        }
        if was_owing {
            Err(Failure::Undelivered)
        } else {
            Ok(())
        }
    }
}
