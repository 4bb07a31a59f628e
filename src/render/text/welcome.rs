//! What a person is told on arriving, at a game's end, and on leaving. A script is told none of it.

use std::path::Path;

use super::{help, unfinished};
use crate::disk::shown;
use crate::game::{Kind, Notation, Outcome, Rules, Variant};
use crate::play::{Command, Table, Unfinished};
use crate::text;

/// The line for a game that is under way.
pub fn reminder(table: &Table, notation: Notation) -> String {
    format!(
        "Type a move such as {}, help for the commands, or q to quit.",
        help::example(table.game().variant(), notation)
    )
}

/// Two lines, which name the main ways to play, and any game that `resume` would continue.
pub fn greeting(
    table: &Table,
    notation: Notation,
    is_spoken: bool,
    unfinished: Option<&Unfinished>,
) -> [String; 2] {
    let (first, others) = match table.game().variant() {
        Variant {
            kind: Kind::Chess, ..
        } => ("", "checkers"),
        variant if variant.rules.has_openings() => ("learn, ", "chess, practice"),
        variant if variant.rules == Rules::International => ("learn, ", "chess, puzzles"),
        _ => ("", "chess"),
    };
    let (view, gloss) = if is_spoken {
        ("board", "to hear it")
    } else {
        ("tui", "for the mouse")
    };
    match unfinished {
        None => [
            reminder(table, notation),
            format!("Or type {first}computer, host (online), {others}, or {view} {gloss}."),
        ],
        Some(game) => [
            format!(
                "Type a move ({}), {first}computer, host, {others}, {view}, help or q.",
                help::example(table.game().variant(), notation)
            ),
            unfinished::invitation(game),
        ],
    }
}

pub fn hello(name: &str) -> String {
    format!(
        "Hello, {}! If you are someone else, type name and your name.",
        text::excerpt(name)
    )
}

/// Who has won, as this keyboard sees it. A file's own ending is no news.
pub fn verdict(table: &Table) -> Option<String> {
    let game = table.game();
    let seats = table.seats();
    let outcome = table.outcome().filter(|_| {
        !game.is_loaded() || !game.is_at_loaded_board() || game.recorded_result().is_none()
    })?;
    let Outcome::Win(side, _) = outcome else {
        return Some("It is a draw.".to_owned());
    };
    let winner = match (seats.opponent(), game.name(side)) {
        (Some(opponent), _) if opponent != side => return Some("You win!".to_owned()),
        (Some(_), _) if seats.has_player(side) => {
            return Some("You lose: the computer wins.".to_owned());
        }
        (Some(_), _) => return Some("You lose: your friend wins.".to_owned()),
        (None, Some(name)) => format!("{} ({})", game.variant().colour(side), text::excerpt(name)),
        (None, None) => game.variant().colour(side).to_string(),
    };
    Some(format!("Well played, {winner}!"))
}

/// What to type next.
pub fn sequels(commands: &[Command]) -> String {
    let offer = |command: &Command| match command {
        Command::Computer(Some(level), _) => format!("computer {level} for the next level"),
        Command::Practice(_) => "practice for another ending".to_owned(),
        Command::Study(_) => "skip for the next problem".to_owned(),
        Command::Review => "review to see the mistakes".to_owned(),
        _ => "rematch".to_owned(),
    };
    let offers: Vec<_> = commands.iter().map(offer).collect();
    match offers.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("Type {}, or {last}.", others.join(", "))
        }
        _ => "Type rematch to play again.".to_owned(),
    }
}

/// Nothing, if there is no saved game to speak of.
pub fn farewell(table: &Table, is_saved: bool, file_behind: Option<&Path>) -> Option<String> {
    Some(match (is_saved, file_behind.map(shown), table.outcome()) {
        (false, ..) => return None,
        (_, Some(file), _) => format!(
            "Your notes are saved, but not yet in {file}: next time, type resume and update."
        ),
        (_, _, None) if table.game().recorded_result().is_none() => {
            "The game is saved. Next time, type resume to continue it.".to_owned()
        }
        _ => "The game is saved.".to_owned(),
    })
}
