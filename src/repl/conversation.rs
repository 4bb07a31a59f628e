//! Shows the events that follow from a line, whoever typed it.

use std::sync::atomic::Ordering::Relaxed;
use std::{io, thread};

use anyhow::bail;
use indicatif::ProgressBar;

use super::printer::{Presentation, Printer};
use super::signals::IS_STOPPABLE;
use crate::app::{Driver, Presence};
use crate::console;
use crate::game::Move;
use crate::play::{Event, Notice, Refusal, Task};
use crate::render::{advice, answers, moves};

pub struct Options {
    pub presentation: Presentation,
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

pub struct Conversation {
    pub driver: Driver,
    pub printer: Printer,
    /// The number of the line being answered.
    pub line_number: u64,
    /// What the line that was last refused clearly meant, as it should be typed.
    pub correction: Option<String>,
    options: Options,
    /// What ends the run, if it came while the program was waiting for input.
    failure: Option<anyhow::Error>,
}

impl Conversation {
    pub fn new(driver: Driver, mut options: Options, at_terminal: bool) -> Self {
        options.explain |= at_terminal;
        Self {
            printer: Printer::new(options.presentation, &driver, at_terminal),
            driver,
            line_number: 0,
            correction: None,
            options,
            failure: None,
        }
    }

    /// Shows the first board, and lets the computer move if it is to.
    pub fn start(&mut self) -> anyhow::Result<()> {
        self.printer.flush()?;
        console::warn(self.driver.take_notices());
        // A job may have begun in the other view.
        IS_STOPPABLE.store(self.driver.job().is_some(), Relaxed);
        // A meeting shows the board once both players are there, and study has its own first words.
        match self.driver.presence() {
            Some(Presence::Invited | Presence::Present) | None if self.driver.has_events() => {}
            Some(Presence::Invited | Presence::Present) => self.printer.rejoining(&self.driver)?,
            _ => self
                .printer
                .opening(&self.driver, &self.options.introduction)?,
        }
        self.settle().map(drop)
    }

    /// Shows events until it is up to the keyboard again.
    pub fn settle(&mut self) -> anyhow::Result<Next> {
        let (mut advice, mut bar) = (Vec::new(), None::<ProgressBar>);
        while let Some(event) = self.next_event()? {
            if !matches!(event, Event::Progressed) {
                bar = None;
            }
            match event {
                Event::Quit => return Ok(Next::Quit),
                Event::Restyled if self.driver.settings().appearance.is_full_screen => {
                    self.printer.ok()?;
                    return Ok(Next::FullScreen);
                }
                Event::Promotions(choices) => return Ok(Next::Promotion(choices)),
                Event::Refused(refusal, line) => self.refuse(&refusal, &line)?,
                Event::Notice(failure @ Notice::PlayerFailed(_)) if self.options.strict => {
                    bail!(failure.to_string())
                }
                Event::Notice(notice) => {
                    self.printer.flush()?;
                    console::warn([notice]);
                }
                Event::Began(task) => {
                    IS_STOPPABLE.store(true, Relaxed);
                    if matches!(task, Task::Index | Task::Puzzle) && !self.printer.is_spoken() {
                        self.printer.flush()?;
                        bar = Some(console::spinner(answers::label(task)));
                    } else if let Task::Review { plies } = task
                        && !self.printer.is_spoken()
                    {
                        self.printer.flush()?;
                        bar = Some(console::progress_bar(
                            answers::label(task),
                            Some(plies as u64),
                        ));
                    }
                }
                Event::Progressed => bar.iter().for_each(|bar| bar.inc(1)),
                // At a terminal the computer's board would push the advice off the screen.
                Event::Advice { .. } | Event::StoppedShort(..) if self.printer.is_at_terminal() => {
                    advice.push(event);
                }
                event => self.show(&event)?,
            }
        }
        advice.iter().try_for_each(|advice| self.show(advice))?;
        self.printer.flush_if_full()?;
        Ok(Next::Line)
    }

    /// All that is known is on the screen before any wait for the computer or a friend.
    fn next_event(&mut self) -> io::Result<Option<Event>> {
        loop {
            match self.driver.poll() {
                None if self.driver.is_busy() => self.printer.flush()?,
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
        if self.driver.presence().is_none() {
            return Ok(());
        }
        let parted = self.driver.part();
        while let Some(event) = self.driver.poll() {
            match event {
                Event::Notice(notice) => console::warn([notice]),
                Event::Said(..) => self.show(&event)?,
                _ => {}
            }
        }
        self.printer.flush()?;
        Ok(parted?)
    }

    /// Waits for input, and meanwhile prints whatever arrives and calls `flush`.
    pub fn listening<T>(
        &mut self,
        mut flush: impl FnMut(&mut Self) + Send,
        wait: impl FnOnce() -> T,
    ) -> T {
        let bell = self.driver.bell();
        thread::scope(|scope| {
            scope.spawn(|| {
                while self.driver.wait(None) {
                    while let Some(event) = self.driver.poll() {
                        match event {
                            Event::Notice(notice) => {
                                drop(self.printer.aside(&[format!("warning: {notice}")]));
                            }
                            Event::Refused(refusal, line) => {
                                self.failure = self.refuse(&refusal, &line).err();
                            }
                            event => drop(self.show(&event)),
                        }
                    }
                    flush(self);
                }
            });
            let input = wait();
            bell.ring();
            input
        })
    }

    pub fn show(&mut self, event: &Event) -> io::Result<()> {
        self.printer.event(event, &self.driver)
    }

    pub fn refuse(&mut self, refusal: &Refusal, line: &str) -> anyhow::Result<()> {
        let explanation = self.options.explain.then(|| self.explain(refusal, line));
        self.printer.refusal(refusal, explanation)?;
        // The script's later lines were meant for a game that it does not have.
        if matches!(refusal, Refusal::Network(_)) && !self.printer.is_at_terminal() {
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
        let (table, notation) = (self.driver.shown(), self.driver.notation());
        if !self.printer.is_at_terminal() {
            return advice::explain(refusal, line, table, notation);
        }
        let Some(meant) = table.meant(refusal, line) else {
            return advice::explain_in_person(refusal, line, table, notation);
        };
        let spelt = moves::line(table.game().trail(), &meant, notation);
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
