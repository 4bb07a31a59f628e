//! Shows the events that follow from a line, whoever typed it.

use std::sync::atomic::Ordering::Relaxed;
use std::{io, thread};

use anyhow::bail;
use indicatif::ProgressBar;

use super::output::Output;
use super::signals::IS_STOPPABLE;
use crate::app::{Driver, Snapshot};
use crate::console;
use crate::game::Move;
use crate::play::{Event, FriendEvent, Notice, Refusal, Task, Tip};
use crate::render::{advice, answers, moves};

pub struct Options {
    /// Whether the first refused line ends the run.
    pub strict: bool,
    pub explain: bool,
    /// Lines to show before the first board.
    pub introduction: Vec<String>,
}

/// What the keyboard is to do next.
pub enum Next {
    Line,
    Promotion(Vec<Move>),
    FullScreen,
    Quit,
}

pub struct Conversation<O> {
    pub driver: Driver,
    pub output: O,
    /// The number of the line being answered.
    pub line_number: u64,
    /// What the line that was last refused clearly meant, as it should be typed.
    pub correction: Option<String>,
    options: Options,
    /// What ends the run, if it came while the program was waiting for input.
    failure: Option<anyhow::Error>,
}

impl<O: Output> Conversation<O> {
    pub const fn new(driver: Driver, output: O, options: Options) -> Self {
        Self {
            driver,
            output,
            line_number: 0,
            correction: None,
            options,
            failure: None,
        }
    }

    pub fn is_attended(&self) -> bool {
        self.driver.snapshot().settings.is_attended
    }

    /// Shows the first board, and lets the computer move if it is to.
    pub fn start(&mut self) -> anyhow::Result<()> {
        for notice in std::mem::take(self.driver.notices()) {
            self.output.warn(&notice, false)?;
        }
        let snapshot = self.driver.snapshot();
        // A job may have begun in the other view.
        IS_STOPPABLE.store(snapshot.job.is_some(), Relaxed);
        self.output.begin(&self.options.introduction, &snapshot)?;
        self.settle().map(drop)
    }

    /// Shows events until it is up to the keyboard again.
    pub fn settle(&mut self) -> anyhow::Result<Next> {
        let mut advice = Vec::new();
        let mut bar = None::<ProgressBar>;
        let tables_bar = console::TablesBar::new(self.is_heard_live());
        while let Some(event) = self.next_event()? {
            bar = bar.filter(|_| matches!(event, Event::Progressed | Event::Building(_)));
            if !matches!(event, Event::Progressed | Event::Building(_)) {
                tables_bar.show(None);
            }
            match event {
                Event::Quit => return Ok(self.show(&event).map(|()| Next::Quit)?),
                Event::Promotions(choices) => return Ok(Next::Promotion(choices)),
                Event::Refused(refusal, line) => self.refuse(&refusal, &line)?,
                Event::Notice(failure @ Notice::PlayerFailed(_)) if self.options.strict => {
                    bail!(failure.to_string())
                }
                Event::Notice(notice) => self.output.warn(&notice, false)?,
                Event::Began(task) => bar = self.begin(task)?,
                Event::Progressed => bar.iter().for_each(|bar| bar.inc(1)),
                Event::Building(percent) => match &bar {
                    Some(bar) => bar.set_message(console::tables_message(percent)),
                    None => tables_bar.show(percent),
                },
                // At a terminal the computer's board would push the advice off the screen.
                Event::Tip(Tip::Advice { .. } | Tip::StoppedShort(..)) if self.is_attended() => {
                    advice.push(event);
                }
                Event::Done(_) if self.driver.snapshot().settings.appearance.is_full_screen => {
                    return Ok(self.show(&event).map(|()| Next::FullScreen)?);
                }
                Event::Game(_)
                | Event::Board(_)
                | Event::Friend(..)
                | Event::Done(_)
                | Event::Answer(_)
                | Event::Tip(_)
                | Event::Chime => self.show(&event)?,
            }
        }
        advice.iter().try_for_each(|advice| self.show(advice))?;
        self.output.end_answer(&self.driver)?;
        Ok(Next::Line)
    }

