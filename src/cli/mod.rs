//! The flags and subcommands.

mod look;
mod manual;
mod network;
mod numbers;
mod settings;
mod study;
mod subcommands;
mod values;

use std::path::PathBuf;
use std::time::Duration;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser, ValueEnum, value_parser};
use encoding_rs::Encoding;

use crate::engine::endgames::{PageCache, Patience, TableFolder};
use crate::engine::{Level, Resources};
use crate::game::{Kind, Notation, Rules, TimeControl, Variant};
use crate::openings::Deck;
use crate::play::Spec;
use crate::players::Program;
use crate::record::ReadOptions;
use crate::store::endgames_folder;
use crate::text::LONGEST_NAME;
pub use look::ColorChoice;
pub use manual::manual_page;
pub use network::{HostArgs, JoinArgs};
pub use numbers::Numbers;
pub use settings::remembered_name;
pub use study::{
    DrillArgs, ExploreArgs, ExportArgs, FindArgs, LearnArgs, PracticeSource, PuzzlesArgs, StudyArgs,
};
pub use subcommands::{
    AnalyzeArgs, EndgamesTask, Entrants, MatchArgs, Openings, PerftArgs, PracticeArgs, ReviewArgs,
    Subcommand, Tool,
};

const LONGEST_TIME_MS: u64 = 86_400_000;

/// Wrong arguments that the parser alone cannot see. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// Checkers at a prompt. Type moves such as `a3 b4`, `help`, or `q`; or pipe them in.
#[derive(Parser, Debug)]
#[command(name = "checkers", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub play: PlayArgs,
    #[command(flatten)]
    pub common: Common,
}

/// The program's arguments. Wrong ones, and `--help`, end it here.
pub fn parse() -> Cli {
    // The shells of Windows leave `*.pdn` for the program to expand.
    Cli::try_parse_from(wild::args_os()).unwrap_or_else(|error| {
        let word = error
            .get(ContextKind::InvalidSubcommand)
            .filter(|_| error.kind() == ErrorKind::InvalidSubcommand);
        match word.and_then(|word| Spec::named(&word.to_string())) {
            Some(spec) => Cli::command()
                .error(ErrorKind::InvalidSubcommand, pointer_for(spec.word))
                .exit(),
            None => error.exit(),
        }
    })
}

/// Where to go instead, for a command of the prompt's that was typed in the shell.
fn pointer_for(word: &str) -> String {
    let flags = match word {
        "computer" | "level" => "--computer, with --level from 1 to 10",
        "chess" => "--game chess",
        "coach" => "--coach",
        "tui" => "--tui",
        "prompt" => "--prompt",
        "ballot" => "--ballot",
        "resume" => "--resume",
        "load" => "--load FILE",
        "clock" => "--clock 5+3",
        _ => {
            return format!(
                "'{word}' is typed at the game's prompt: run checkers alone to get there"
            );
        }
    };
    format!("'{word}' is a flag here: run checkers {flags}")
}

pub fn completion_script(shell: clap_complete::Shell) -> Vec<u8> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "checkers", &mut script);
    script
}

/// The flags that every subcommand takes too.
#[derive(Args, Debug)]
#[command(next_help_heading = "Rules and looks")]
pub struct Common {
    /// Which game to play
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    pub game: Kind,
    /// Casual lets a chain of jumps stop early; standard is for tournaments; the rest are other countries' draughts [default: casual in a game or with host, and standard in other subcommands]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub rules: Option<Rules>,
    /// Moves as c3 d4, or by square numbers as 11-15 [default: algebraic, or that of the rules or of a resumed game]
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub notation: Option<Notation>,
    /// Read files in this encoding, such as windows-1250, if their names come out wrong [default: detected]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// When to use colour; auto honours NO_COLOR
    #[arg(
        long,
        global = true,
        value_enum,
        ignore_case = true,
        default_value_t,
        value_name = "WHEN",
        alias = "colour"
    )]
    #[allow(clippy::doc_markdown, reason = "this is help text, not Markdown")]
    pub color: ColorChoice,
    /// Draw in ASCII only
    #[arg(long, global = true)]
    pub ascii: bool,
}

impl Common {
    /// The rules of a subcommand, which are standard unless the user says otherwise.
    pub fn tool_rules(&self) -> Rules {
        self.rules.unwrap_or(Rules::Standard)
    }

