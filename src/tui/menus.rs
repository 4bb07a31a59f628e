//! The dialogs that lead somewhere. Each lists only what can be done now.

use std::path::{Path, PathBuf};

use super::action::{Action, FileUse, OpponentChoice};
use super::dialog::Dialog;
use crate::analysis::{Course, Exercise};
use crate::app::Snapshot;
use crate::disk;
use crate::game::{Rules, Side, SideWord};
use crate::play::{Command, Numbered, PuzzleSource, Study};
use crate::record::{is_named_as_packed, kind_by_name};
use crate::render::unfinished;
use crate::sort::StableSort;
use crate::store::entries_of;

const KEYS: [(&str, &str, &str); 14] = [
    ("To", "Mouse", "Keys"),
    (
        "move",
        "click a piece, then a square",
        "Up, arrows and Enter",
    ),
    ("move another way", "drag the piece", "type the move"),
    (
        "stop a chain",
        "click the piece again",
        "Enter on the piece",
    ),
    ("cancel, close", "right click", "Esc"),
    ("skip a motion", "any click", "any key"),
    (
        "look back and on",
        "wheel, or click a move",
        "Left, Right, Home, End",
    ),
    ("open the menu", "its button", "Tab, F2"),
    ("undo, redo, hint", "their buttons", "Ctrl with U, R, T"),
    ("flip, new, save", "their buttons", "Ctrl with F, N, S"),
    ("fill in a dialog", "click", "Tab, arrows, Enter"),
    ("stop the thinking", "", "Ctrl-C"),
    ("list the commands", "", "type help"),
    ("quit", "its button", "Ctrl-Q"),
];

/// A table, or sentences where the window is too narrow for that.
pub fn keys(width: u16) -> Dialog {
    let row = |&(aim, mouse, keys): &(&str, &str, &str)| format!("{aim:<19}{mouse:<30}{keys}");
    let sentence = |&(aim, mouse, keys): &(&str, &str, &str)| {
        format!(
            "To {aim}: {keys}{}{mouse}.",
            if mouse.is_empty() { "" } else { "; or " }
        )
    };
    let fits = KEYS
        .iter()
        .all(|entry| row(entry).len() + 4 <= width.into());
    Dialog::text(
        "The keys and the mouse",
        if fits {
            KEYS.iter().map(row).collect()
        } else {
            KEYS[1..].iter().map(sentence).collect()
        },
    )
}

fn entry(label: &str, action: Action) -> (String, Action) {
    (label.to_owned(), action)
}

pub fn main(snapshot: &Snapshot) -> Dialog {
    let is_free = snapshot.allows(&Command::Resume(None));
    let unfinished = snapshot.next_unfinished().filter(|_| is_free);
    let mut entries = vec![match &unfinished {
        Some(game) if snapshot.is_fresh() => entry(
            &format!("Continue {}", unfinished::summary(game, 12)),
            Action::Command(Command::Resume(None)),
        ),
        _ => entry("Continue this game", Action::Close),
    }];
    entries
        .extend(unfinished.map(|_| entry("All unfinished games", Action::Command(Command::Games))));
    if is_free {
        entries.extend([
            entry(
                "Play a friend here",
                Action::OpenNewGame(OpponentChoice::FriendHere),
            ),
            entry("Play a friend on the network", Action::OpenNetwork),
            entry(
                "Play the computer",
                Action::OpenNewGame(OpponentChoice::Computer),
            ),
        ]);
        entries.extend(
            snapshot
                .settings
                .resources
                .endgames
                .as_ref()
                .map(|_| entry("Practice an ending", Action::OpenPractice)),
        );
        entries.push(entry("Open a file", choose_file(FileUse::Load)));
        entries.push(entry("Study, problems and handouts", Action::OpenStudy));
        if Course::exists_for(snapshot.table.game().variant()) {
            entries.extend([
                entry(
                    "Learn the game",
                    Action::Command(Study::Learn(None, None).into()),
                ),
                entry(
                    "Choose a lesson",
                    Action::Command(Study::ListLessons(None).into()),
                ),
            ]);
        }
        entries.push(entry(
            "Solve puzzles",
            Action::Command(Study::Puzzles(PuzzleSource::Mixed).into()),
        ));
    } else {
        entries.push(entry(
            "Leave the network game",
            Action::Command(Command::Leave),
        ));
    }
    let has_coach = snapshot.settings.game.has_coach;
    let coach = if has_coach {
        "Turn the coach off"
    } else {
        "Turn the coach on"
    };
    entries.extend(
        snapshot
            .has_adviser()
            .then(|| entry(coach, Action::Command(Command::Coach(Some(!has_coach))))),
    );
    entries.extend([
        entry("Say who you are", Action::Type("name ")),
        entry("Settings", Action::OpenSettings),
        entry("The rules", Action::Command(Command::Rules(None))),
        entry("Your results", Action::Command(Command::Stats(None))),
        entry(
            "Go to the prompt",
            Action::Command(Command::FullScreen(false)),
        ),
    ]);
    entries.retain(|(_, action)| action.is_allowed(snapshot));
    Dialog::menu("Menu", entries)
}

