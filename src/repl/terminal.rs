//! Plays with a person at a terminal, with line editing.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use rustyline::config::{Behavior, CompletionType, Config};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;

use super::complete::Completions;
use super::{Options, Repl};
use crate::game::{Move, MoveError};
use crate::play::{Refusal, Words};
use crate::text::{self, LINE_LIMIT};

type Editor = rustyline::Editor<Completions, DefaultHistory>;

pub fn run(repl: &mut Repl, options: &Options) -> anyhow::Result<()> {
    // With `checkers | tee log`, editing must still be drawn on the terminal.
    let behavior = if io::stdout().is_terminal() {
        Behavior::Stdio
    } else {
        Behavior::PreferTerm
    };
    let config = Config::builder()
        .behavior(behavior)
        .completion_type(CompletionType::List)
        .auto_add_history(true)
        .build();
    let mut editor = Editor::with_config(config)?;
    repl.printer.greeting(&repl.session)?;
    repl.start(options)?;
    let (mut number, mut was_interrupted) = (0, false);
    loop {
        repl.printer.flush()?;
        editor.set_helper(Some(Completions::new(repl.session.typed_moves())));
        let input = match editor.readline("> ") {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) if !was_interrupted => {
                was_interrupted = true;
                repl.printer
                    .line("Press Ctrl-C again, or type q, to quit.")?;
                continue;
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                char::REPLACEMENT_CHARACTER.to_string()
            }
            Err(error) => return Err(error.into()),
        };
        was_interrupted = false;
        // A paste arrives as one input, and its empty lines mean nothing.
        let lines: Vec<_> = input.split(['\n', '\r']).collect();
        for line in lines
            .iter()
            .filter(|line| lines.len() == 1 || !line.trim().is_empty())
        {
            number += 1;
            if play_line(repl, &mut editor, line, number)?.is_break() {
                return Ok(());
            }
        }
    }
}

fn play_line(
    repl: &mut Repl,
    editor: &mut Editor,
    line: &str,
    number: u64,
) -> anyhow::Result<ControlFlow<()>> {
    let words = Words::of(line);
    if words.is_comment {
        return Ok(ControlFlow::Continue(()));
    }
    let mut answer = if line.len() > LINE_LIMIT {
        Err(Refusal::TooLong)
    } else {
        repl.session.enter(&words)
    };
    if let Err(Refusal::Move(MoveError::MustChoosePromotion(choices))) = &answer {
        repl.printer.flush()?;
        if let Some(choice) = ask_for_promotion(editor, choices) {
            answer = repl.session.play(choice);
        }
    }
    repl.respond(&words, answer, number)
}

/// Asks until it gets a choice. An empty line or Ctrl-C leaves the move unmade.
fn ask_for_promotion(editor: &mut Editor, choices: &[Move]) -> Option<Move> {
    let roles: Vec<_> = choices
        .iter()
        .filter_map(|choice| choice.promotion)
        .collect();
    let names: Vec<_> = roles
        .iter()
        .map(|role| format!("{} ({})", role.name(), role.initial()))
        .collect();
    loop {
        let reply = editor
            .readline(&format!("Promote to {}? ", text::list(&names, "or")))
            .ok()?;
        let reply = Some(reply.trim()).filter(|reply| !reply.is_empty())?;
        if let Some(&choice) = choices
            .iter()
            .find(|choice| choice.promotion.is_some_and(|role| role.is_named(reply)))
        {
            return Some(choice);
        }
    }
}
