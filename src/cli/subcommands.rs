//! The subcommands and their flags.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use super::parsers::{folder, milliseconds, threads};
use super::study::material;
use super::{
    DrillArgs, EngineArgs, ExploreArgs, ExportArgs, FindArgs, HostArgs, JoinArgs, LearnArgs,
    MatchEngineArgs, PracticeSource, PuzzlesArgs, StudyArgs, ViewArgs,
};
use crate::analysis::Difficulty;
use crate::engine::MAX_DEPTH;
use crate::engine::endgames::{MAX_PIECES, MAX_RESULT_PIECES};
use crate::game::TimeControl;
use crate::play::MOST_LINES;
use crate::players::Program;

#[derive(clap::Subcommand, Debug)]
pub enum Subcommand {
    /// Learn the game, in short lessons on the board
    Learn(LearnArgs),
    /// Play a won ending against the best defence, or solve a book's problems
    Practice(PracticeArgs),
    /// Go through a file's games, with their notes and the engine
    Study(StudyArgs),
    /// Find the one move that wins, in built-in puzzles, your own games or an archive's
    Puzzles(PuzzlesArgs),
    /// Practise the opening lines of a file, until you know them
    Drill(DrillArgs),
    /// Invite a friend to play across a network
    Host(HostArgs),
    /// Join the game that a friend hosts
    Join(JoinArgs),
    #[command(flatten)]
    Tool(Tool),
}

/// The subcommands that show no game.
#[derive(clap::Subcommand, Debug)]
pub enum Tool {
    /// Check PDN or PGN files, and print each game's plies, result and final board
    Replay {
        /// The files; - is stdin
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a line for each game of some files that fits
    Find(FindArgs),
    /// Print the moves that some files' games play on a board, or those of the opening book
    Explore(ExploreArgs),
    /// Make a diagram or a page of a file's game, or a worksheet of problems
    Export(ExportArgs),
    /// Go through games, and show where they were lost
    Review(ReviewArgs),
    /// Find the best move on a board
    Analyze(AnalyzeArgs),
    /// Play two levels, or Hub engines, against each other
    Match(MatchArgs),
    /// Be an engine that speaks the Hub protocol
    Hub(MatchEngineArgs),
    /// Build, count, check or ask the endgame tables
    Endgames {
        #[command(subcommand)]
        task: EndgamesTask,
        /// The folder of the tables [default: in the user's cache folder]
        #[arg(long, global = true, alias = "endgames-dir")]
        dir: Option<PathBuf>,
    },
    /// Count the lines of play to a depth
    Perft(PerftArgs),
    /// Search a fixed set of boards, and print the nodes and the speed
    Bench,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Manual,
    /// Grow the opening book of English checkers
    #[cfg(feature = "train")]
    Book {
        /// Where to write it; a run that was stopped goes on from it
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// How many boards it is to hold
        #[arg(long, value_name = "N")]
        boards: usize,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Make a file of the built-in puzzles
    #[cfg(feature = "train")]
    Compose {
        /// Where to write them; a run that was stopped goes on from it
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// How many the file is to hold
        #[arg(long, value_name = "N")]
        count: usize,
        #[command(flatten)]
        engine: EngineArgs,
    },
    /// Learn the evaluation's weights from self-play
    #[cfg(feature = "train")]
    Train {
        /// The folder for the games and models; a run that was stopped goes on from it
        #[arg(long)]
        dir: PathBuf,
        /// Where to write the weights
        #[arg(long, value_name = "FILE")]
        output: PathBuf,
        /// How many rounds of self-play and fitting [default: as for the built-in weights]
        #[arg(long, value_parser = value_parser!(u32).range(1..=99))]
        rounds: Option<u32>,
        /// The folder of endgame tables [default: in the user's cache folder]
        #[arg(long, value_name = "DIR")]
        endgames_dir: Option<PathBuf>,
    },
}

#[derive(Args, Debug)]
pub struct ReviewArgs {
    /// PDN or PGN files; - is stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Review only the games in which a player's name has this text
    #[arg(long, value_name = "NAME", conflicts_with = "number")]
    pub player: Option<String>,
    /// The UCI engine that reviews chess [default: Stockfish]
    #[arg(long = "engine", value_name = "COMMAND")]
    program: Option<Program>,
    /// Run that engine in this folder, where it finds its data
    #[arg(long, value_name = "DIR", requires = "program", value_parser = folder)]
    engine_dir: Option<PathBuf>,
    /// Which of the file's games, from 1 [default: all]
    #[arg(long, value_name = "N")]
    pub number: Option<usize>,
    /// Write the games, with the mistakes marked
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Let --output replace a file
    #[arg(long, requires = "output")]
    pub force: bool,
    #[command(flatten)]
    pub engine: EngineArgs,
}

impl ReviewArgs {
    pub fn program(&self) -> Option<Program> {
        Some(self.program.clone()?.in_folder(self.engine_dir.as_deref()))
    }
}

#[derive(Args, Debug)]
pub struct PracticeArgs {
    /// two-kings, three-kings, first, second, fourth; with flying kings trap, long-diagonal, four-kings; or a file of problems [default: a random ending]
    #[arg(value_name = "ENDING|FILE", value_parser = material, conflicts_with = "difficulty")]
    pub material: Option<PracticeSource>,
    /// Which of the file's problems [default: where you left off]
    #[arg(long, value_name = "N", requires = "material")]
    pub number: Option<usize>,
    /// How hard a random ending is; flying kings win in about half as many moves
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub difficulty: Difficulty,
    /// The same seed sets the same random ending
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub engine: EngineArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args, Debug)]
pub struct AnalyzeArgs {
    /// The board [default: the start]
    #[arg(long)]
    pub fen: Option<String>,
    /// The last board of a game in a PDN file
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pub load: Option<PathBuf>,
    /// Which of the file's games, from 1
    #[arg(long, value_name = "N", requires = "load")]
    pub number: Option<usize>,
    /// Show so many of the best moves, which share the time
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MOST_LINES as i64))]
    pub lines: Option<u8>,
    /// Milliseconds to search for [default: 1000]
    #[arg(long, value_name = "MS", value_parser = milliseconds, conflicts_with = "depth")]
    pub time: Option<Duration>,
    /// Plies to search to
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    pub depth: Option<u8>,
    /// Print one JSON object at the end
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Args, Debug)]
pub struct MatchArgs {
    /// A level from 1 to 10, or the command that starts a Hub engine
    pub first: String,
    /// Its opponent, likewise
    pub second: String,
    /// Run outside engines in this folder, where they find their data
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub engine_dir: Option<PathBuf>,
    /// The same for the first player alone
    #[arg(long, value_name = "DIR", value_parser = folder, alias = "first-engine-dir")]
    pub first_dir: Option<PathBuf>,
    /// The same for the second player alone
    #[arg(long, value_name = "DIR", value_parser = folder, alias = "second-engine-dir")]
    pub second_dir: Option<PathBuf>,
    /// Milliseconds for each move [default: a level's own budget, and 100 for an engine]
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub time: Option<Duration>,
    /// Play on a clock: minutes plus seconds a move, as 5+3, or moves in so many minutes, as 30/60
    #[arg(long, value_name = "TIME", value_parser = TimeControl::in_minutes, conflicts_with = "time")]
    pub clock: Option<TimeControl>,
    /// Give a player a clock that comes to --time a move on average, in place of that cap [default: first]
    #[arg(long, value_name = "WHO", num_args = 0..=1, default_missing_value = "first", requires = "time", conflicts_with = "clock")]
    pub mean_time: Option<Entrants>,
    /// Play the openings of a file, or only so many, drawn at random; repeat the flag to do both
    #[arg(long, value_name = "N|FILE", value_parser = openings)]
    pub openings: Vec<Openings>,
    /// Play this many random openings in which one side is well ahead
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..), conflicts_with = "openings")]
    pub lopsided: Option<u16>,
    /// Stop once the first player is shown to be stronger, or not to be so by this many Elo [default: 10]
    #[arg(long, value_name = "ELO", num_args = 0..=1, default_missing_value = "10", value_parser = value_parser!(u16).range(1..=400))]
    pub sprt: Option<u16>,
    /// The seed of the levels' play, and of the draw of openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads())]
    pub jobs: u16,
    /// Write the games as PDN
    #[arg(long, value_name = "FILE", visible_alias = "pdn")]
    pub output: Option<PathBuf>,
    /// Let --output replace a file
    #[arg(long, requires = "output")]
    pub force: bool,
    #[command(flatten)]
    pub engine: MatchEngineArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Entrants {
    First,
    Second,
    Both,
}