fn choose_file(opening: FileUse) -> Action {
    Action::OpenFolder(PathBuf::from("."), opening)
}

pub fn study(snapshot: &Snapshot) -> Dialog {
    let order = |label, study: Study| entry(label, Action::Command(study.into()));
    let game = snapshot.table.game();
    let mut entries = vec![entry("Study a file", choose_file(FileUse::Study))];
    if snapshot.has_archive() {
        entries.extend([
            order("List the file's games", Study::Open(None, None)),
            order("Find the games with this board", Study::Find(None)),
            order("Explore the moves played here", Study::Explore),
        ]);
    } else if snapshot.has_book() {
        entries.push(order("Explore the opening book", Study::Explore));
    }
    if snapshot.has_adviser() {
        entries.extend(
            snapshot
                .shown
                .board()
                .outcome()
                .is_none()
                .then(|| order("Analyse this board", Study::Analyze(3, None))),
        );
        entries.push(order(
            if snapshot.keeps_score() {
                "Hide the score"
            } else {
                "Keep a score beside the board"
            },
            Study::Eval(Some(!snapshot.keeps_score())),
        ));
        entries.extend(
            (game.ply() > 0).then(|| entry("Review the game", Action::Command(Command::Review))),
        );
    }
    entries.extend([
        entry("Comment on this move", Action::Type("comment ")),
        entry("Export a page", Action::Type("export handout.html")),
        entry("Export a diagram", Action::Type("export diagram.svg")),
        order("Set up a board", Study::SetUp(String::new())),
    ]);
    if game.variant().has_openings() {
        entries.extend([
            order("Draw a ballot", Study::Ballot(String::new())),
            entry("Choose a ballot", Action::Type("ballot 11-15 23-19 8-11")),
        ]);
    }
    entries.extend([
        entry("Solve a book's problems", choose_file(FileUse::Problems)),
        order(
            "Puzzles from your own games, and others",
            Study::Puzzles(PuzzleSource::Mixed),
        ),
        entry("Puzzles from a file", choose_file(FileUse::Puzzles)),
        entry("Lessons from a file", choose_file(FileUse::Lessons)),
        entry(
            "Drill a repertoire, moving first",
            choose_file(FileUse::Drill(Side::First)),
        ),
        entry(
            "Drill a repertoire, moving second",
            choose_file(FileUse::Drill(Side::Second)),
        ),
    ]);
    entries.retain(|(_, action)| action.is_allowed(snapshot));
    Dialog::menu("Study", entries)
}

pub fn network() -> Dialog {
    let entries = vec![
        entry(
            "Host a game, and get a code",
            Action::OpenNewGame(OpponentChoice::FriendAway),
        ),
        entry("Join a game, with its code", Action::OpenJoin),
    ];
    Dialog::menu("A friend on the network", entries)
}

pub fn practice(rules: Rules) -> Dialog {
    let entries = Exercise::under(rules).map(|exercise| {
        entry(
            &exercise.summary(rules),
            Action::Command(Command::Practice(exercise)),
        )
    });
    Dialog::menu("Practice an ending", entries.collect())
}

/// A folder's files of games, then the folders in it and the one above.
pub fn folder(path: &Path, opening: FileUse) -> Dialog {
    let path = dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut files = Vec::new();
    let mut folders = Vec::new();
    for path in entries_of(path.clone()) {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let holds_games = kind_by_name(&path).is_some() || is_named_as_packed(&path);
        if name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            folders.push((
                name + std::path::MAIN_SEPARATOR_STR,
                Action::OpenFolder(path, opening),
            ));
        } else if holds_games && path.is_file() {
            let file = Numbered::exactly(path, None);
            let command = match opening {
                FileUse::Load => Command::Load(file),
                FileUse::Study => Study::Open(Some(file), None).into(),
                FileUse::Problems => Study::Book(file).into(),
                FileUse::Drill(side) => Study::Drill(file.path, SideWord::Place(side)).into(),
                FileUse::Lessons => Study::Learn(Some(file), None).into(),
                FileUse::Puzzles => Study::Puzzles(PuzzleSource::Files(vec![file.path])).into(),
            };
            files.push((name, Action::Command(command)));
        }
    }
    for entries in [&mut files, &mut folders] {
        entries.stable_sort_by_key(|(name, _)| name.to_lowercase());
    }
    let above = path.parent().map(|parent| {
        entry(
            ".. (the folder above)",
            Action::OpenFolder(parent.to_owned(), opening),
        )
    });
    let title = format!(
        "PDN and PGN files in {}",
        disk::shown(path.file_name().map_or(&path, Path::new))
    );
    Dialog::menu(
        &title,
        files.into_iter().chain(folders).chain(above).collect(),
    )
}
