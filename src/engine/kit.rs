//! An engine with all that it may use.

use std::path::PathBuf;
use std::sync::Arc;

use super::Engine;
use super::endgames::Tables;
use crate::game::Rules;

/// What the user lets the engine use.
#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    /// The folder of endgame tables, unless they are turned off.
    pub endgames: Option<PathBuf>,
}

impl Resources {
    pub fn tables(&self, rules: Rules) -> Option<Arc<Tables>> {
        self.endgames
            .as_ref()
            .map(|folder| Arc::new(Tables::new(rules, folder)))
    }
}

/// The engine is made on first need, so that a game for two pays nothing for it.
pub struct Kit {
    threads: usize,
    engine: Option<Engine>,
    pub tables: Option<Arc<Tables>>,
}

impl Kit {
    pub const fn new(threads: usize, tables: Option<Arc<Tables>>) -> Self {
        Self {
            threads,
            engine: None,
            tables,
        }
    }

    /// A kit like this one, which has searched nothing.
    pub fn fresh(&self) -> Self {
        Self::new(self.threads, self.tables.clone())
    }

    /// The same on one thread, to work beside others.
    pub fn single(&self) -> Self {
        Self::new(1, self.tables.clone())
    }

    pub fn open(&mut self) -> (&mut Engine, Option<&Tables>) {
        (
            self.engine.get_or_insert_with(|| Engine::new(self.threads)),
            self.tables.as_deref(),
        )
    }
}
