//! Turns a line into a command, or into the tokens of a move.

use std::path::{Path, PathBuf};

use super::Refusal;
use crate::engine::Level;

/// A line without its comment.
pub struct Words<'a> {
    pub tokens: Vec<&'a str>,
    /// From the first token to the last, with the spaces that a file's name may hold.
    text: &'a str,
    /// Whether the line is a comment and nothing else.
    pub is_comment: bool,
}

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        let line = line.trim();
        let (mut tokens, mut end) = (Vec::new(), 0);
        for token in line.split_whitespace() {
            if token.starts_with("//") || (token == "#" && tokens.is_empty()) {
                break;
            }
            end = token.as_ptr().addr() - line.as_ptr().addr() + token.len();
            tokens.push(token);
        }
        Self {
            is_comment: tokens.is_empty() && !line.is_empty(),
            tokens,
            text: &line[..end],
        }
    }

    pub const fn text(&self) -> &'a str {
        self.text
    }

    fn after_first(&self) -> &'a str {
        self.text[self.tokens.first().map_or(0, |first| first.len())..].trim_start()
    }
}

/// How many moves to take back or to make again. Nothing means all.
pub type Count = Option<usize>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Quit,
    Help(Option<String>),
    New,
    Undo(Count),
    Redo(Count),
    History,
    Board,
    Flip,
    Resign,
    Draw,
    Moves(Option<String>),
    Fen,
    Pieces,
    Save { path: PathBuf, replace: bool },
    Load(PathBuf, Option<usize>),
    Resume,
    Hint,
    Level(Option<Level>),
    Review,
}

pub struct Spec {
    /// The word, and the arguments that it takes.
    pub usage: &'static str,
    pub summary: &'static str,
    /// What `help COMMAND` adds.
    pub detail: &'static str,
    parse: fn(&Words) -> Option<Command>,
}

impl Spec {
    pub fn word(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or(self.usage)
    }

    pub fn named(word: &str) -> Option<&'static Self> {
        COMMANDS
            .iter()
            .find(|spec| spec.word().eq_ignore_ascii_case(word))
    }
}

const fn spec(
    usage: &'static str,
    summary: &'static str,
    detail: &'static str,
    parse: fn(&Words) -> Option<Command>,
) -> Spec {
    Spec {
        usage,
        summary,
        detail,
        parse,
    }
}

#[rustfmt::skip]
pub const COMMANDS: [Spec; 19] = [
    spec("moves [POSITION]", "list the legal moves", "With a position, only the moves of that piece.",
        |words| optional(words, |token| Some(token.to_owned())).map(Command::Moves)),
    spec("undo [N|all]", "take back moves", "It takes back resign and draw too. Against the computer, it goes back to your own turn.",
        |words| count(words).map(Command::Undo)),
    spec("redo [N|all]", "make them again", "A new move forgets the moves that were taken back.",
        |words| count(words).map(Command::Redo)),
    spec("hint", "suggest a move", "The computer looks for the best move, in a game for two as well.",
        |words| bare(words, Command::Hint)),
    spec("history", "list the moves so far", "Each line has a number, and a move by each side.",
        |words| bare(words, Command::History)),
    spec("board", "show the board", "The board is also shown after every change.",
        |words| bare(words, Command::Board)),
    spec("flip", "turn the board round", "The squares keep their names.",
        |words| bare(words, Command::Flip)),
    spec("pieces", "say the board in words", "--screen-reader does this in place of the drawing.",
        |words| bare(words, Command::Pieces)),
    spec("fen", "print the board as FEN", "--fen starts a game from such a line.",
        |words| bare(words, Command::Fen)),
    spec("resign", "give up the game", "The player to move resigns. undo takes it back.",
        |words| bare(words, Command::Resign)),
    spec("draw", "agree to a draw", "The computer agrees only when it is not ahead. undo takes it back.",
        |words| bare(words, Command::Draw)),
    spec("new", "start a new game", "It has the rules and the players that the program was started with.",
        |words| bare(words, Command::New)),
    spec("save FILE", "write the game to a file", "It will not replace a file, unless this run wrote that file.",
        |words| Command::save(words.after_first(), false)),
    spec("save! FILE", "save, and replace the file", "Whatever the file held is lost.",
        |words| Command::save(words.after_first(), true)),
    spec("load FILE [N]", "read game N of a file", "Without N, a file of several games is listed.",
        load),
    spec("resume", "continue the last game", "That is the latest unfinished game that was played at a terminal.",
        |words| bare(words, Command::Resume)),
    spec("level [1-10]", "show or set the level", "The computer is gentle at 1, and a master at 10.",
        |words| optional(words, |token| token.parse().ok()).map(Command::Level)),
    spec("review", "find the game's mistakes", "It charts who stood better, and gives a better move for each mistake.",
        |words| bare(words, Command::Review)),
    spec("help [COMMAND]", "explain the commands", "With a command, it says more about that one.",
        |words| optional(words, |token| Some(token.to_owned())).map(Command::Help)),
];

impl Command {
    /// Saving to a file's name as it was typed, unless that is empty.
    pub fn save(name: &str, replace: bool) -> Option<Self> {
        path(name).map(|path| Self::Save { path, replace })
    }

    /// The command on a line, or nothing if the line is a move.
    pub fn parse(words: &Words) -> Result<Option<Self>, Refusal> {
        match words.tokens[..] {
            ["q" | "Q"] => Ok(Some(Self::Quit)),
            [word, ..] if word.len() >= 3 => Spec::named(word)
                .map(|spec| (spec.parse)(words).ok_or(Refusal::Usage(spec.usage)))
                .transpose(),
            _ => Ok(None),
        }
    }
}

fn bare(words: &Words, command: Command) -> Option<Command> {
    (words.tokens.len() == 1).then_some(command)
}

/// No argument or one good one, or else nothing.
fn optional<T: Clone>(words: &Words, parse: impl Fn(&str) -> Option<T>) -> Option<Argument<T>> {
    match words.tokens[..] {
        [_] => Some(None),
        [_, argument] => parse(argument).map(Some),
        _ => None,
    }
}

type Argument<T> = Option<T>;

fn count(words: &Words) -> Option<Count> {
    let parse = |token: &str| {
        if token.eq_ignore_ascii_case("all") {
            Some(None)
        } else {
            number(token).filter(|&count| count > 0).map(Some)
        }
    };
    Some(optional(words, parse)?.unwrap_or(Some(1)))
}

fn number(token: &str) -> Option<usize> {
    token
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| token.parse().unwrap_or(usize::MAX))
}

/// A last word that is a number is the game's, unless it is part of an existing file's name.
fn load(words: &Words) -> Option<Command> {
    let whole = path(words.after_first())?;
    let numbered = words
        .after_first()
        .rsplit_once(char::is_whitespace)
        .and_then(|(name, last)| Some((path(name.trim_end())?, number(last)?)));
    Some(match numbered {
        Some((path, number)) if !whole.exists() => Command::Load(path, Some(number)),
        _ => Command::Load(whole, None),
    })
}

/// A file's name, which may be in quotes, and may start with `~/`.
fn path(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    let in_home = unquoted
        .strip_prefix("~/")
        .and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    (!unquoted.is_empty()).then(|| in_home.unwrap_or_else(|| Path::new(unquoted).to_owned()))
}
