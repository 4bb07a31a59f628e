//! Prints events as text, for a person or a script.

mod boards;
mod events;
mod lines;
mod lists;
mod pager;
mod problems;
mod window;

use std::io;

use owo_colors::Style;

use super::output::Output;
use crate::app::{Driver, Presence, Snapshot};
use crate::console;
use crate::play::{Event, FriendEvent, LinkEvent, ModeKind, Notice, Pairing, Refusal, TurnStatus};
use crate::render::{friend, welcome};
pub use lines::{Detail, Presentation, Printer};
pub use pager::Pager;

/// What a person is told before anything else.
pub fn greet(printer: &mut Printer, snapshot: &Snapshot) -> io::Result<()> {
    let Snapshot {
        table, notation, ..
    } = *snapshot;
    if !printer.is_chatty() {
        return Ok(());
    }
    printer.lines(
        snapshot
            .settings
            .own_name
            .as_deref()
            .filter(|_| snapshot.presence.is_none())
            .map(welcome::hello)
            .as_slice(),
    )?;
    // A large board leaves the usual terminal room for one line.
    let is_crowded = table.board().geometry().size > 8
        && printer.look.colour
        && !printer.is_spoken()
        && window::size().1 == 24;
    if snapshot.has_events && snapshot.presence.is_none() {
        Ok(())
    } else if snapshot.is_fresh() && !is_crowded {
        printer.lines(&welcome::greeting(
            table,
            notation,
            printer.is_spoken(),
            snapshot.next_unfinished().as_ref(),
        ))
    } else {
        printer.line(welcome::reminder(table, notation))
    }
}

impl Output for Printer {
    fn begin(&mut self, introduction: &[String], snapshot: &Snapshot) -> io::Result<()> {
        let pairing = Pairing::of(snapshot.table);
        // A network game shows the board once both players are there, and study has its own first words.
        if snapshot.has_events
            && !matches!(snapshot.presence, Some(Presence::Called | Presence::Away))
        {
            return Ok(());
        } else if let Some(invitation) = snapshot.invitation() {
            return self.lines(&friend::lines(
                &FriendEvent::Link(LinkEvent::Inviting(invitation)),
                &pairing,
            ));
        } else if self.presentation.quiet {
            self.ending(&TurnStatus::of(snapshot.table))?;
        } else {
            self.lines(introduction)?;
            if snapshot.mode == ModeKind::Practice && self.detail == Detail::Brief {
                self.new_board(snapshot)?;
            } else {
                self.position(snapshot)?;
            }
        }
        self.lines(
            friend::standing_offer(&pairing)
                .filter(|_| snapshot.presence == Some(Presence::Present))
                .as_slice(),
        )
    }

    fn echo(&mut self, line: Option<&str>) -> io::Result<()> {
        let Some(line) = line else { return Ok(()) };
        self.out.extend(b"> ");
        self.line(line)
    }

    fn event(&mut self, event: &Event, snapshot: &Snapshot) -> io::Result<()> {
        events::print(self, event, snapshot)
    }

    fn refusal(&mut self, refusal: &Refusal, explanation: Option<String>) -> io::Result<()> {
        for message in refusal.messages() {
            self.styled(format!("*** {message}"), Style::new().red())?;
        }
        explanation.map_or(Ok(()), |explanation| self.line(format!("  {explanation}")))
    }

    fn warn(&mut self, notice: &Notice, is_aside: bool) -> io::Result<()> {
        if is_aside {
            return self.aside(&[format!("warning: {notice}")]);
        }
        let flushed = self.flush();
        console::warn([notice]);
        self.note_rows(1);
        flushed
    }

    fn end_answer(&mut self, driver: &Driver) -> io::Result<()> {
        if self.scrolling.is_some() {
            self.redraw(&driver.snapshot())?;
        }
        self.flush_if_full()
    }

    fn finish(&mut self, driver: &Driver) -> io::Result<()> {
        let snapshot = driver.snapshot();
        let farewell =
            welcome::farewell(snapshot.table, snapshot.is_saved(), snapshot.file_behind());
        self.lines(farewell.filter(|_| self.is_chatty()).as_slice())?;
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        Self::flush(self)
    }
}
