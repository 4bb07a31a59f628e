//! An engine with all that it may use.

use std::sync::atomic::AtomicBool;

use super::Engine;
use super::book::{Book, BookMove};
use super::endgames::{Patience, TableBoard, TableFolder, Tables};
use crate::game::Move;
use crate::history::History;

/// What the user lets the engine use.
#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    /// The size of each engine's hash table, in megabytes.
    pub hash: u32,
    /// The folder of endgame tables, unless they are turned off.
    pub endgames: Option<TableFolder>,
    /// How long a search that is not timed waits for them.
    pub patience: Patience,
    pub has_book: bool,
}

impl Default for Resources {
    fn default() -> Self {
        Self {
            threads: 1,
            hash: 32,
            endgames: None,
            patience: Patience::Unlimited,
            has_book: false,
        }
    }
}

impl Resources {
    pub const MOST_THREADS: u16 = 256;
    pub const MOST_HASH: u32 = 65_536;

    /// The same, for work that nobody wants to wait long for.
    pub fn hurried(&self) -> Self {
        Self {
            patience: Patience::Brief(std::time::Duration::ZERO),
            ..self.clone()
        }
    }

    /// The warnings of the tables since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        self.endgames
            .as_ref()
            .map(TableFolder::take_warnings)
            .unwrap_or_default()
    }
}

/// The engine is made on first need, so that a game for two pays nothing for it.
pub struct LazyEngine {
    pub resources: Resources,
    engine: Option<Engine>,
}

impl LazyEngine {
    pub fn new(resources: &Resources) -> Self {
        Self {
            resources: resources.clone(),
            engine: None,
        }
    }

    /// An engine like this one, which has searched nothing.
    pub fn fresh(&self) -> Self {
        Self::new(&self.resources)
    }

    /// The same on one thread, to work beside others.
    pub fn single(&self) -> Self {
        Self::new(&Resources {
            threads: 1,
            ..self.resources.clone()
        })
    }

    /// Nothing, if it is turned off.
    pub fn book(&self) -> Option<&'static Book> {
        self.resources.has_book.then(Book::built_in)
    }

    /// The book's equally good moves on a game's last board, if it may be played by.
    pub fn book_moves(&self, history: &History) -> Vec<BookMove<Move>> {
        let variant = history.board().variant();
        let book = (variant.has_openings() && variant.rules.has_book())
            .then(|| self.book())
            .flatten();
        book.map(|book| book.best_moves(history))
            .unwrap_or_default()
    }

    pub fn open(&mut self) -> &mut Engine {
        self.engine
            .get_or_insert_with(|| Engine::new(&self.resources))
    }

    /// With the tables that a search of a board is to use, which it may first wait for.
    pub fn open_for(
        &mut self,
        board: &impl TableBoard,
        patience: Option<Patience>,
        stop: &AtomicBool,
    ) -> (&mut Engine, Option<&Tables>) {
        let resources = &self.resources;
        let patience = patience.unwrap_or(resources.patience);
        let folder = resources.endgames.as_ref();
        (
            self.engine.get_or_insert_with(|| Engine::new(resources)),
            folder.and_then(|folder| folder.for_search(board, patience, stop)),
        )
    }
}
