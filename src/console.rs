//! Warnings and progress, which go to stderr.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::text::Escaped;

pub const BUILDING_TABLES: &str = "Building the endgame tables";

/// Prints a line on stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
pub fn note(text: impl Display) {
    io::stderr()
        .write_all(format!("{}\n", Escaped(text)).as_bytes())
        .ok();
}

pub fn warn<T: Display>(warnings: impl IntoIterator<Item = T>) {
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
}

/// A bar that shows only at a terminal, and leaves nothing behind. Without a length it spins.
pub fn progress_bar(label: &'static str, length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{prefix} [{bar:30}] {percent}% {eta} left {msg}",
        ),
        None => (ProgressBar::no_length(), "{prefix} {spinner} {msg}"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style.progress_chars("=> ").tick_chars("|/-\\ "))
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear)
}

/// One that spins by itself.
pub fn spinner(label: &'static str) -> ProgressBar {
    let bar = progress_bar(label, None);
    bar.enable_steady_tick(std::time::Duration::from_millis(150));
    bar
}

/// A bar for the percentage of the endgame tables that is built. By ear, one sentence stands for it.
pub struct TablesBar {
    is_spoken: bool,
    shown: Cell<Option<ProgressBar>>,
}

impl TablesBar {
    pub const fn new(is_spoken: bool) -> Self {
        Self {
            is_spoken,
            shown: Cell::new(None),
        }
    }

    /// Without a percentage, it clears the bar.
    pub fn show(&self, percent: Option<u8>) {
        let shown = self.shown.take();
        self.shown.set(percent.map(|percent| {
            let bar = shown.unwrap_or_else(|| self.begin());
            bar.set_position(percent.into());
            bar
        }));
    }

    fn begin(&self) -> ProgressBar {
        if self.is_spoken {
            note(format_args!("{BUILDING_TABLES}. This is done only once."));
            return ProgressBar::hidden();
        }
        progress_bar(BUILDING_TABLES, Some(100))
    }
}

/// The same in words, to stand beside another task's bar.
pub fn tables_message(percent: Option<u8>) -> String {
    percent
        .map(|percent| format!("{BUILDING_TABLES}: {percent}%"))
        .unwrap_or_default()
}
