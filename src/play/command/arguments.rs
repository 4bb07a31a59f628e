//! Reads what follows a command's word. Nothing means that the command does not take it.

use std::path::PathBuf;

use super::{Command, Count, Numbered, Study};
use crate::analysis::Exercise;
use crate::game::SideWord;
use crate::play::{Term, Words};

pub(super) fn bare(words: &Words, command: Command) -> Option<Command> {
    (words.tokens.len() == 1).then_some(command)
}

/// An argument that may be left out.
type Optional<T> = Option<T>;

/// No argument or one good one, or else nothing.
pub(super) fn optional<T>(words: &Words, parse: impl Fn(&str) -> Option<T>) -> Option<Optional<T>> {
    match words.tokens[..] {
        [_] => Some(None),
        [_, argument] => parse(argument).map(Some),
        _ => None,
    }
}

pub(super) fn count(words: &Words) -> Option<Count> {
    let parse = |token: &str| {
        if token.eq_ignore_ascii_case("all") {
            Some(Count::All)
        } else {
            number(token).filter(|&count| count > 0).map(Count::Exactly)
        }
    };
    Some(optional(words, parse)?.unwrap_or(Count::Exactly(1)))
}

pub(super) fn number(token: &str) -> Option<usize> {
    token
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| token.parse().unwrap_or(usize::MAX))
}

pub(super) fn text(words: &Words) -> Option<String> {
    (words.tokens.len() > 1).then(|| words.after_first().to_owned())
}

pub(super) fn switch(token: &str) -> Option<bool> {
    let is_on = token.eq_ignore_ascii_case("on");
    (is_on || token.eq_ignore_ascii_case("off")).then_some(is_on)
}

/// One word, or a rank or a file after the word for that.
pub(super) fn pieces(words: &Words) -> Option<Command> {
    let is_line = |word: &str| {
        ["rank", "row", "file", "column"]
            .iter()
            .any(|known| word.eq_ignore_ascii_case(known))
    };
    match words.tokens[1..] {
        [line, which] if is_line(line) => Some(Command::Pieces(Some(format!("{line} {which}")))),
        _ => optional(words, |token| Some(token.to_owned())).map(Command::Pieces),
    }
}

/// One word, or several that are a term of the game.
pub(super) fn help(words: &Words) -> Option<Command> {
    let asked = words.tokens[1..].join(" ");
    (words.tokens.len() <= 2 || Term::named(&asked).is_some())
        .then(|| Command::Help(Some(asked).filter(|asked| !asked.is_empty())))
}

pub(super) fn host(words: &Words) -> Option<Command> {
    let mut side = None;
    let mut address = None;
    // The subcommand's flags are what people know.
    for token in words.tokens[1..]
        .iter()
        .filter(|token| !matches!(**token, "--side" | "--listen"))
    {
        let is_repeated = match side_word(token) {
            Some(word) => side.replace(word).is_some(),
            // Any other plain word is more likely a mistake than a machine.
            None if !token.contains([':', '.']) => return None,
            None => address.replace(token.parse().ok()?).is_some(),
        };
        if is_repeated {
            return None;
        }
    }
    Some(Command::Host(side, address))
}

/// The code's words may be typed as they are spoken, with spaces.
pub(super) fn join(words: &Words) -> Option<Command> {
    let tokens = &words.tokens[1..];
    let is_numbered = tokens.first()?.bytes().all(|byte| byte.is_ascii_digit());
    let parts = if tokens.len() < 3 {
        1
    } else {
        3 + usize::from(is_numbered)
    };
    let (code, address) = match tokens.split_at_checked(parts)? {
        (code, []) => (code, None),
        (code, [address]) => (code, Some(address.parse().ok()?)),
        _ => return None,
    };
    Some(Command::Join(code.join("-"), address))
}

/// A file's name as it was typed, perhaps in quotes, unless that is empty.
pub fn file_name(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    (!unquoted.is_empty()).then(|| unquoted.into())
}

pub(super) fn computer(words: &Words) -> Option<Command> {
    let mut level = None;
    let mut side = None;
    for token in words.tokens[1..]
        .iter()
        .filter(|token| !token.eq_ignore_ascii_case("level"))
    {
        let is_repeated = match side_word(token) {
            _ if switch(token) == Some(false) => {
                return (words.tokens.len() == 2).then_some(Command::NoComputer);
            }
            Some(word) => side.replace(word).is_some(),
            None => level.replace(token.parse().ok()?).is_some(),
        };
        if is_repeated {
            return None;
        }
    }
    Some(Command::Computer(level, side))
}

pub(super) fn side_word(token: &str) -> Option<SideWord> {
    SideWord::ALL
        .into_iter()
        .find(|word| word.name().eq_ignore_ascii_case(token))
}

pub(super) fn practice(words: &Words) -> Option<Command> {
    let typed = words.tokens[1..].join("-").to_ascii_lowercase();
    let is_meant = |exercise: &Exercise| {
        typed.is_empty() || typed.trim_end_matches("-position") == exercise.word()
    };
    // Any other plain word is more likely a mistake than a file.
    let book = || {
        Numbered::read(words)
            .filter(|_| typed.contains(['.', '/', '\\']))
            .map(|book| Study::Book(book).into())
    };
    Exercise::all()
        .find(is_meant)
        .map(Command::Practice)
        .or_else(book)
}

pub(super) fn set(words: &Words) -> Command {
    match words.tokens[1..] {
        [] => Command::Preferences(None),
        [name] => Command::Preferences(Some(name.to_owned())),
        [name, ..] => {
            let value = Words::of(words.after_first()).after_first();
            Command::Set(
                name.to_owned(),
                value.trim_start_matches('=').trim_start().to_owned(),
            )
        }
    }
}
