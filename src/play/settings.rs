//! What the players chose before the game.

use std::path::PathBuf;

use super::Refusal;
use crate::engine::{Level, Style};
use crate::game::{Kind, Notation, Rules, Side};

/// Which sides the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    None,
    One(Side),
    Both,
}

impl Seats {
    pub fn include(self, side: Side) -> bool {
        self == Self::Both || self == Self::One(side)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autosave {
    Always,
    /// Only a game that was resumed goes on being saved.
    IfResumed,
    Never,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Coach {
    Off,
    On,
    /// The coach is on, and every new game starts from this FEN.
    Practice(String),
}

/// What the engine may use.
#[derive(Clone, Debug)]
pub struct Resources {
    pub threads: usize,
    /// The folder of endgame tables, unless they are turned off.
    pub endgames: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub kind: Kind,
    pub rules: Rules,
    pub notation: Notation,
    /// Empty for a player who gave none.
    pub names: [String; 2],
    pub computer: Seats,
    pub style: Style,
    pub resources: Resources,
    pub coach: Coach,
    pub autosave: Autosave,
    pub games_folder: Option<PathBuf>,
}

impl Settings {
    /// Refuses the computer as a player of a game that it does not know.
    pub fn checked(self) -> Result<Self, Refusal> {
        if self.kind == Kind::Checkers || self.computer == Seats::None {
            Ok(self)
        } else {
            Err(Refusal::CheckersOnly("computer"))
        }
    }

    /// Checkers that is never saved unasked, with the computer at its best if it gets a side.
    pub fn unsaved(rules: Rules, notation: Notation, resources: Resources) -> Self {
        Self {
            kind: Kind::Checkers,
            rules,
            notation,
            names: Default::default(),
            computer: Seats::None,
            style: Style {
                level: Level::TOP,
                time: None,
                seed: 0,
            },
            resources,
            coach: Coach::Off,
            autosave: Autosave::Never,
            games_folder: None,
        }
    }
}
