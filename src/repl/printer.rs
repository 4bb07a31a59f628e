//! Prints events and boards. This is the only place where the prompt writes to stdout.

use std::io::{self, IsTerminal, Write};

use owo_colors::{OwoColorize, Style};

use crate::console;
use crate::game::{Notation, Side};
use crate::play::{Actor, Event, Refusal, Table, Tidings};
use crate::render::{self, Layout, Look, Scene, answers, friend, help, plain, status, words};
use crate::text::{self, Escaped};

/// Output waits until there is this much of it, or the program is about to wait.
const BATCH: usize = 1 << 16;
const BELL: u8 = 7;

/// How much of the board is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Drawing,
    Words,
}

#[derive(Clone, Copy, Debug)]
pub struct Presentation {
    pub look: Look,
    pub detail: Detail,
    /// Whether boards and turn lines are left out, unless they are asked for.
    pub quiet: bool,
}

pub struct Printer {
    out: Vec<u8>,
    presentation: Presentation,
    at_terminal: bool,
    flipped: bool,
    /// The friend's side when the board was last turned to put that at the top.
    faced: Option<Side>,
    frame: plain::Frame,
}

impl Printer {
    pub fn new(presentation: Presentation, at_terminal: bool) -> Self {
        Self {
            out: Vec::new(),
            presentation,
            at_terminal,
            flipped: false,
            faced: None,
            frame: plain::Frame::default(),
        }
    }

    pub const fn is_at_terminal(&self) -> bool {
        self.at_terminal
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let written = io::stdout()
            .write_all(&self.out)
            .and_then(|()| io::stdout().flush());
        self.out.clear();
        written
    }

    pub fn flush_if_full(&mut self) -> io::Result<()> {
        if self.out.len() >= BATCH {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// What has been printed and not flushed, for the line editor to show instead.
    pub fn take(&mut self) -> String {
        String::from_utf8(std::mem::take(&mut self.out)).unwrap_or_default()
    }

    pub fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        match text.as_ref() {
            // Nearly every line, and much quicker than formatting.
            text if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                self.out.write_all(text.as_bytes())?;
            }
            text => write!(self.out, "{}", Escaped(text))?,
        }
        self.out.write_all(b"\n")
    }

    fn styled(&mut self, text: impl AsRef<str>, style: Style) -> io::Result<()> {
        if self.presentation.look.colour {
            writeln!(self.out, "{}", Escaped(text.as_ref()).style(style))
        } else {
            self.line(text)
        }
    }

    pub fn echo(&mut self, line: &str) -> io::Result<()> {
        self.out.write_all(b"> ")?;
        self.line(line)
    }

    pub const fn is_quiet(&self) -> bool {
        self.presentation.quiet
    }

    pub fn greeting(&mut self, table: &Table, notation: Notation) -> io::Result<()> {
        let example = help::example(table.game().variant().kind, notation);
        self.line(format!(
            "Type a move such as {example}, help for the commands, or q to quit."
        ))
    }

    pub fn opening(
        &mut self,
        table: &Table,
        notation: Notation,
        introduction: &[String],
    ) -> io::Result<()> {
        if self.presentation.quiet {
            return self.ending(table);
        }
        self.lines(introduction)?;
        self.board(table, notation)
    }

    pub fn event(&mut self, event: &Event, table: &Table, notation: Notation) -> io::Result<()> {
        let (
            Presentation {
                look,
                detail,
                quiet,
            },
            said,
        ) = (self.presentation, || answers::lines(event, table, notation));
        match event {
            Event::Moved(Actor::Keyboard)
            | Event::Changed
            | Event::Flip
            | Event::Set
            | Event::Said(Actor::Keyboard, _)
            | Event::Named(Actor::Keyboard)
            | Event::Declined(Actor::Keyboard, _) => self.ok()?,
            Event::Written(..)
            | Event::Offered(Actor::Keyboard, _)
            | Event::Link(Tidings::HungUp) => {
                self.ok()?;
                if self.at_terminal && !quiet {
                    self.line(format!("  {}", said().concat()))?;
                }
            }
            Event::Agreed(Actor::Keyboard, _) => {
                self.ok()?;
                self.lines(&said())?;
            }
            Event::Moved(_) | Event::Hint(_) | Event::Advice { .. } | Event::Offered(..) => {
                self.styled(said().concat(), Style::new().bold())?;
            }
            Event::Ended => self.ending(table)?,
            Event::Chime => self.out.push(BELL),
            Event::Link(Tidings::Inviting(invitation) | Tidings::CodeUsedUp(Some(invitation)))
                if quiet =>
            {
                self.line(invitation.to_string())?;
            }
            Event::Link(
                Tidings::Inviting(_) | Tidings::CodeUsedUp(_) | Tidings::Met | Tidings::Overtaken,
            ) if !quiet => self.lines(&said())?,
            Event::Link(_) => self.aside(&said())?,
            Event::Board => self.board(table, notation)?,
            Event::Review(review) if detail == Detail::Drawing => {
                self.lines(&answers::charted(review, table.game(), notation, look))?;
            }
            _ => self.lines(&said())?,
        }
        self.flipped ^= matches!(event, Event::Flip);
        if matches!(event, Event::Moved(_)) && detail == Detail::Words {
            self.lines(words::last_move(table.game(), notation).as_slice())?;
        }
        let shows_board = match event {
            Event::Ended => false,
            Event::Link(Tidings::HungUp) | Event::Flip => true,
            event => event.changes_game(),
        };
        if shows_board && quiet {
            self.ending(table)?;
        } else if shows_board {
            self.out.push(b'\n');
            self.board(table, notation)?;
        }
        if event.changes_game() && table.outcome().is_some() && !quiet {
            let rematch = if self.at_terminal {
                ". Type new to offer a rematch."
            } else {
                ""
            };
            self.lines(friend::score(table).map(|score| score + rematch).as_slice())?;
        }
        match friend::tip(event, table) {
            Some(tip) if self.at_terminal && !quiet => self.line(tip),
            _ => Ok(()),
        }
    }

