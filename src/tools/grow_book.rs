//! `checkers book`: grows the opening book.

use std::path::Path;

use anyhow::Context;

use crate::engine::book::Book;
use crate::engine::book::grow::Grower;
use crate::engine::{LazyEngine, Resources};
use crate::record::FileError;
use crate::{console, disk};

const SEARCH_NODES: u64 = 800_000;

pub fn run(output: &Path, wanted: usize, resources: &Resources) -> anyhow::Result<()> {
    let book = if output.exists() {
        let bytes = std::fs::read(output)
            .map_err(|error| FileError::Unreadable(output.to_owned(), error))?;
        Book::read(&bytes)
            .with_context(|| format!("{} is not an opening book", disk::shown(output)))?
    } else {
        Book::default()
    };
    let engine = LazyEngine::new(resources);
    let engines = (0..resources.threads).map(|_| engine.single()).collect();
    let mut grower = Grower::new(book, engines, SEARCH_NODES);
    let bar = console::progress_bar("Growing", Some(wanted as u64));
    while grower.boards() < wanted {
        grower.grow();
        bar.set_position(grower.boards() as u64);
        disk::write(output, &grower.book.to_bytes())
            .map_err(|error| FileError::Unwritable(output.to_owned(), error))?;
    }
    bar.finish_and_clear();
    Ok(())
}
