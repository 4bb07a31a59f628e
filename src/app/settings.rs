//! What the players chose before the game.

use super::DataFolder;
use crate::engine::{Level, Resources, Skill};
use crate::game::{Notation, TimeControl, Variant};
use crate::net::Address;
use crate::play::Seats;
use crate::players::Programs;
use crate::trail::Trail;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autosaving {
    Always,
    /// Only a game that was resumed goes on being saved.
    IfResumed,
    Never,
}

#[derive(Clone)]
pub enum Coach {
    Off,
    On,
    /// The coach is on, and every new game starts from this board.
    Practice(Trail),
}

#[derive(Clone)]
pub struct Settings {
    pub variant: Variant,
    /// The notation that the user asked for, which beats that of a resumed game.
    pub notation: Option<Notation>,
    /// Empty for a player who gave none.
    pub names: [String; 2],
    pub seats: Seats,
    pub clock: Option<TimeControl>,
    pub skill: Skill,
    pub resources: Resources,
    pub programs: Programs,
    pub coach: Coach,
    pub autosaving: Autosaving,
    pub folder: DataFolder,
    /// What the keyboard is called across a network.
    pub own_name: Option<String>,
    /// Where to host, unless the command says.
    pub listen: Option<Address>,
    pub rings_bell: bool,
    /// Whether someone is there to answer a question.
    pub is_attended: bool,
}

impl Settings {
    /// A game that is never saved unasked, with the computer at its best if it gets a side.
    pub fn unsaved(variant: Variant, resources: Resources, folder: DataFolder) -> Self {
        Self {
            variant,
            notation: None,
            names: Default::default(),
            seats: Seats::KEYBOARD,
            clock: None,
            skill: Skill {
                level: Level::TOP,
                time: None,
                seed: 0,
            },
            resources,
            programs: Programs::installed(),
            coach: Coach::Off,
            autosaving: Autosaving::Never,
            folder,
            own_name: None,
            listen: None,
            rings_bell: true,
            is_attended: false,
        }
    }
}