#[derive(Clone, Debug)]
pub enum Openings {
    Count(u16),
    File(PathBuf),
}

fn openings(text: &str) -> Result<Openings, &'static str> {
    if text.contains(|letter: char| !letter.is_ascii_digit() && letter != '+') {
        return Ok(Openings::File(text.into()));
    }
    let count = text.parse().ok().filter(|&count| count > 0);
    count
        .map(Openings::Count)
        .ok_or("give a number from 1 to 65535, or a file")
}

#[derive(clap::Subcommand, Debug)]
pub enum EndgamesTask {
    /// Build the tables, on all cores; a build that was stopped keeps the finished ones
    Build {
        /// The most pieces on the board, from 2 to 5, or to 6 in English checkers; standard rules have 7 and 8 too, up to 4 a side and without distances
        #[arg(long, value_name = "N", value_parser = pieces(MAX_RESULT_PIECES))]
        pieces: u8,
    },
    /// Print the wins, losses and draws of each material balance
    Stats {
        /// Only the tables up to so many pieces [default: all that are built]
        #[arg(long, value_name = "N", value_parser = pieces(MAX_PIECES))]
        pieces: Option<u8>,
    },
    /// Check every entry against its successors; past 6 pieces, a sample
    Verify {
        /// Only the tables up to so many pieces [default: all that are built]
        #[arg(long, value_name = "N", value_parser = pieces(MAX_RESULT_PIECES))]
        pieces: Option<u8>,
    },
    /// Read a FEN a line, and print win N, loss N, draw or unknown; past 6 pieces there is no N
    Probe,
}

fn pieces(most: u8) -> impl clap::builder::TypedValueParser<Value = u8> {
    value_parser!(u8).range(2..=i64::from(most))
}

#[derive(Args, Debug)]
pub struct PerftArgs {
    /// Plies, up to 30
    #[arg(value_parser = value_parser!(u8).range(0..=30))]
    pub depth: u8,
    /// The board [default: the start]
    #[arg(long)]
    pub fen: Option<String>,
    /// Print the count under each move too
    #[arg(long)]
    pub divide: bool,
    /// How many cores to count on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = threads())]
    pub threads: u16,
}
