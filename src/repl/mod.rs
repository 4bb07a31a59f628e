//! The read-eval loop: a line in, an answer out.

mod complete;
mod printer;
mod script;
mod terminal;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use anyhow::bail;

use crate::console;
use crate::play::{Answer, Refusal, Session, Words};
use printer::Printer;
pub use printer::{Detail, Presentation};

pub struct Options {
    pub presentation: Presentation,
    /// Whether the first refused line ends the run.
    pub strict: bool,
    pub explain: bool,
    /// Lines to show before the first board.
    pub introduction: Vec<String>,
}

/// Plays until `q`, or the end of the input.
pub fn run(session: Session, options: &Options) -> anyhow::Result<()> {
    let at_terminal = io::stdin().is_terminal();
    let printer = Printer::new(options.presentation, at_terminal);
    let mut repl = Repl {
        session,
        printer,
        strict: options.strict,
        explain: options.explain || at_terminal,
    };
    let played = if at_terminal {
        terminal::run(&mut repl, options)
    } else {
        script::run(&mut repl, options)
    };
    played.and(repl.printer.flush().map_err(Into::into))
}

struct Repl {
    session: Session,
    printer: Printer,
    strict: bool,
    explain: bool,
}

impl Repl {
    /// Shows the first board, and lets the computer move if it is to.
    fn start(&mut self, options: &Options) -> io::Result<()> {
        self.warn()?;
        self.printer.opening(&self.session, &options.introduction)?;
        self.let_computer_think()
    }

    /// Shows what a line was answered with, and all that follows from it.
    fn respond(
        &mut self,
        words: &Words,
        mut answer: Result<Answer, Refusal>,
        line_number: u64,
    ) -> anyhow::Result<ControlFlow<()>> {
        if let Ok(later @ Answer::Later(_)) = answer {
            self.printer.flush()?;
            answer = self.session.wait_for(later);
        }
        self.warn()?;
        match answer {
            Ok(Answer::Quit) => return Ok(ControlFlow::Break(())),
            Ok(answer) => self.printer.answer(&self.session, &answer)?,
            Err(refusal) => {
                self.printer.refusal(
                    &refusal,
                    self.explain.then(|| self.session.explain(words, &refusal)),
                )?;
                if self.strict {
                    bail!(
                        "line {line_number} was refused: {}",
                        refusal.to_string().lines().next().unwrap_or_default()
                    );
                }
            }
        }
        self.let_computer_think()?;
        Ok(ControlFlow::Continue(()))
    }

    fn let_computer_think(&mut self) -> io::Result<()> {
        let mut advice = None;
        while let Some(job) = self.session.next_job() {
            // The player's own move is on the screen before the computer starts to think.
            self.printer.flush()?;
            let Ok(answer) = self.session.conclude(job.run_here()) else {
                break;
            };
            self.warn()?;
            match answer {
                // At a terminal the computer's board would push the advice off the screen.
                Some(Answer::Advice(_)) if self.printer.is_at_terminal() => advice = answer,
                Some(answer) => self.printer.answer(&self.session, &answer)?,
                None => {}
            }
        }
        advice.map_or(Ok(()), |advice| self.printer.answer(&self.session, &advice))
    }

    fn warn(&mut self) -> io::Result<()> {
        let warnings = self.session.take_warnings();
        if !warnings.is_empty() {
            self.printer.flush()?;
            console::warn(warnings);
        }
        Ok(())
    }
}
