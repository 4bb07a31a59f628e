//! The flags and subcommands.

mod engine;
mod look;
mod manual;
mod network;
mod numbers;
mod parsers;
mod play;
mod settings;
mod study;
mod subcommands;
#[cfg(test)]
mod tests;
mod values;
mod wildcards;

use std::env;

use clap::error::{ContextKind, ErrorKind};
use clap::{Args, CommandFactory, Parser};
use encoding_rs::Encoding;

use crate::game::{Kind, Notation, Rules, Variant};
use crate::play::Spec;
use crate::record::ReadOptions;
pub use engine::{EngineArgs, MatchEngineArgs};
pub use look::ColorChoice;
pub use manual::manual_page;
pub use network::{HostArgs, JoinArgs};
pub use numbers::Numbers;
pub use play::{PlayArgs, SavingArgs, SideChoice, StartArgs, ViewArgs, Wordiness};
pub use settings::remembered_name;
pub use study::{
    DrillArgs, ExploreArgs, ExportArgs, FindArgs, LearnArgs, PracticeSource, PuzzlesArgs, StudyArgs,
};
pub use subcommands::{
    AnalyzeArgs, EndgamesTask, Entrants, MatchArgs, Openings, PerftArgs, PracticeArgs, ReviewArgs,
    Subcommand, Tool,
};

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
    let arguments = if cfg!(windows) {
        wildcards::expanded(env::args_os())
    } else {
        env::args_os().collect()
    };
    Cli::try_parse_from(arguments).unwrap_or_else(|error| {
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
    #[arg(long, global = true, value_name = "NAME", value_parser = parsers::encoding)]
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
