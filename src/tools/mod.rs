//! The subcommands, one module each.

mod analyze;
mod bench;
mod book;
#[cfg(feature = "train")]
mod compose;
mod endgames;
mod export;
#[cfg(feature = "train")]
mod grow_book;
mod hub;
mod matches;
mod perft;
pub mod puzzles;
mod replay;
mod review;
mod review_many;
mod search;
mod shared;
#[cfg(feature = "train")]
mod train;
mod worksheet;

use std::io::{self, Write};

use crate::cli::{self, Common, Tool};
use crate::store::endgames_folder;
pub use shared::{hire, history_from, load_or_list};

pub fn run(tool: Tool, common: &Common) -> anyhow::Result<()> {
    let checkers_only = |name| common.require_checkers(name).map_err(anyhow::Error::from);
    match tool {
        Tool::Replay { files } => replay::run(&files, common.read_options()),
        Tool::Find(args) => search::find(&args, common),
        Tool::Explore(args) if args.book => book::explore(args.fen.as_deref(), common),
        Tool::Explore(args) => search::explore(&args, common),
        Tool::Export(args) => export::run(&args, common),
        Tool::Perft(args) => perft::run(&args, common),
        Tool::Completions { shell } => Ok(io::stdout().write_all(&cli::completion_script(shell))?),
        Tool::Manual => Ok(io::stdout().write_all(&cli::manual_page()?)?),
        Tool::Review(args) => review::run(&args, common),
        Tool::Analyze(args) => checkers_only("analyze").and_then(|()| analyze::run(&args, common)),
        Tool::Match(args) => {
            checkers_only("match").and_then(|()| matches::run(&args, common.read_options()))
        }
        Tool::Hub(args) => checkers_only("hub")
            .and_then(|()| hub::serve(&args.resources(), common.tool_rules().for_files())),
        Tool::Bench => {
            common.require_feature("bench", |rules| !rules.is_described())?;
            bench::run(common.tool_rules())
        }
        Tool::Endgames { task, dir } => checkers_only("endgames")
            .and_then(|()| endgames::run(&task, &endgames_folder(dir), common.tool_rules())),
        #[cfg(feature = "train")]
        Tool::Book {
            output,
            boards,
            engine,
        } => grow_book::run(&output, boards, &engine.resources()),
        #[cfg(feature = "train")]
        Tool::Compose {
            output,
            count,
            engine,
        } => checkers_only("compose").and_then(|()| {
            compose::run(
                &output,
                count,
                common.tool_rules().for_files(),
                &engine.resources(),
            )
        }),
        #[cfg(feature = "train")]
        Tool::Train {
            dir,
            output,
            rounds,
            endgames_dir,
        } => train::run(
            &dir,
            &output,
            rounds,
            common.tool_rules(),
            &endgames_folder(endgames_dir),
        ),
    }
}
