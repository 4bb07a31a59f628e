//! The prompt: a line in, its events out.

mod board;
mod complete;
mod conversation;
mod correction;
mod printer;
mod script;
mod signals;
mod terminal;

use std::io::{self, IsTerminal};

use crate::app::Driver;
use conversation::Conversation;
pub use conversation::Options;
pub use printer::{Detail, Presentation};

/// Plays until `q`, or the end of the input. The driver comes back if the full screen is wanted.
pub fn run(driver: Driver, options: Options) -> anyhow::Result<Option<Driver>> {
    let at_terminal = io::stdin().is_terminal();
    let mut conversation = Conversation::new(driver, options, at_terminal);
    let played = if at_terminal {
        terminal::run(&mut conversation)
    } else {
        script::run(&mut conversation)
    };
    let flushed = conversation.printer.flush();
    if played.is_ok() && conversation.driver.settings().appearance.is_full_screen {
        return Ok(Some(conversation.driver));
    }
    let parted = conversation.part();
    played.and(flushed.map_err(Into::into)).and(parted)?;
    conversation.printer.farewell(&conversation.driver)?;
    Ok(None)
}
