//! The flags of the subcommands for study.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use super::parsers::name;
use super::{EngineArgs, Numbers, SavingArgs, UsageError, ViewArgs};
use crate::analysis::Ending;
use crate::catalog::{Filter, WantedResult, Years};
use crate::game::SideWord;
use crate::play::{Numbered, Study};

#[derive(Args, Debug)]
pub struct StudyArgs {
    /// A PDN or PGN file
    pub file: PathBuf,
    /// Which of the file's games, from 1 [default: list them]
    #[arg(long, value_name = "N")]
    pub number: Option<usize>,
    #[command(flatten)]
    pub saving: SavingArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args, Debug)]
pub struct LearnArgs {
    /// A lesson's number, list, or a file of lessons [default: where you stopped]
    #[arg(value_name = "N|list|FILE")]
    pub what: Option<String>,
    /// Which lesson to begin with
    #[arg(long, value_name = "N")]
    pub number: Option<usize>,
    /// Whose lessons [default: at a terminal, the last name given]
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    #[command(flatten)]
    pub engine: EngineArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

impl LearnArgs {
    pub fn command(&self) -> Study {
        match self.what.as_deref() {
            None => Study::Learn(None, self.number),
            Some("list") => Study::ListLessons(None),
            Some(what) if let Ok(number) = what.parse() => Study::Learn(None, Some(number)),
            Some(file) => Study::Learn(Some(Numbered::exactly(file.into(), self.number)), None),
        }
    }
}

#[derive(Args, Debug)]
pub struct DrillArgs {
    /// A PDN or PGN file, whose games and side lines are the repertoire
    pub file: PathBuf,
    /// The side that you play
    #[arg(value_enum, ignore_case = true)]
    pub side: SideWord,
    /// The same seed and progress give the same lines
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Whose progress [default: at a terminal, the last name given]
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args, Debug)]
pub struct PuzzlesArgs {
    /// Archives to find shots in [default: the built-in puzzles, and the wins that you missed]
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Take only the built-in puzzles, which are for English, international and Russian rules
    #[arg(long, conflicts_with = "files")]
    pub built_in: bool,
    /// The same seed draws the same built-in puzzles
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Whose rating and games [default: at a terminal, the last name given]
    #[arg(long, value_parser = name)]
    pub name: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub engine: EngineArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args, Debug)]
pub struct OutputArgs {
    /// Write all that are found to a file of games
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Let --output replace a file
    #[arg(long, requires = "output")]
    pub force: bool,
}

#[derive(Args, Debug)]
pub struct FindArgs {
    /// The files; - is stdin
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Part of either player's name; give it twice for both players
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Part of the event's name
    #[arg(long, value_name = "TEXT")]
    pub event: Option<String>,
    /// A year, or two as in 1950-1959, from the date or else the event's name
    #[arg(long, value_name = "Y or Y-Y")]
    pub year: Option<Years>,
    /// 1-0, 0-1, 1/2-1/2 or draw, or * for none; win or loss for the first --player
    #[arg(long, value_name = "R", value_parser = result)]
    pub result: Vec<WantedResult>,
    /// Part of the name of an opening that the game passes through
    #[arg(long, value_name = "NAME")]
    pub opening: Option<String>,
    /// A board that the game has, by any move order
    #[arg(long)]
    pub fen: Option<String>,
    /// Pieces that one of the game's boards has, whatever else it has and whoever is to move
    #[arg(long, value_name = "FEN")]
    pub pattern: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
}

fn result(text: &str) -> Result<WantedResult, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "win" => Ok(WantedResult::Win),
        "loss" => Ok(WantedResult::Loss),
        "*" => Ok(WantedResult::Plain(None)),
        _ => Filter::result_named(text)
            .map(|result| WantedResult::Plain(Some(result)))
            .ok_or("a result is 1-0, 0-1, 1/2-1/2, draw, win, loss or *"),
    }
}

impl FindArgs {
    pub fn filter(&self) -> Result<Filter, UsageError> {
        if self.player.is_empty()
            && self
                .result
                .iter()
                .any(|wanted| !matches!(wanted, WantedResult::Plain(_)))
        {
            return Err(UsageError(
                "--result win and --result loss need --player".to_owned(),
            ));
        }
        let lower = |text: &String| text.trim().to_lowercase();
        Ok(Filter {
            players: self.player.iter().map(lower).collect(),
            event: self.event.as_ref().map(lower),
            opening: self.opening.as_ref().map(lower),
            years: self.year.clone(),
            results: self.result.clone(),
            words: Vec::new(),
        })
    }
}

#[derive(Args, Debug)]
pub struct ExploreArgs {
    /// The files; - is stdin
    #[arg(required_unless_present = "book", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print the opening book's moves, best first, with their scores in men
    #[arg(long, conflicts_with_all = ["files", "player", "side_lines"])]
    pub book: bool,
    /// The board [default: the start]
    #[arg(long)]
    pub fen: Option<String>,
    /// Count only the games in which a player's name has this text
    #[arg(long, value_name = "NAME")]
    pub player: Vec<String>,
    /// Count the moves of side lines too, which have no result
    #[arg(long)]
    pub side_lines: bool,
}

#[derive(Args, Debug)]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct ExportArgs {
    /// A PDN or PGN file
    #[arg(required_unless_present = "built_in")]
    pub file: Option<PathBuf>,
    /// Which of the file's games, from 1; a worksheet takes ranges and lists, as in 1-12,15
    #[arg(long, value_name = "N")]
    pub number: Option<Numbers>,
    /// Make a worksheet, with so many diagrams to a page and the answers last [default: 6]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "6", value_parser = value_parser!(u8).range(1..=12))]
    pub sheet: Option<u8>,
    /// Make a worksheet of the built-in puzzles: the first 12 that fit, unless --number says
    #[arg(long, conflicts_with = "file")]
    pub built_in: bool,
    /// Only the built-in puzzles with this theme, such as trap or two-for-one
    #[arg(long, conflicts_with = "file")]
    pub theme: Option<String>,
    /// Only the built-in puzzles with such ratings, as in 500-900
    #[arg(long, value_name = "A-B", conflicts_with = "file")]
    pub rating: Option<Numbers>,
    /// NAME.svg for a diagram, or NAME.html for a page with the game
    #[arg(long, value_name = "NAME")]
    pub output: PathBuf,
    /// The diagram's board, as goto takes it [default: a problem's first, and a game's last]
    #[arg(long = "move", value_name = "MOVE")]
    pub at: Option<String>,
    /// Number the squares, as --notation numeric does too
    #[arg(long)]
    pub numbers: bool,
    /// Review the game first, and show its mistakes
    #[arg(long)]
    pub review: bool,
    /// Let --output replace a file
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub engine: EngineArgs,
}

/// What `practice` is to set.
#[derive(Clone, Debug)]
pub enum PracticeSource {
    Ending(Ending),
    Book(PathBuf),
}

pub(super) fn material(text: &str) -> Result<PracticeSource, String> {
    match Ending::from_str(text, true) {
        Ok(ending) => Ok(PracticeSource::Ending(ending)),
        Err(_) if text.contains(['.', '/', '\\']) || std::path::Path::new(text).exists() => {
            Ok(PracticeSource::Book(text.into()))
        }
        Err(_) => {
            let names: Vec<_> = Ending::ALL
                .iter()
                .filter_map(|ending| Some(ending.to_possible_value()?.get_name().to_owned()))
                .collect();
            Err(format!(
                "it is neither a file nor an ending [possible values: {}]",
                names.join(", ")
            ))
        }
    }
}
