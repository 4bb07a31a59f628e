//! The flags of a game.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::engine::EngineArgs;
use super::parsers::{folder, milliseconds, name};
use crate::engine::Level;
use crate::game::TimeControl;
use crate::openings::Deck;
use crate::players::Program;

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
    pub(super) program: Option<Program>,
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
