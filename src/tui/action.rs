//! What a click or a key asks for.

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

#[derive(Clone, Debug)]
pub enum Action {
    Command(Command),
    Play(Move),
    StopChain,
    OpenNewGame,
    OpenSave,
    Rematch,
    /// In a dialog: put the focus on a field, and choose one of its options.
    Choose(usize, Option<usize>),
    Start,
    /// In the new-game dialog: start that game, and invite a friend to it.
    Host,
    OpenJoin,
    Join,
    Write(Writing),
    Close,
}

pub const REMATCH_KEY: char = 'e';
/// The buttons that are shown while a friend's offer stands.
pub const ANSWERS: [(char, &str, Command); 2] = [
    ('y', "Accept", Command::Accept),
    ('x', "Decline", Command::Decline),
];

/// The buttons that are always shown, each with the letter that presses it with Ctrl. Plain
/// letters are left for typing moves.
pub fn shortcuts() -> impl Iterator<Item = (char, &'static str, Action)> {
    COMMANDS.iter().filter_map(|spec| {
        let (label, key) = spec.button?;
        let action = match spec.alone() {
            Some(Command::New) => Action::OpenNewGame,
            Some(command) => Action::Command(command),
            None => Action::OpenSave,
        };
        Some((key, label, action))
    })
}
