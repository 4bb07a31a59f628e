//! Plays the lines of a pipe or a file, and echoes each.

use std::io;

use anyhow::Context;

use super::conversation::{Conversation, Next};
use crate::play::{Refusal, Words};
use crate::text::{LINE_LIMIT, Line, LineReader};

pub fn run(conversation: &mut Conversation) -> anyhow::Result<()> {
    conversation.start()?;
    let mut reader = waiting(conversation, || {
        Ok(LineReader::new(io::stdin().lock(), LINE_LIMIT))
    })?;
    while let Some(line) = reader
        .next_by(|read| waiting(conversation, read))
        .context("cannot go on with the script")?
    {
        conversation.line_number += 1;
        let Line::Text(bytes) = line else {
            conversation.refuse(&Refusal::TooLong, "")?;
            continue;
        };
        let line = String::from_utf8_lossy(bytes);
        let words = Words::of(&line);
        if words.tokens.is_empty() {
            continue;
        }
        conversation.printer.echo(line.trim())?;
        conversation.driver.enter(&words);
        if matches!(conversation.settle()?, Next::Quit) {
            break;
        }
    }
    Ok(())
}

/// Flushing only before a wait is quick, and still lets another program play over a pipe. A flag
/// can fall meanwhile.
fn waiting<T>(
    conversation: &mut Conversation,
    read: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    conversation.printer.flush()?;
    if conversation.driver.table().deadline().is_none() {
        return read();
    }
    conversation.listening(|printer| printer.flush().unwrap_or_default(), read)
}
