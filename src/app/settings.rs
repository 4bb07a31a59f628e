//! What the players chose before the game.

use super::{DataFolder, PreferenceFile};
use crate::engine::{Level, Resources, Skill};
use crate::game::{Notation, TimeControl, Variant};
use crate::net::Address;
use crate::openings::Deck;
use crate::play::{Palette, Preference, Seats, View};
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
    Practice {
        start: Trail,
        before: Box<Settings>,
    },
}

/// How a game is shown.
#[derive(Clone, Copy)]
#[allow(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct Appearance {
    pub is_full_screen: bool,
    /// Whether the prompt uses words in place of the drawing.
    pub is_spoken: bool,
    /// Nothing turns colour off.
    pub palette: Option<Palette>,
    pub has_motion: bool,
    /// Whether the terminal can draw the full screen.
    pub has_screen: bool,
}

impl Appearance {
    pub const PLAIN: Self = Self {
        is_full_screen: false,
        is_spoken: false,
        palette: None,
        has_motion: true,
        has_screen: false,
    };

    pub const fn view(self) -> View {
        match (self.is_full_screen, self.is_spoken) {
            (true, _) => View::Tui,
            (_, true) => View::ScreenReader,
            _ => View::Prompt,
        }
    }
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
    /// What each new game of checkers draws its first three moves from.
    pub deck: Option<Deck>,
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
    pub appearance: Appearance,
    pub preferences: PreferenceFile,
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
            deck: None,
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
            appearance: Appearance::PLAIN,
            preferences: PreferenceFile::default(),
            is_attended: false,
        }
    }

    /// Takes on a setting, as far as this terminal allows it.
    pub fn prefer(&mut self, preference: &Preference) {
        match *preference {
            Preference::Notation(notation) => self.notation = Some(notation),
            Preference::Rules(rules) => self.variant.rules = rules,
            Preference::Level(level) => self.skill.level = level,
            Preference::Names(ref names) => self.names.clone_from(names),
            Preference::View(_) if !self.is_attended => {}
            Preference::View(view) => {
                self.appearance.is_full_screen = view == View::Tui && self.appearance.has_screen;
                self.appearance.is_spoken = view == View::ScreenReader;
            }
            Preference::Colours(palette) => self.appearance.palette = palette,
            Preference::Motion(has_motion) => self.appearance.has_motion = has_motion,
            Preference::Bell(rings) => self.rings_bell = rings,
        }
    }
}