    /// A long task gets a bar, unless the screen is being read out.
    fn begin(&mut self, task: Task) -> io::Result<Option<ProgressBar>> {
        IS_STOPPABLE.store(true, Relaxed);
        self.output.flush()?;
        Ok(match task {
            _ if self.driver.snapshot().settings.appearance.is_spoken => None,
            Task::Review { plies } => Some(console::progress_bar(
                answers::label(task),
                Some(plies as u64),
            )),
            _ => matches!(task, Task::Index | Task::Puzzle)
                .then(|| console::spinner(answers::label(task))),
        })
    }

    /// A script hears nothing that depends on how long the tables take.
    fn is_heard_live(&self) -> bool {
        self.is_attended() && self.driver.snapshot().settings.appearance.is_spoken
    }

    /// All that is known is on the screen before any wait for the computer or a friend.
    fn next_event(&mut self) -> io::Result<Option<Event>> {
        loop {
            match self.driver.poll() {
                None if self.driver.is_busy() => self.output.flush()?,
                event => return Ok(event),
            }
            self.driver.wait(None);
        }
    }

    pub fn check_failure(&mut self) -> anyhow::Result<()> {
        self.failure.take().map_or(Ok(()), Err)
    }

    /// Says goodbye to any friend, and shows what they said meanwhile.
    pub fn part(&mut self) -> anyhow::Result<()> {
        let flushed = self.output.flush();
        let is_network = self.driver.snapshot().presence.is_some();
        let parted = self.driver.part();
        for notice in std::mem::take(self.driver.notices()) {
            self.output.warn(&notice, false)?;
        }
        while is_network && let Some(event) = self.driver.poll() {
            if let Event::Notice(notice) = &event {
                self.output.warn(notice, false)?;
            } else if matches!(event, Event::Friend(FriendEvent::Said(..), _)) {
                self.show(&event)?;
            }
        }
        flushed.and(self.output.finish(&self.driver))?;
        Ok(parted?)
    }

    /// Waits for input, and meanwhile prints whatever arrives and calls `flush`.
    pub fn listening<T>(
        &mut self,
        mut flush: impl FnMut(&mut Self) + Send,
        wait: impl FnOnce() -> T,
    ) -> T {
        let waker = self.driver.waker();
        thread::scope(|scope| {
            scope.spawn(|| {
                while self.driver.wait(None) {
                    while let Some(event) = self.driver.poll() {
                        if let Event::Refused(refusal, line) = &event {
                            self.failure = self.refuse(refusal, line).err();
                        } else if let Event::Notice(notice) = &event {
                            self.output.warn(notice, true).ok();
                        } else {
                            self.show(&event).ok();
                        }
                    }
                    flush(self);
                }
            });
            let input = wait();
            waker.wake();
            input
        })
    }

    pub fn show(&mut self, event: &Event) -> io::Result<()> {
        self.output.event(event, &self.driver.snapshot())
    }

    pub fn refuse(&mut self, refusal: &Refusal, line: &str) -> anyhow::Result<()> {
        let explanation =
            (self.options.explain || self.is_attended()).then(|| self.explain(refusal, line));
        self.output.refusal(refusal, explanation)?;
        // The script's later lines were meant for a game that it does not have.
        if matches!(refusal, Refusal::Network(_)) && !self.is_attended() {
            bail!(refusal.to_string());
        } else if self.options.strict {
            bail!(
                "line {} was refused: {}",
                self.line_number,
                refusal.messages().swap_remove(0)
            );
        }
        Ok(())
    }

    /// At a terminal, a line with one clear meaning also leaves its correction.
    fn explain(&mut self, refusal: &Refusal, line: &str) -> String {
        let Snapshot {
            shown: table,
            notation,
            ..
        } = self.driver.snapshot();
        if !self.is_attended() {
            return advice::explain(refusal, line, table, notation);
        }
        let Some(meant) = table.meant(refusal, line) else {
            return advice::explain_in_person(refusal, line, table, notation);
        };
        let spelt = moves::line(table.game().history(), &meant, notation);
        let (correction, question) = match &spelt[..] {
            [only] => (
                only.clone(),
                format!("Did you mean {only}? Enter plays it."),
            ),
            _ => (
                format!("play {}", spelt.join(", ")),
                format!("That is a line of {} moves. Enter plays them.", spelt.len()),
            ),
        };
        self.correction = Some(correction);
        question
    }
}
