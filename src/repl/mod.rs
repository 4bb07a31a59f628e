//! The prompt: a line in, its events out.

mod complete;
mod conversation;
mod printer;
mod script;
mod signals;
mod terminal;

use std::io::{self, IsTerminal};

use crate::app::Driver;
use conversation::Conversation;
pub use conversation::Options;
pub use printer::{Detail, Presentation};

/// Plays until `q`, or the end of the input.
pub fn run(driver: Driver, options: Options) -> anyhow::Result<()> {
    let at_terminal = io::stdin().is_terminal();
    let mut conversation = Conversation::new(driver, options, at_terminal);
    let played = if at_terminal {
        terminal::run(&mut conversation)
    } else {
        script::run(&mut conversation)
    };
    let flushed = conversation.printer.flush();
    let parted = conversation.part();
    played.and(flushed.map_err(Into::into)).and(parted)
}
