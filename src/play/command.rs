//! The commands. The parser, `help`, completion and the buttons all read one list of them.

use std::path::PathBuf;

use super::{Refusal, Words};
use crate::engine::Level;
use crate::game::{SideWord, TimeControl};
use crate::net::Address;

/// How many moves to take back or to make again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Exactly(usize),
    All,
}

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
    Pause,
    Clock(Option<TimeControl>),
    Draw,
    Moves(Option<String>),
    Fen,
    Pieces,
    Save(PathBuf),
    Replace(PathBuf),
    Append(PathBuf),
    Update,
    /// The number may instead be part of the file's name, if there is a file named `whole`.
    Load {
        path: PathBuf,
        number: Option<usize>,
        whole: Option<PathBuf>,
    },
    Games,
    Resume(Option<usize>),
    Hint,
    Level(Option<Level>),
    Review,
    Host(Option<SideWord>, Option<Address>),
    /// The code is as it was typed.
    Join(String, Option<Address>),
    Leave,
    Accept,
    Decline,
    Say(String),
    Name(String),
    Bell(Option<bool>),
}

/// What Tab offers after a command's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Other,
    File,
    Command,
}

pub struct Spec {
    pub word: &'static str,
    /// The word, and the arguments that it takes.
    pub usage: &'static str,
    pub summary: &'static str,
    /// What `help COMMAND` adds.
    pub detail: &'static str,
    pub argument: Argument,
    /// Its button's label, and the letter that presses that with Ctrl.
    pub button: Option<(&'static str, char)>,
    parse: fn(&Words) -> Option<Command>,
}

impl Spec {
    const fn new(
        usage: &'static str,
        summary: &'static str,
        detail: &'static str,
        parse: fn(&Words) -> Option<Command>,
    ) -> Self {
        let mut end = 0;
        while end < usage.len() && usage.as_bytes()[end] != b' ' {
            end += 1;
        }
        Self {
            word: usage.split_at(end).0,
            usage,
            summary,
            detail,
            argument: Argument::Other,
            button: None,
            parse,
        }
    }

    const fn of(self, argument: Argument) -> Self {
        Self { argument, ..self }
    }

    const fn button(self, label: &'static str, key: char) -> Self {
        Self {
            button: Some((label, key)),
            ..self
        }
    }

    pub fn named(word: &str) -> Option<&'static Self> {
        COMMANDS
            .iter()
            .find(|spec| spec.word.eq_ignore_ascii_case(word))
    }

    /// The command that the word alone is, unless it needs an argument.
    pub fn alone(&self) -> Option<Command> {
        (self.parse)(&Words::of(self.word))
    }
}

#[rustfmt::skip]
pub static COMMANDS: [Spec; 33] = [
    Spec::new("moves [POSITION]", "list the legal moves", "With a position, only the moves of that piece.",
        |words| optional(words, |token| Some(token.to_owned())).map(Command::Moves)),
    Spec::new("undo [N|all]", "take back moves", "It takes back resign and draw too. Against the computer, it goes back to your own turn.",
        |words| count(words).map(Command::Undo)).button("Undo", 'u'),
    Spec::new("redo [N|all]", "make them again", "A new move forgets the moves that were taken back.",
        |words| count(words).map(Command::Redo)).button("Redo", 'r'),
    Spec::new("hint", "suggest a move", "The computer looks for the best move, in a game for two as well.",
        |words| bare(words, Command::Hint)).button("Hint", 't'),
    Spec::new("history", "list the moves so far", "Each line has a number, and a move by each side.",
        |words| bare(words, Command::History)),
    Spec::new("board", "show the board", "The board is also shown after every change.",
        |words| bare(words, Command::Board)),
    Spec::new("flip", "turn the board round", "The squares keep their names.",
        |words| bare(words, Command::Flip)).button("Flip", 'f'),
    Spec::new("pieces", "say the board in words", "--screen-reader does this in place of the drawing.",
        |words| bare(words, Command::Pieces)),
    Spec::new("fen", "print the board as FEN", "--fen starts a game from such a line.",
        |words| bare(words, Command::Fen)),
    Spec::new("resign", "give up the game", "The player to move resigns. undo takes it back.",
        |words| bare(words, Command::Resign)),
    Spec::new("draw", "agree to a draw", "The computer agrees only when it is not ahead. undo takes it back.",
        |words| bare(words, Command::Draw)),
    Spec::new("clock [TIME]", "show or set the clocks", "5+3 is five minutes, and three seconds a move. 30/60 is 30 moves in each hour.",
        |words| optional(words, |token| TimeControl::in_minutes(token).ok()).map(Command::Clock)),
    Spec::new("pause", "stop the clocks", "pause again, resume or a move lets the game go on.",
        |words| bare(words, Command::Pause)),
    Spec::new("new", "start a new game", "It has the rules and the players that the program was started with.",
        |words| bare(words, Command::New)).button("New game", 'n'),
    Spec::new("save FILE", "write the game to a file", "It will not replace a file, unless this run wrote that file.",
        |words| file_name(words.after_first()).map(Command::Save)).of(Argument::File).button("Save", 's'),
    Spec::new("save! FILE", "save, and replace the file", "If the file held other games, a copy of it is kept in your data folder.",
        |words| file_name(words.after_first()).map(Command::Replace)).of(Argument::File),
    Spec::new("update", "put the game back in its file", "It rewrites the game that was loaded, and leaves the file's other games alone.",
        |words| bare(words, Command::Update)),
    Spec::new("append FILE", "add the game to a file", "It goes after the file's other games.",
        |words| file_name(words.after_first()).map(Command::Append)).of(Argument::File),
    Spec::new("load FILE [N]", "read game N of a file", "Without N, a file of several games is listed.",
        load).of(Argument::File),
    Spec::new("games", "list the unfinished games", "The newest is first, and resume takes their numbers.",
        |words| bare(words, Command::Games)),
    Spec::new("resume [N]", "continue the last game", "That is the latest unfinished game that was played at a terminal. N is a number from games.",
        |words| optional(words, |token| number(token).filter(|&number| number > 0)).map(Command::Resume)),
    Spec::new("level [1-10]", "show or set the level", "The computer is gentle at 1, and a master at 10. --engine COMMAND seats another program.",
        |words| optional(words, |token| token.parse().ok()).map(Command::Level)),
    Spec::new("review", "find the game's mistakes", "It charts who stood better, and gives a better move for each mistake.",
        |words| bare(words, Command::Review)),
    Spec::new("host [SIDE] [AT]", "invite a friend on the network", "It shows a line to pass on. SIDE is your colour, and AT an ADDRESS:PORT to listen on.",
        host),
    Spec::new("join CODE [AT]", "join a friend's game", "The host has the code. AT is its ADDRESS:PORT, which one local network does not need.",
        join),
    Spec::new("say TEXT", "chat with your friend", "A line has up to 500 characters.",
        |words| text(words).map(Command::Say)),
    Spec::new("accept", "say yes to an offer", "Across a network draw, undo, new and pause are offers.",
        |words| bare(words, Command::Accept)),
    Spec::new("decline", "say no to it", "A move declines too.",
        |words| bare(words, Command::Decline)),
    Spec::new("name NAME", "tell your friend your name", "It is used in every network game until you quit.",
        |words| text(words).map(Command::Name)),
    Spec::new("bell [on|off]", "ring when your friend has moved", "--no-bell starts with it off.",
        |words| optional(words, switch).map(Command::Bell)),
    Spec::new("leave", "stop hosting, or hang up", "An unfinished game is put aside, and goes on when you both resume it.",
        |words| bare(words, Command::Leave)),
    Spec::new("help [COMMAND]", "explain the commands", "With a command, it says more about that one.",
        |words| optional(words, |token| Some(token.to_owned())).map(Command::Help)).of(Argument::Command),
    Spec::new("q", "quit", "",
        |words| bare(words, Command::Quit)).button("Quit", 'q'),
];

