//! The subcommands, one module each.

mod analyze;
mod bench;
mod endgames;
mod hub;
mod matches;
mod perft;
pub mod practice;
mod replay;
mod review;
#[cfg(feature = "train")]
mod train;

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use clap::CommandFactory;

use crate::cli::{Cli, Common, Tool, UsageError, endgames_folder};
use crate::engine::endgames::Tables;
use crate::game::{Game, Kind, Rules};
use crate::play::Resources;
use crate::record::{self, SetupError, files};
use crate::{checkers, console};

pub fn run(tool: Tool, common: &Common) -> anyhow::Result<()> {
    let checkers_only = |name| common.require_checkers(name).map_err(anyhow::Error::from);
    match tool {
        Tool::Replay { files } => replay::run(&files, common.tool_rules()),
        Tool::Perft(args) => perft::run(&args, common),
        Tool::Completions { shell } => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "checkers", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Tool::Review(args) => checkers_only("review").and_then(|()| review::run(&args, common)),
        Tool::Analyze(args) => checkers_only("analyze").and_then(|()| analyze::run(&args, common)),
        Tool::Match(args) => {
            checkers_only("match").and_then(|()| matches::run(&args, common.tool_rules()))
        }
        Tool::Hub(args) => checkers_only("hub").and_then(|()| hub::serve(&args.resources())),
        Tool::Bench => checkers_only("bench").and_then(|()| bench::run(common.tool_rules())),
        Tool::Endgames { task, dir } => checkers_only("endgames")
            .and_then(|()| endgames::run(&task, &endgames_folder(dir), common.tool_rules())),
        #[cfg(feature = "train")]
        Tool::Train {
            dir,
            output,
            rounds,
            endgames_dir,
        } => train::run(&dir, &output, rounds, &endgames_folder(endgames_dir)),
    }
}

/// The game that a `--fen` flag starts.
pub fn game_from(fen: Option<&str>, kind: Kind, rules: Rules) -> Result<Box<dyn Game>, UsageError> {
    let Some(fen) = fen else {
        return Ok(record::new_game(kind, rules));
    };
    let (game, warnings) = record::set_up(kind, rules, fen).map_err(|error| {
        let is_for_chess = matches!(error, SetupError::Checkers(_)) && fen.contains('/');
        UsageError(if is_for_chess {
            "that FEN is for chess: add --game chess".to_owned()
        } else {
            error.to_string()
        })
    })?;
    console::warn(warnings);
    Ok(game)
}

/// The checkers board that a `--fen` flag gives.
fn board_from(fen: Option<&str>, rules: Rules) -> Result<checkers::Board, UsageError> {
    let game = game_from(fen, Kind::Checkers, rules)?;
    Ok(game
        .history()
        .map_or_else(|| checkers::Board::start(rules), |game| *game.current()))
}

fn open_tables(resources: &Resources, rules: Rules) -> Option<Tables> {
    resources
        .endgames
        .as_ref()
        .map(|folder| Tables::new(rules, folder))
}

/// Refuses, before any work is done, an `--output` that would replace a file or cannot be made.
fn check_output(path: &Path, force: bool) -> anyhow::Result<()> {
    if path.exists() && !force {
        bail!("{} already exists; --force replaces it", files::shown(path));
    }
    if !files::destination(path).parent().is_some_and(Path::is_dir) {
        bail!("Cannot write {}: No such folder", files::shown(path));
    }
    Ok(())
}
