//! The full-screen board: a second view of `play`, with no rule of its own.

mod app;
mod dialog;
mod dialog_view;
mod input;
mod panel;
mod screen;
mod selection;
#[cfg(test)]
mod tests;
mod theme;
mod thinker;
mod view;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::bail;
use ratatui::crossterm::event::{self, Event, MouseEventKind};

use crate::play::{Finding, Session};
use crate::render::Look;
use app::App;
use screen::Screen;

/// All that can wake the screen. Nothing polls, so an idle board uses no CPU.
enum Signal {
    Input(Event),
    /// The job with this number has finished a step.
    Step(u64),
    Found(u64, Finding),
    /// The terminal has gone, or the system asks the program to end.
    End,
}

pub fn require_terminal() -> anyhow::Result<()> {
    if !io::stdin().is_terminal()
        || !io::stdout().is_terminal()
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
    {
        bail!(
            "--tui needs a terminal that can draw a full screen; leave it out to play at the prompt, or from a script"
        );
    }
    Ok(())
}

pub fn run(session: Session, look: Look, introduction: &[String]) -> anyhow::Result<()> {
    require_terminal()?;
    let (sender, signals) = mpsc::channel();
    listen_for_termination(sender.clone())?;
    let mut screen = Screen::enter()?;
    listen_for_input(sender.clone());
    let mut app = App::new(session, look, introduction, sender);
    while !app.has_quit {
        screen.draw(|frame| view::draw(frame, &mut app))?;
        app.receive(signals.recv()?);
    }
    Ok(())
}

fn listen_for_input(sender: Sender<Signal>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            let is_idle_motion = matches!(event, Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)));
            if !is_idle_motion && sender.send(Signal::Input(event)).is_err() {
                return;
            }
        }
        sender.send(Signal::End).ok();
    });
}

#[cfg(unix)]
fn listen_for_termination(sender: Sender<Signal>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        signals
            .forever()
            .try_for_each(|_| sender.send(Signal::End).ok())
    });
    Ok(())
}

#[cfg(not(unix))]
fn listen_for_termination(_: Sender<Signal>) -> io::Result<()> {
    Ok(())
}