impl Command {
    /// The command on a line, or nothing if the line is a move.
    pub fn parse(words: &Words) -> Result<Option<Self>, Refusal> {
        // A shorter word may be a position, so it is a command only when it stands alone.
        let spec = match words.tokens[..] {
            // The host's whole line has been pasted.
            ["checkers", "join", ..] => return Self::parse(&Words::of(words.after_first())),
            [word] => Spec::named(word),
            [word, ..] if word.len() >= 3 => Spec::named(word),
            _ => None,
        };
        let parse = |&Spec {
                         usage,
                         detail,
                         parse,
                         ..
                     }| parse(words).ok_or(Refusal::Usage { usage, detail });
        spec.map(parse).transpose()
    }
}

fn bare(words: &Words, command: Command) -> Option<Command> {
    (words.tokens.len() == 1).then_some(command)
}

/// An argument that may be left out.
type Optional<T> = Option<T>;

/// No argument or one good one, or else nothing.
fn optional<T>(words: &Words, parse: impl Fn(&str) -> Option<T>) -> Option<Optional<T>> {
    match words.tokens[..] {
        [_] => Some(None),
        [_, argument] => parse(argument).map(Some),
        _ => None,
    }
}

fn count(words: &Words) -> Option<Count> {
    let parse = |token: &str| {
        if token.eq_ignore_ascii_case("all") {
            Some(Count::All)
        } else {
            number(token).filter(|&count| count > 0).map(Count::Exactly)
        }
    };
    Some(optional(words, parse)?.unwrap_or(Count::Exactly(1)))
}

fn number(token: &str) -> Option<usize> {
    token
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then(|| token.parse().unwrap_or(usize::MAX))
}

fn text(words: &Words) -> Option<String> {
    (words.tokens.len() > 1).then(|| words.after_first().to_owned())
}

fn switch(token: &str) -> Option<bool> {
    let is_on = token.eq_ignore_ascii_case("on");
    (is_on || token.eq_ignore_ascii_case("off")).then_some(is_on)
}

fn host(words: &Words) -> Option<Command> {
    let (mut side, mut address) = (None, None);
    // The subcommand's flags are what people know.
    for token in words.tokens[1..]
        .iter()
        .filter(|token| !matches!(**token, "--side" | "--listen"))
    {
        let word = SideWord::ALL
            .into_iter()
            .find(|word| word.name().eq_ignore_ascii_case(token));
        let is_repeated = match word {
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
fn join(words: &Words) -> Option<Command> {
    let (code, address) = match words.tokens[1..] {
        [ref code @ .., address] if matches!(code.len(), 1 | 3) => {
            (code, Some(address.parse().ok()?))
        }
        ref code if matches!(code.len(), 1 | 3) => (code, None),
        _ => return None,
    };
    Some(Command::Join(code.join("-"), address))
}

fn load(words: &Words) -> Option<Command> {
    let numbered = words
        .after_first()
        .rsplit_once(char::is_whitespace)
        .and_then(|(name, last)| Some((file_name(name.trim_end())?, number(last)?)));
    let whole = file_name(words.after_first())?;
    Some(match numbered {
        Some((path, number)) => Command::Load {
            path,
            number: Some(number),
            whole: Some(whole),
        },
        None => Command::Load {
            path: whole,
            number: None,
            whole: None,
        },
    })
}

/// A file's name as it was typed, perhaps in quotes, unless that is empty.
pub fn file_name(text: &str) -> Option<PathBuf> {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(text);
    (!unquoted.is_empty()).then(|| unquoted.into())
}