    pub fn tool_variant(&self) -> Variant {
        Variant::new(self.game, self.tool_rules())
    }

    pub fn read_options(&self) -> ReadOptions {
        ReadOptions {
            presumed: self.tool_variant(),
            are_rules_chosen: self.rules.is_some(),
            encoding: self.encoding,
        }
    }

    pub fn notation_for(&self, variant: Variant) -> Notation {
        self.notation.unwrap_or(variant.usual_notation())
    }

    pub fn notation(&self) -> Notation {
        self.notation_for(self.tool_variant())
    }

    /// Refuses a feature that the draughts of other countries lack.
    pub fn require_feature(&self, feature: &str, has: fn(Rules) -> bool) -> Result<(), UsageError> {
        self.require_checkers(feature)?;
        if has(self.tool_rules()) {
            Ok(())
        } else {
            Err(UsageError(format!(
                "{feature} is for English checkers only: casual or standard rules"
            )))
        }
    }

    /// Refuses a feature of the computer's for another game.
    pub fn require_checkers(&self, feature: &str) -> Result<(), UsageError> {
        if self.game == Kind::Checkers {
            Ok(())
        } else {
            Err(UsageError(format!("{feature} is for checkers only")))
        }
    }
}

#[derive(Args, Debug, Default, PartialEq)]
pub struct PlayArgs {
    #[command(flatten)]
    pub start: StartArgs,
    #[command(flatten)]
    pub computer: ComputerArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "Starting and saving")]
pub struct StartArgs {
    /// The players' names, the first mover's first
    #[arg(long, num_args = 2, action = clap::ArgAction::Set, value_names = ["FIRST", "SECOND"], value_parser = name)]
    pub names: Vec<String>,
    /// Play on a clock: minutes plus seconds a move, as 5+3, or moves in so many minutes, as 30/60
    #[arg(long, value_name = "TIME", value_parser = TimeControl::in_minutes)]
    pub clock: Option<TimeControl>,
    /// Start from a board, such as W:W21,K30:B5,12
    #[arg(long, conflicts_with_all = ["load", "resume"])]
    pub fen: Option<String>,
    /// Start from a three-move opening: one drawn from the deck, or its moves, ACF number or name
    #[arg(long, value_name = "WHICH", num_args = 0..=1, default_missing_value = "", conflicts_with_all = ["fen", "load", "resume"])]
    pub ballot: Option<Deck>,
    /// Start from a PDN or PGN file
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    pub load: Option<PathBuf>,
    /// Which of the file's games to load, from 1
    #[arg(long, value_name = "N", requires = "load")]
    pub number: Option<usize>,
    /// Continue the latest unfinished game
    #[arg(long)]
    pub resume: bool,
    #[command(flatten)]
    pub saving: SavingArgs,
}

#[derive(Args, Debug, Default, PartialEq)]
pub struct SavingArgs {
    /// Save each game as it goes, in a script too
    #[arg(long, overrides_with = "no_autosave")]
    pub autosave: bool,
    /// Do not save games as they go
    #[arg(long)]
    pub no_autosave: bool,
}

/// A side by its name, or by its place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SideChoice {
    Red,
    Black,
    White,
    First,
    Second,
    Both,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "The computer")]
pub struct ComputerArgs {
    /// Play against the computer, which takes the second side unless told another
    #[arg(long, value_name = "SIDE", value_enum, ignore_case = true, num_args = 0..=1, default_missing_value = "second")]
    pub computer: Option<SideChoice>,
    /// Seat an outside engine: UCI in chess, Hub in checkers. The default level is then 10
    #[arg(long = "engine", value_name = "COMMAND")]
    program: Option<Program>,
    /// Run the outside engine in this folder, where it finds its data
    #[arg(long, value_name = "DIR", requires = "program", value_parser = folder)]
    engine_dir: Option<PathBuf>,
    /// From 1, for a child's first game, to 10, a master; or easy, medium or hard [default: 4]
    #[arg(long, value_name = "1-10")]
    pub level: Option<Level>,
    /// Milliseconds for each move, in place of the level's budget; the default level is then 10
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub time: Option<Duration>,
    /// The same seed and level repeat a game
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Warn a player right after a losing move
    #[arg(long)]
    pub coach: bool,
}

