//! Prints answers and boards. This is the only place where the prompt writes to stdout.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use owo_colors::{OwoColorize, Style};

use crate::game::Side;
use crate::play::{Answer, Refusal, Session};
use crate::render::{self, Layout, Look, Scene, chart, plain, words};
use crate::text::{self, Escaped};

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
    out: BufWriter<StdoutLock<'static>>,
    presentation: Presentation,
    at_terminal: bool,
}

impl Printer {
    pub fn new(presentation: Presentation, at_terminal: bool) -> Self {
        Self {
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            presentation,
            at_terminal,
        }
    }

    pub const fn is_at_terminal(&self) -> bool {
        self.at_terminal
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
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

    pub fn greeting(&mut self, session: &Session) -> io::Result<()> {
        if self.presentation.quiet {
            return Ok(());
        }
        let example = session.board().guide(session.notation()).example;
        self.line(format!(
            "Type a move such as {example}, help for the commands, or q to quit."
        ))?;
        if session.game().last_ply() == 0 && session.can_resume() {
            self.line("You have an unfinished game: type resume to continue it.")?;
        }
        Ok(())
    }

    pub fn opening(&mut self, session: &Session, introduction: &[String]) -> io::Result<()> {
        if self.presentation.quiet {
            return self.ending(session);
        }
        introduction.iter().try_for_each(|line| self.line(line))?;
        self.board(session)
    }

    pub fn answer(&mut self, session: &Session, answer: &Answer) -> io::Result<()> {
        match answer {
            Answer::Moved | Answer::Changed | Answer::Done => {
                self.styled("[OK]", Style::new().green())?;
            }
            Answer::ComputerMoved(line) | Answer::Hint(_, line) | Answer::Advice(line) => {
                self.styled(line, Style::new().bold())?;
            }
            Answer::Board => self.board(session)?,
            Answer::Pieces => self.pieces(session)?,
            Answer::Lines(lines) => lines.iter().try_for_each(|line| self.line(line))?,
            Answer::Review(review) => {
                let is_drawn = self.presentation.detail == Detail::Drawing;
                let chart = if is_drawn {
                    chart::lines(session.game(), &review.standings, self.presentation.look)
                } else {
                    Vec::new()
                };
                chart
                    .iter()
                    .chain(&review.lines)
                    .try_for_each(|line| self.line(line))?;
            }
            Answer::Quit | Answer::Later(_) => {}
        }
        if matches!(answer, Answer::Moved | Answer::ComputerMoved(_))
            && self.presentation.detail == Detail::Words
        {
            words::last_move(session.game(), session.notation())
                .map_or(Ok(()), |sentence| self.line(sentence))?;
        }
        match answer {
            Answer::Moved | Answer::ComputerMoved(_) | Answer::Changed
                if self.presentation.quiet =>
            {
                self.ending(session)
            }
            Answer::Moved | Answer::ComputerMoved(_) | Answer::Changed => {
                self.out.write_all(b"\n").and_then(|()| self.board(session))
            }
            _ => Ok(()),
        }
    }

    pub fn refusal(&mut self, refusal: &Refusal, explanation: Option<String>) -> io::Result<()> {
        for line in refusal.to_string().split('\n') {
            self.styled(format!("*** {line}"), Style::new().red())?;
        }
        explanation.map_or(Ok(()), |explanation| self.line(format!("  {explanation}")))
    }

    fn ending(&mut self, session: &Session) -> io::Result<()> {
        if session.outcome().is_some() {
            self.styled(session.status(), Style::new().bold())
        } else {
            Ok(())
        }
    }

    fn pieces(&mut self, session: &Session) -> io::Result<()> {
        words::pieces(session.board(), session.notation())
            .into_iter()
            .try_for_each(|line| self.line(line))
    }

    /// The board, and the turn line.
    fn board(&mut self, session: &Session) -> io::Result<()> {
        let Presentation { look, detail, .. } = self.presentation;
        if detail == Detail::Words {
            self.pieces(session)?;
        } else if let Some(layout) = look
            .colour
            .then(|| Layout::fitting(session.board(), look, room(), 2))
            .flatten()
        {
            self.painted(session, layout)?;
        } else {
            plain::write(
                &mut self.out,
                session.board(),
                session.is_flipped(),
                session.notation(),
            )?;
            if self.at_terminal && io::stdout().is_terminal() {
                remarks(session)
                    .into_iter()
                    .try_for_each(|line| self.line(line))?;
            }
        }
        session
            .recorded_result()
            .map_or(Ok(()), |line| self.line(line))?;
        self.styled(session.status(), Style::new().bold())
    }

    /// The remarks stand beside the board if there is room, and under it if not.
    fn painted(&mut self, session: &Session, layout: Layout) -> io::Result<()> {
        let canvas = layout.paint(&Scene::of(
            session.game(),
            session.is_flipped(),
            session.notation(),
        ));
        let remarks = remarks(session);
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
fn remarks(session: &Session) -> Vec<String> {
    let (game, board, notation) = (session.game(), session.board(), session.notation());
    let mut remarks = Vec::from_iter(game.last_move().map(|played| {
        format!(
            "Last move: {}",
            game.board_at(game.ply() - 1).list(played, notation)
        )
    }));
    for side in Side::BOTH {
        let taken = render::losses(game, !side).len();
        remarks.extend((taken > 0).then(|| format!("{} has captured {taken}", board.colour(side))));
    }
    let mut compelled: Vec<_> = board
        .compelled()
        .into_iter()
        .map(|square| board.name(square, notation))
        .collect();
    compelled.sort();
    if !compelled.is_empty() && session.outcome().is_none() {
        remarks.push(format!("Must jump: {}", text::list(&compelled, "or")));
    }
    remarks
}
