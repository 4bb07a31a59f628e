//! The keyboard's cursor, which rests only on squares that can be chosen.

use ratatui::crossterm::event::KeyCode;

use super::ui::Ui;
use crate::app::Snapshot;
use crate::game::{Move, Square};
use crate::play::Actor;
use crate::render::place_of;
use crate::sort::StableSort;

/// The pieces that can move, or where the selected one can go or stop.
pub fn choices(ui: &Ui, snapshot: &Snapshot) -> Vec<Square> {
    let table = snapshot.shown;
    let path = &ui.selection.0;
    let mut choices = match path.last() {
        _ if snapshot.setup.is_some() => table
            .board()
            .geometry()
            .squares()
            .filter(|&square| table.board().geometry().is_in_play(square))
            .collect(),
        _ if table.may_move(Actor::Keyboard).is_err() => Vec::new(),
        None => table.legal_moves().into_iter().map(Move::from).collect(),
        Some(&reached) => {
            let stop = (!ui.selection.finished(table.board()).is_empty()).then_some(reached);
            ui.selection
                .targets(table.board())
                .into_iter()
                .chain(stop)
                .collect()
        }
    };
    choices.stable_sort_by_key(|&square| place(ui, snapshot, square));
    choices.dedup();
    choices
}

/// The column and the row, from the top left.
fn place(ui: &Ui, snapshot: &Snapshot, square: Square) -> (u8, u8) {
    place_of(snapshot.shown.board().geometry(), square, ui.flipped)
}

/// Left and Right go round all the choices. Up and Down take the nearest that way, or else go
/// round too. The first press only shows the cursor.
pub fn move_cursor(ui: &mut Ui, snapshot: &Snapshot, key: KeyCode) {
    let choices = choices(ui, snapshot);
    let Some(index) = choices.iter().position(|&choice| Some(choice) == ui.cursor) else {
        ui.cursor = choices.first().copied().or(ui.cursor);
        return;
    };
    let (column, row) = place(ui, snapshot, choices[index]);
    let is_setting_up = snapshot.setup.is_some();
    let lies_that_way = |&square: &Square| match key {
        KeyCode::Up => place(ui, snapshot, square).1 < row,
        KeyCode::Down => place(ui, snapshot, square).1 > row,
        KeyCode::Left => {
            is_setting_up
                && place(ui, snapshot, square).1 == row
                && place(ui, snapshot, square).0 < column
        }
        _ => {
            is_setting_up
                && place(ui, snapshot, square).1 == row
                && place(ui, snapshot, square).0 > column
        }
    };
    let step = if matches!(key, KeyCode::Left | KeyCode::Down) {
        choices.len() - 1
    } else {
        1
    };
    let round = choices[(index + step) % choices.len()];
    ui.cursor = nearest(
        choices[index],
        choices.iter().copied().filter(lies_that_way),
    )
    .or(Some(round));
}

/// Takes a cursor that is in use to the nearest choice.
pub fn settle_cursor(ui: &mut Ui, snapshot: &Snapshot) {
    if let Some(square) = ui.cursor {
        ui.cursor = nearest(square, choices(ui, snapshot).into_iter()).or(ui.cursor);
    }
}

/// To be called after a square was chosen, so that Enter again goes on, and does not stop.
pub fn advance_cursor(ui: &mut Ui, snapshot: &Snapshot) {
    if let Some(square) = ui.cursor {
        ui.cursor = nearest(
            square,
            choices(ui, snapshot)
                .into_iter()
                .filter(|choice| ui.selection.0.last() != Some(choice)),
        )
        .or(ui.cursor);
    }
}

fn nearest(from: Square, squares: impl Iterator<Item = Square>) -> Option<Square> {
    squares.min_by_key(|&square| {
        let (files, ranks) = from.delta_to(square);
        i16::from(files).pow(2) + i16::from(ranks).pow(2)
    })
}