impl ComputerArgs {
    pub fn program(&self) -> Option<Program> {
        Some(self.program.clone()?.in_folder(self.engine_dir.as_deref()))
    }
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "The engine")]
pub struct EngineArgs {
    /// How many cores to think on [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Megabytes for the boards that a search remembers [default: 32]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..=i64::from(Resources::MOST_HASH)))]
    pub hash: Option<u32>,
    /// The folder of endgame tables [default: in the user's cache folder]
    #[arg(long, value_name = "DIR", visible_alias = "dir")]
    pub endgames_dir: Option<PathBuf>,
    /// Megabytes for the pages of large endgame tables that stay in memory [default: 512]
    #[arg(long, value_name = "MB", value_parser = value_parser!(u32).range(1..=i64::from(Resources::MOST_HASH)))]
    pub endgames_cache: Option<u32>,
    /// Use no endgame tables
    #[arg(long, conflicts_with = "endgames_dir")]
    pub no_endgames: bool,
    /// Use no opening book
    #[arg(long)]
    pub no_book: bool,
}

impl EngineArgs {
    pub fn resources(&self) -> Resources {
        Resources {
            threads: self.threads.unwrap_or(1).into(),
            hash: self.hash.unwrap_or(Resources::default().hash),
            endgames: (!self.no_endgames).then(|| {
                let megabytes = self.endgames_cache.unwrap_or(PageCache::DEFAULT_MEGABYTES);
                TableFolder::new(endgames_folder(self.endgames_dir.clone()), megabytes)
            }),
            patience: Patience::Unlimited,
            has_book: !self.no_book,
        }
    }
}

/// The same for where engines are compared, and so the book is off.
#[derive(Args, Debug)]
pub struct MatchEngineArgs {
    #[command(flatten)]
    engine: EngineArgs,
    /// Use the opening book, under standard rules
    #[arg(long, conflicts_with = "no_book")]
    book: bool,
}

impl MatchEngineArgs {
    pub fn resources(&self) -> Resources {
        Resources {
            has_book: self.book,
            ..self.engine.resources()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Wordiness {
    /// A few words for each move, and the board on request
    Brief,
    /// Each move in a sentence, and then the whole board
    Full,
}

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "The view")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct ViewArgs {
    /// Play on a full-screen board, with the mouse
    #[arg(long, conflicts_with_all = ["quiet", "strict", "screen_reader"])]
    pub tui: bool,
    /// Play at the prompt, whatever view the settings name
    #[arg(long, conflicts_with = "tui")]
    pub prompt: bool,
    /// Use words in place of the drawing [default: brief at a terminal, and full in a script]
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        require_equals = true,
        value_name = "DETAIL"
    )]
    #[allow(clippy::option_option, reason = "the flag's value may be left out")]
    pub screen_reader: Option<Option<Wordiness>>,
    /// Answer each line with one JSON object, for bots and other programs
    #[arg(long, conflicts_with_all = ["tui", "screen_reader"])]
    pub json: bool,
    /// Do not show pieces on their way, on the full screen
    #[arg(long)]
    pub no_motion: bool,
    /// Print only the lines, their answers and the end of the game
    #[arg(long)]
    pub quiet: bool,
    /// Exit with status 1 at the first refused line
    #[arg(long)]
    pub strict: bool,
    /// Say why a line was refused, in a script too
    #[arg(long)]
    pub explain: bool,
    /// Do not ring the terminal's bell when a friend has moved
    #[arg(long)]
    pub no_bell: bool,
}

fn name(text: &str) -> Result<String, String> {
    if text.chars().count() <= LONGEST_NAME {
        Ok(text.to_owned())
    } else {
        Err(format!("a name has {LONGEST_NAME} characters at most"))
    }
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no encoding has that name; some that do are utf-8, windows-1250, windows-1251, windows-1252 and cp866")
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| path.is_dir())
        .ok_or("there is no such folder")
}

fn milliseconds(text: &str) -> Result<Duration, String> {
    let time = text
        .parse()
        .ok()
        .filter(|time| (1..=LONGEST_TIME_MS).contains(time))
        .map(Duration::from_millis);
    time.ok_or_else(|| {
        format!("a time is a whole number of milliseconds, from 1 to {LONGEST_TIME_MS}")
    })
}