    /// Lines that are no answer, and depend on more than the input. A script gets them on stderr.
    pub fn aside(&mut self, lines: &[String]) -> io::Result<()> {
        if self.at_terminal {
            return self.lines(lines);
        }
        self.flush()?;
        lines.iter().for_each(console::note);
        Ok(())
    }

    pub fn refusal(&mut self, refusal: &Refusal, explanation: Option<String>) -> io::Result<()> {
        for message in refusal.messages() {
            self.styled(format!("*** {message}"), Style::new().red())?;
        }
        explanation.map_or(Ok(()), |explanation| self.line(format!("  {explanation}")))
    }

    fn ok(&mut self) -> io::Result<()> {
        self.styled("[OK]", Style::new().green())
    }

    fn lines(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.line(line))
    }

    fn ending(&mut self, table: &Table) -> io::Result<()> {
        if table.outcome().is_some() {
            self.styled(status::turn_line(table), Style::new().bold())
        } else {
            Ok(())
        }
    }

    /// The board, and the turn line.
    fn board(&mut self, table: &Table, notation: Notation) -> io::Result<()> {
        let (Presentation { look, detail, .. }, board) = (self.presentation, table.board());
        if let Some(friend) = table
            .seats()
            .friend()
            .filter(|&friend| self.faced != Some(friend))
        {
            (self.faced, self.flipped) = (Some(friend), friend == Side::First);
        }
        if detail == Detail::Words {
            self.lines(&words::pieces(board, notation))?;
        } else if let Some(layout) = look
            .colour
            .then(|| Layout::fitting(board, look, room(), 2))
            .flatten()
        {
            self.painted(table, notation, layout)?;
        } else {
            self.frame
                .write(&mut self.out, board, self.flipped, notation);
            if self.at_terminal && io::stdout().is_terminal() {
                self.lines(&remarks(table, notation))?;
            }
        }
        self.lines(status::recorded_result(table.game()).as_slice())?;
        self.styled(status::timed_turn_line(table), Style::new().bold())
    }

    /// The remarks stand beside the board if there is room, and under it if not.
    fn painted(&mut self, table: &Table, notation: Notation, layout: Layout) -> io::Result<()> {
        let canvas = layout.paint(&Scene::of(table.game(), self.flipped, notation));
        let remarks = remarks(table, notation);
        let fit_beside = remarks
            .iter()
            .all(|remark| layout.size().0 + 2 + remark.len() <= room().0);
        let mut remarks = remarks.into_iter();
        for (row, line) in canvas.lines().enumerate() {
            match (fit_beside && row % 2 == 1)
                .then(|| remarks.next())
                .flatten()
            {
                Some(remark) => writeln!(self.out, "{line}  {remark}")?,
                None => writeln!(self.out, "{line}")?,
            }
        }
        remarks.try_for_each(|line| self.line(line))
    }
}

/// The columns and rows for a board, which leave a few lines for the prompt.
fn room() -> (usize, usize) {
    let size = io::stdout()
        .is_terminal()
        .then(ratatui::crossterm::terminal::size)
        .and_then(Result::ok);
    let (columns, rows) = size
        .filter(|&(columns, rows)| columns > 0 && rows > 0)
        .unwrap_or((80, 24));
    (columns.into(), usize::from(rows).saturating_sub(3))
}

/// The last move, the captures and the pieces that must jump, in words.
fn remarks(table: &Table, notation: Notation) -> Vec<String> {
    let (game, board) = (table.game(), table.board());
    let last_move = game
        .last_move()
        .map(|(before, played)| before.list(played, notation));
    let mut remarks = Vec::from_iter(last_move.map(|played| format!("Last move: {played}")));
    for side in Side::BOTH {
        let taken = render::losses(game, !side).len();
        remarks.extend(
            (taken > 0).then(|| format!("{} has captured {taken}", game.variant().colour(side))),
        );
    }
    let mut compelled: Vec<_> = board
        .compelled()
        .into_iter()
        .map(|square| notation.square(board.geometry(), square))
        .collect();
    compelled.sort();
    if !compelled.is_empty() && table.outcome().is_none() {
        remarks.push(format!("Must jump: {}", text::list(&compelled, "or")));
    }
    remarks
}
