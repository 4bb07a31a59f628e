//! The flags that say what a search may use.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::parsers::threads;
use crate::engine::Resources;
use crate::engine::endgames::{PageCache, Patience, TableFolder};
use crate::store::endgames_folder;

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "The engine")]
pub struct EngineArgs {
    /// How many cores to think on [default: 1]
    #[arg(long, value_name = "N", value_parser = threads())]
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
