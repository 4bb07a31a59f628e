//! What study keeps beside the game: where one is looking, the edits to take back, and the open work.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::autosave::Seal;
use super::course::Course;
use crate::analysis::{Mistake, Problem};
use crate::catalog::Catalog;
use crate::game::NodeId;
use crate::play::{Draft, Table};
use crate::record::Game;

/// Each edit that can be taken back is a copy of the game, so a large game keeps fewer.
const MOST_EDITS: usize = 100;
const MOST_BYTES_KEPT: usize = 64 << 20;

#[derive(Default)]
pub struct Desk {
    /// A copy of the game, with its cursor elsewhere. So looking cannot change the game.
    pub look: Option<Table>,
    /// Whether the game is only to be gone through and edited, even at its end.
    pub is_studying: bool,
    /// The game and the node that was shown, before each edit and before each taking back.
    pub undoable: VecDeque<(Game, NodeId)>,
    pub redoable: VecDeque<(Game, NodeId)>,
    /// Those of the last review.
    pub mistakes: Option<Vec<(NodeId, Mistake)>>,
    /// The mistake that was last retried, and whether its better move is still wanted.
    pub retried: Option<(NodeId, bool)>,
    pub draft: Option<Draft>,
    pub quiz: Option<Quiz>,
    pub archive: Option<Archive>,
    /// Whether a list of games is the last answer, so that a number alone chooses one.
    pub is_choosing: bool,
}

pub struct Archive {
    pub path: PathBuf,
    /// With the file's state when it was made.
    pub catalog: Option<(Arc<Catalog>, Option<Seal>)>,
}

pub struct Quiz {
    pub course: Course,
    pub problem: Problem,
    pub is_open: bool,
    pub has_erred: bool,
}

impl Desk {
    /// To be called when the game has been played on.
    pub fn follow_game(&mut self) {
        (self.look, self.mistakes, self.retried) = (None, None, None);
        self.is_studying = false;
        self.undoable.clear();
        self.redoable.clear();
    }

    pub fn start_game(&mut self) {
        self.follow_game();
        (self.draft, self.quiz) = (None, None);
    }

    pub fn remember(&mut self, game: Game, shown: NodeId) {
        let most = (MOST_BYTES_KEPT / game.bytes().max(1)).clamp(1, MOST_EDITS);
        self.undoable.push_back((game, shown));
        self.undoable
            .drain(..self.undoable.len().saturating_sub(most));
    }

    /// Any catalog that it has of the file is kept.
    pub fn open_archive(&mut self, path: PathBuf) {
        if self
            .archive
            .as_ref()
            .is_none_or(|archive| archive.path != path)
        {
            self.archive = Some(Archive {
                path,
                catalog: None,
            });
        }
    }
}
