//! What a click or a key asks for.

use std::path::PathBuf;

use crate::app::Driver;
use crate::game::Move;
use crate::play::{COMMANDS, Command};

/// The ways to a file that the save dialog offers.
#[derive(Clone, Copy, Debug)]
pub enum Writing {
    Save,
    Replace,
    Append,
    Update,
}

/// Who a new game is to be against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    AsBefore,
    FriendHere,
    FriendAway,
    Computer,
}

#[derive(Clone, Debug)]
pub enum Action {
    Command(Command),
    Play(Move),
    StopChain,
    OpenMenu,
    OpenKeys,
    OpenNewGame(Company),
    OpenNetwork,
    OpenJoin,
    OpenPractice,
    OpenFolder(PathBuf),
    OpenSave,
    OpenSettings,
    /// In a dialog: put the focus on a field, and choose one of its options.
    Choose(usize, Option<usize>),
    Start,
    /// In the new-game dialog: start that game, and invite a friend to it.
    Host,
    Join,
    Write(Writing),
    KeepSettings,
    Close,
}

/// A button, with the letter that presses it with Ctrl. Plain letters are left for typing moves.
pub type Shortcut = (char, &'static str, Action);

/// The buttons of the bottom row.
pub fn shortcuts() -> impl Iterator<Item = Shortcut> {
    COMMANDS.iter().filter_map(|spec| {
        let (label, key) = spec.button?;
        let action = match spec.alone() {
            Some(Command::New) => Action::OpenNewGame(Company::AsBefore),
            Some(command) => Action::Command(command),
            None => Action::OpenSave,
        };
        Some((key, label, action))
    })
}

/// The buttons that answer a friend's offer, or follow a game's end.
pub fn shortcuts_of_the_moment(driver: &Driver) -> Vec<Shortcut> {
    let commands = match driver.table().offer_to_answer() {
        Some(_) => vec![Command::Accept, Command::Decline],
        None => driver.sequels(),
    };
    let button = |command| {
        let (key, label) = match command {
            Command::Accept => ('y', "Accept"),
            Command::Decline => ('x', "Decline"),
            Command::Review => ('v', "Review"),
            Command::Computer(..) => ('l', "Next level"),
            Command::Practice(_) => return ('l', "Another", Action::OpenPractice),
            _ => ('e', "Rematch"),
        };
        (key, label, Action::Command(command))
    };
    commands.into_iter().map(button).collect()
}
