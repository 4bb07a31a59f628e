//! Plays the lines of a pipe or a file, and echoes each.

use std::io;

use anyhow::Context;

use super::{Options, Repl};
use crate::play::{Refusal, Words};
use crate::text::{LINE_LIMIT, Line, LineReader};

pub fn run(repl: &mut Repl, options: &Options) -> anyhow::Result<()> {
    repl.start(options)?;
    let mut reader = LineReader::new(io::stdin().lock(), LINE_LIMIT);
    for number in 1.. {
        // Flushing only before a wait is quick, and still lets another program play over a pipe.
        let flow = match reader
            .next_after(|| repl.printer.flush())
            .context("cannot go on with the script")?
        {
            None => break,
            Some(Line::TooLong) => repl.respond(&Words::of(""), Err(Refusal::TooLong), number)?,
            Some(Line::Text(bytes)) => {
                let line = String::from_utf8_lossy(bytes);
                let words = Words::of(&line);
                if words.tokens.is_empty() {
                    continue;
                }
                repl.printer.echo(line.trim())?;
                let answer = repl.session.enter(&words);
                repl.respond(&words, answer, number)?
            }
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}
