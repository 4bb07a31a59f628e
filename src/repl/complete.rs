//! Tab completion of commands, legal moves and files' names.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::app::Snapshot;
use crate::play::{Argument, COMMANDS, ModeKind, Preference, Spec};
use crate::render::moves;
use crate::sort::StableSort;
use crate::store::{entries_of, in_home};
use crate::text::Escaped;

/// What can be typed now.
pub struct Offered {
    moves: Vec<String>,
    mode: ModeKind,
}

impl Offered {
    pub fn at(snapshot: &Snapshot) -> Self {
        let table = snapshot.shown;
        let may_move =
            snapshot.setup.is_none() && table.seats().friend() != Some(table.board().turn());
        let legal = if may_move {
            table.legal_moves()
        } else {
            Vec::new()
        };
        Self {
            moves: moves::typed(table.board(), &legal, snapshot.notation),
            mode: snapshot.mode,
        }
    }
}

/// A friend's move changes what is offered while a line is being typed.
pub struct Completions(pub Arc<Mutex<Offered>>);

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..cursor].trim_start().to_ascii_lowercase();
        let Offered { moves, mode } = &*self.0.lock();
        let commands = |mode: Option<ModeKind>| {
            let working = COMMANDS
                .iter()
                .filter(|spec| mode.is_none_or(|mode| spec.works_in(mode)));
            working
                .map(|spec| spec.word.to_owned())
                .collect::<BTreeSet<_>>()
                .into_iter()
        };
        let command = typed
            .split_once(' ')
            .and_then(|(word, _)| Spec::named(word));
        let (start, candidates): (usize, Vec<String>) =
            match command.map(|spec| (spec.argument, spec.word)) {
                Some((Argument::File, word)) => {
                    let name = line[..cursor].trim_start()[word.len()..].trim_start();
                    return Ok((cursor - name.len(), file_names(name)));
                }

                Some((Argument::Command, word)) => (
                    typed.len() - typed[word.len()..].trim_start().len(),
                    commands(None).collect(),
                ),
                Some((Argument::Setting, word)) => {
                    let words: Vec<_> = typed[word.len()..].trim_start().split(' ').collect();
                    let candidates = match words[..] {
                        [_] => Preference::NAMES.map(str::to_owned).into(),
                        [name, _] => Preference::choices(name)
                            .iter()
                            .map(Preference::value)
                            .collect(),
                        _ => Vec::new(),
                    };
                    (typed.rfind(' ').map_or(0, |space| space + 1), candidates)
                }
                // A lone letter is a file before it is the start of a command.
                _ if typed.len() == 1 && moves.iter().any(|legal| legal.starts_with(&typed)) => {
                    (0, moves.clone())
                }
                _ => (
                    0,
                    moves.iter().cloned().chain(commands(Some(*mode))).collect(),
                ),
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

/// The names that go on from a typed one, just as a command reads them: with no shell's escapes.
fn file_names(typed: &str) -> Vec<Pair> {
    let (quote, name) = typed.split_at(usize::from(typed.starts_with(['"', '\''])));
    let (folder, start) = name.split_at(name.rfind(path::is_separator).map_or(0, |at| at + 1));
    let entries = entries_of(in_home(Path::new(if folder.is_empty() {
        "."
    } else {
        folder
    })));
    let complete = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.to_owned();
        let is_offered = name.starts_with(start)
            && (!name.starts_with('.') || !start.is_empty())
            && Escaped(&name).to_string() == name;
        let ending = if is_offered && path.is_dir() {
            path::MAIN_SEPARATOR_STR
        } else {
            quote
        };
        is_offered.then(|| Pair {
            replacement: format!("{quote}{folder}{name}{ending}"),
            display: name,
        })
    };
    let mut names: Vec<_> = entries.filter_map(complete).collect();
    names.stable_sort_by(|one, other| one.display.cmp(&other.display));
    names
}

impl Hinter for Completions {
    type Hint = String;
}

impl Highlighter for Completions {}
impl Validator for Completions {}
impl Helper for Completions {}
