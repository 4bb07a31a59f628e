//! The full-screen board: a second view of the table, with no rule of its own.

mod action;
mod actions;
mod app;
mod clocks;
mod cursor;
mod dialog;
mod dialog_view;
mod events;
mod flow;
mod footer;
mod forms;
mod friend;
mod input;
mod line;
mod menus;
mod motion;
mod panel;
mod panes;
mod picker;
mod replay;
mod screen;
mod selection;
#[cfg(test)]
mod tests;
mod theme;
mod ui;
mod view;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, MouseEventKind};

use crate::app::{Driver, Waker};
use crate::render::{Look, welcome};
use crate::time;
use crate::{console, signals};
use app::App;
use screen::Screen;

/// A poll that does not wait at all finds none of the keys that were read ahead.
const DRAIN_WAIT: Duration = Duration::from_millis(25);

/// Passes on what comes from the terminal. Nothing polls, so an idle board uses no CPU.
#[derive(Clone)]
struct Feed(Sender<Option<Event>>, Waker);

impl Feed {
    /// Nothing means that the terminal has gone, or that the system asks the program to end.
    fn send(&self, event: Option<Event>) {
        self.0.send(event).ok();
        self.1.wake();
    }
}

/// Plays until the player quits. The driver comes back if the prompt is wanted.
pub fn run(driver: Driver, look: Look, introduction: &[String]) -> anyhow::Result<Option<Driver>> {
    let mut app = App::new(driver, look, introduction);
    let played = play(&mut app);
    let App { mut driver, ui } = app;
    driver.set_watched(false);
    // The screen showed them, and has taken them with it.
    console::warn(ui.notices);
    if played.is_ok() && !driver.snapshot().settings.appearance.is_full_screen {
        return Ok(Some(driver));
    }
    driver.part().ok();
    console::warn(driver.notices());
    let snapshot = driver.snapshot();
    if let Some(farewell) =
        welcome::farewell(snapshot.table, snapshot.is_saved(), snapshot.file_behind())
    {
        // The terminal may have hung up.
        writeln!(io::stdout(), "{farewell}").ok();
    }
    played.map(|()| None)
}

fn play(app: &mut App) -> anyhow::Result<()> {
    let (sender, inputs) = mpsc::channel();
    let (go_on, permits) = mpsc::channel();
    let feed = Feed(sender, app.driver.waker());
    let ending = feed.clone();
    let _watch = signals::watch(move |_| ending.send(None))?;
    let mut screen = Screen::enter()?;
    listen_for_input(feed, permits)?;
    loop {
        screen.draw(|frame| view::draw(frame, &mut app.ui, &app.driver.snapshot()))?;
        if std::mem::take(&mut app.ui.chimes) {
            screen.chime()?;
        }
        let next_frame = app
            .ui
            .motion
            .map(|motion| motion.next_frame(time::now()))
            .or_else(|| Some(app.ui.replay.as_ref()?.next_frame(time::now())));
        let has_input = !app.driver.wait(
            [next_frame, clocks::next_tick(app.driver.snapshot().table)]
                .into_iter()
                .flatten()
                .min(),
        );
        if has_input {
            let Some(input) = inputs.recv()? else {
                return Ok(());
            };
            input::handle(&mut app.ui, &app.driver.snapshot(), &input);
        }
        app.catch_up();
        if app.ui.has_quit {
            return Ok(());
        } else if !app.driver.snapshot().settings.appearance.is_full_screen {
            // Keys that were read ahead must not turn up at a later visit.
            while event::poll(DRAIN_WAIT)? {
                event::read()?;
            }
            return Ok(());
        } else if has_input {
            go_on.send(()).ok();
        }
    }
}

/// A blocked read cannot be cancelled, so each waits for leave. None then takes the prompt's keys.
fn listen_for_input(feed: Feed, permits: Receiver<()>) -> io::Result<()> {
    // The first look at the terminal starts the watch for resizing, which must precede any drawing.
    event::poll(Duration::ZERO)?;
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            if !matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved) {
                feed.send(Some(event));
                if permits.recv().is_err() {
                    return;
                }
            }
        }
        feed.send(None);
    });
    Ok(())
}
