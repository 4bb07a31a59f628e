//! Checkers at a terminal prompt. Arguments in, exit status out.

mod analysis;
mod app;
mod catalog;
mod checkers;
mod chess;
mod cli;
mod console;
mod cpu;
mod disk;
mod draughts;
mod engine;
mod game;
mod handout;
mod history;
mod launch;
mod net;
mod openings;
mod play;
mod players;
mod position;
mod record;
mod render;
mod repl;
mod signals;
mod sort;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod tools;
mod tui;

use std::process::ExitCode;
use std::{io, thread};

use cli::UsageError;

/// As much as the first thread gets on Linux and macOS.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    // Windows gives the first thread only 1 MiB, which a deep search could use up.
    if cfg!(windows)
        && let Ok(thread) = thread::Builder::new().stack_size(STACK_BYTES).spawn(run)
    {
        return thread.join().unwrap_or(ExitCode::FAILURE);
    }
    run()
}

fn run() -> ExitCode {
    let done = launch::run(cli::parse());
    engine::endgames::finish_writing();
    let Err(error) = done else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    console::note(format_args!("error: {error:#}"));
    if error.is::<UsageError>() {
        ExitCode::from(2)
    } else {
        ExitCode::FAILURE
    }
}
