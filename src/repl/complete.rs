//! Tab completion of commands, legal moves and files' names.

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::play::{Argument, COMMANDS, Spec};

pub struct Completions {
    moves: Vec<String>,
}

impl Completions {
    pub const fn new(moves: Vec<String>) -> Self {
        Self { moves }
    }
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..cursor].trim_start().to_ascii_lowercase();
        let commands = || COMMANDS.iter().map(|spec| spec.word.to_owned());
        let command = typed
            .split_once(' ')
            .and_then(|(word, _)| Spec::named(word));
        let (start, candidates): (usize, Vec<String>) = match command
            .map(|spec| (spec.argument, spec.word))
        {
            Some((Argument::File, _)) => {
                return FilenameCompleter::new().complete_path(line, cursor);
            }
            Some((Argument::Command, word)) => (word.len() + 1, commands().collect()),
            // A lone letter is a file before it is the start of a command.
            _ if typed.len() == 1 && self.moves.iter().any(|legal| legal.starts_with(&typed)) => {
                (0, self.moves.clone())
            }
            _ => (0, self.moves.iter().cloned().chain(commands()).collect()),
        };
        let fitting = candidates
            .into_iter()
            .filter(|candidate| candidate.starts_with(&typed[start..]));
        Ok((
            cursor - typed.len() + start,
            fitting
                .map(|text| Pair {
                    display: text.clone(),
                    replacement: text,
                })
                .collect(),
        ))
    }
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
