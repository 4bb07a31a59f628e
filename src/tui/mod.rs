//! The full-screen board: a second view of the table, with no rule of its own.

mod action;
mod app;
mod clocks;
mod dialog;
mod dialog_view;
mod flow;
mod friend;
mod input;
mod line;
mod panel;
mod screen;
mod selection;
#[cfg(test)]
mod tests;
mod theme;
mod view;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use anyhow::bail;
use ratatui::crossterm::event::{self, Event, MouseEventKind};

use crate::app::{Bell, Driver};
use crate::console;
use crate::render::Look;
use app::App;
use screen::Screen;

/// The computer waits this long at least, so that the player sees the two moves apart.
const SHORTEST_MOVE: Duration = Duration::from_millis(300);

/// Passes on what comes from the terminal. Nothing polls, so an idle board uses no CPU.
#[derive(Clone)]
struct Feed(Sender<Option<Event>>, Bell);

impl Feed {
    /// Nothing means that the terminal has gone, or that the system asks the program to end.
    fn send(&self, event: Option<Event>) {
        self.0.send(event).ok();
        self.1.ring();
    }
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

pub fn run(mut driver: Driver, look: Look, introduction: &[String]) -> anyhow::Result<()> {
    require_terminal()?;
    driver.pace_moves(SHORTEST_MOVE);
    let mut app = App::new(driver, look, introduction);
    let played = play(&mut app);
    app.driver.part().ok();
    // The screen showed them, and has taken them with it.
    console::warn(&app.notices);
    played
}

fn play(app: &mut App) -> anyhow::Result<()> {
    let (sender, inputs) = mpsc::channel();
    let feed = Feed(sender, app.driver.bell());
    listen_for_termination(feed.clone())?;
    let mut screen = Screen::enter()?;
    listen_for_input(feed)?;
    while !app.has_quit {
        screen.draw(|frame| view::draw(frame, app))?;
        if std::mem::take(&mut app.chimes) {
            screen.chime()?;
        }
        if !app.driver.wait(clocks::next_tick(app.driver.table())) {
            let Some(input) = inputs.recv()? else { break };
            app.handle(&input);
        }
        app.catch_up();
    }
    Ok(())
}

fn listen_for_input(feed: Feed) -> io::Result<()> {
    // The first look at the terminal starts the watch for resizing, which must precede any drawing.
    event::poll(Duration::ZERO)?;
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if !matches!(event, Event::Mouse(mouse) if matches!(mouse.kind, MouseEventKind::Moved | MouseEventKind::Drag(_)))
            {
                feed.send(Some(event));
            }
        }
        feed.send(None);
    });
    Ok(())
}

#[cfg(unix)]
fn listen_for_termination(feed: Feed) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().for_each(|_| feed.send(None)));
    Ok(())
}

#[cfg(not(unix))]
fn listen_for_termination(_: Feed) -> io::Result<()> {
    Ok(())
}
