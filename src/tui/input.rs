//! Turns keys and clicks into actions.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::action::{Action, shortcuts, shortcuts_of_the_moment};
use super::dialog::Value;
use super::picker::Picker;
use super::ui::{Ui, UiRequest};
use super::{actions, cursor, line};
use crate::app::Snapshot;
use crate::play::{Command, Destination};

const PAGE: isize = 8;

pub fn handle(ui: &mut Ui, snapshot: &Snapshot, event: &Event) {
    let is_deliberate = match *event {
        Event::Key(key) => key.kind != KeyEventKind::Release,
        Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
        _ => false,
    };
    if is_deliberate {
        ui.motion = None;
        ui.replay = None;
        ui.dragged_to = None;
    }
    match *event {
        Event::Key(key) if key.kind != KeyEventKind::Release => press(ui, snapshot, key),
        Event::Mouse(mouse) => point(ui, snapshot, mouse),
        _ => {}
    }
}

/// Ctrl with Alt is how some keyboards type ordinary characters.
fn has_control(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT)
}

fn press(ui: &mut Ui, snapshot: &Snapshot, key: KeyEvent) {
    let is_control = has_control(key);
    let is_blank = ui.typed.value().is_empty();
    match key.code {
        KeyCode::Char('c') if is_control && snapshot.job.is_some() => {
            ui.requests.push(UiRequest::Interrupt);
        }
        KeyCode::Char('c' | 'd') if is_control => ui.obey(Command::Quit),
        KeyCode::Char('j') if is_control => press(ui, snapshot, KeyCode::Enter.into()),
        KeyCode::Char(letter)
            if is_control
                && let Some((.., action)) = shortcuts_of_the_moment(snapshot)
                    .into_iter()
                    .chain(shortcuts())
                    .find(|shortcut| shortcut.0 == letter) =>
        {
            actions::act(ui, snapshot, action);
        }
        KeyCode::F(1) => actions::act(ui, snapshot, Action::OpenKeys),
        KeyCode::F(2) => actions::act(ui, snapshot, Action::OpenMenu),
        KeyCode::PageUp => scroll_by(ui, snapshot, -PAGE),
        KeyCode::PageDown => scroll_by(ui, snapshot, PAGE),
        KeyCode::Esc => cancel(ui, snapshot),
        _ if ui.dialog.is_some() => press_in_dialog(ui, snapshot, key),
        KeyCode::Tab => actions::act(ui, snapshot, Action::OpenMenu),
        KeyCode::Char('?') if is_blank => actions::act(ui, snapshot, Action::OpenKeys),
        KeyCode::Home if is_blank => ui.obey(Destination::Start.into()),
        KeyCode::End if is_blank => ui.obey(Destination::End.into()),
        KeyCode::Left if is_blank && ui.cursor.is_none() && can_step(snapshot, -1) => {
            scroll_by(ui, snapshot, -1);
        }
        KeyCode::Right if is_blank && ui.cursor.is_none() && can_step(snapshot, 1) => {
            scroll_by(ui, snapshot, 1);
        }
        // At either end of a game that is being gone through, the key has nothing more to do.
        KeyCode::Left | KeyCode::Right
            if is_blank
                && ui.cursor.is_none()
                && (snapshot.is_looking || snapshot.table.game().is_at_loaded_board())
                && snapshot.setup.is_none() => {}
        KeyCode::Left | KeyCode::Right if is_blank => cursor::move_cursor(ui, snapshot, key.code),
        KeyCode::Up | KeyCode::Down => cursor::move_cursor(ui, snapshot, key.code),
        KeyCode::Enter
            if is_blank
                && snapshot.is_problem_open() == Some(false)
                && snapshot.setup.is_none()
                && (ui.cursor.is_none() || snapshot.lesson().is_some()) =>
        {
            ui.obey(Destination::Next(1).into());
        }
        KeyCode::Enter | KeyCode::Char(' ') if is_blank => match ui.cursor {
            Some(square) => {
                actions::pick(ui, snapshot, square);
                cursor::advance_cursor(ui, snapshot);
            }
            None => actions::act(ui, snapshot, Action::StopChain),
        },
        KeyCode::Enter => {
            let line = ui.typed.value_and_reset();
            ui.enter_line(line);
        }
        _ => line::edit(&mut ui.typed, key),
    }
}

fn press_in_dialog(ui: &mut Ui, snapshot: &Snapshot, key: KeyEvent) {
    let code = key.code;
    let Some(dialog) = &mut ui.dialog else {
        return;
    };
    let is_searchable = dialog.picker.as_ref().is_some_and(Picker::is_searchable);
    match code {
        KeyCode::Char(letter) if is_searchable && !letter.is_control() && !has_control(key) => {
            return dialog.narrow(|words| words.push(letter));
        }
        KeyCode::Backspace => dialog.narrow(|words| _ = words.pop()),
        _ => {}
    }
    let sideways = if code == KeyCode::Left { -1 } else { 1 };
    let only_scrolls = dialog.fields.is_empty() && !dialog.lines.is_empty();
    let field = dialog
        .fields
        .get_mut(dialog.focus)
        .map(|field| &mut field.value);
    match (code, field) {
        (KeyCode::Enter, _) => dialog
            .default_action()
            .into_iter()
            .for_each(|action| actions::act(ui, snapshot, action)),
        (KeyCode::Up | KeyCode::BackTab, _) if only_scrolls => scroll_by(ui, snapshot, -1),
        (KeyCode::Down | KeyCode::Tab, _) if only_scrolls => scroll_by(ui, snapshot, 1),
        (KeyCode::Up | KeyCode::BackTab, _) => dialog.move_focus(-1),
        (KeyCode::Down | KeyCode::Tab, _) => dialog.move_focus(1),
        (
            KeyCode::Left | KeyCode::Right | KeyCode::Char(' '),
            Some(Value::Choice { options, chosen }),
        ) => {
            *chosen = (*chosen as isize + sideways).rem_euclid(options.len() as isize) as usize;
        }
        (KeyCode::Left | KeyCode::Right, None) => dialog.move_focus(sideways),
        (_, Some(Value::Text(text))) => line::edit(text, key),
        (KeyCode::Char(letter), None) => {
            let pressed = dialog
                .buttons
                .iter()
                .find(|button| button.key == Some(letter.to_ascii_lowercase()));
            pressed
                .map(|button| button.action.clone())
                .into_iter()
                .for_each(|action| actions::act(ui, snapshot, action));
        }
        _ => {}
    }
}

fn point(ui: &mut Ui, snapshot: &Snapshot, mouse: MouseEvent) {
    let at = Position::new(mouse.column, mouse.row);
    let square = ui
        .hotspots
        .board
        .filter(|(area, _)| ui.dialog.is_none() && area.contains(at))
        .and_then(|(area, layout)| {
            layout.square_under(
                (usize::from(at.x - area.x), usize::from(at.y - area.y)),
                ui.flipped,
            )
        });
    match (mouse.kind, square) {
        (MouseEventKind::Down(MouseButton::Left), Some(square)) => {
            ui.cursor = None;
            // A press on the selected piece may begin a drag, so its release decides.
            ui.is_pressing_selection = ui.selection.0.last() == Some(&square);
            if !ui.is_pressing_selection {
                actions::pick(ui, snapshot, square);
            }
        }
        (MouseEventKind::Drag(MouseButton::Left), _)
            if ui.dialog.is_none() && !ui.selection.0.is_empty() =>
        {
            let within = |(area, _): (Rect, _)| {
                (
                    at.x.saturating_sub(area.x).into(),
                    at.y.saturating_sub(area.y).into(),
                )
            };
            ui.dragged_to = ui.hotspots.board.map(within);
        }
        (MouseEventKind::Up(MouseButton::Left), _) => {
            // The piece was dragged there. Anywhere else, it falls back.
            let is_clicked_again = std::mem::take(&mut ui.is_pressing_selection)
                && square == ui.selection.0.last().copied();
            if let Some(square) = square.filter(|square| {
                is_clicked_again
                    || ui
                        .selection
                        .targets(snapshot.shown.board())
                        .contains(square)
            }) {
                actions::pick(ui, snapshot, square);
            }
            ui.dragged_to = None;
        }
        (MouseEventKind::Down(MouseButton::Left), None) => {
            let clicked = ui
                .hotspots
                .buttons
                .iter()
                .rfind(|(area, _)| area.contains(at));
            clicked
                .map(|(_, action)| action.clone())
                .into_iter()
                .for_each(|action| actions::act(ui, snapshot, action));
        }
        (MouseEventKind::Down(MouseButton::Right), Some(square)) if snapshot.setup.is_some() => {
            actions::place_piece(ui, snapshot, square, None);
        }
        (MouseEventKind::Down(MouseButton::Right), _) => cancel(ui, snapshot),
        (MouseEventKind::ScrollUp, _) => scroll_by(ui, snapshot, -1),
        (MouseEventKind::ScrollDown, _) => scroll_by(ui, snapshot, 1),
        _ => {}
    }
}

fn cancel(ui: &mut Ui, snapshot: &Snapshot) {
    if ui.dialog.is_none() && ui.selection.0.is_empty() && ui.typed.value().is_empty() {
        ui.cursor = None;
        ui.is_exploring = false;
    }
    ui.typed.reset();
    ui.requests.push(UiRequest::DropHeldLines);
    ui.say("");
    actions::act(ui, snapshot, Action::Close);
}

/// Scrolls a dialog, or else steps through the game.
fn scroll_by(ui: &mut Ui, snapshot: &Snapshot, rows: isize) {
    if let Some(dialog) = &mut ui.dialog {
        dialog.scroll_by(rows);
    } else if can_step(snapshot, rows) {
        let plies = rows.unsigned_abs();
        ui.obey(
            if rows < 0 {
                Destination::Back(plies)
            } else {
                Destination::Next(plies)
            }
            .into(),
        );
    }
}

fn can_step(snapshot: &Snapshot, plies: isize) -> bool {
    let game = snapshot.shown.game();
    snapshot.setup.is_none()
        && if plies < 0 {
            game.ply() > 0
        } else {
            game.tree().children(game.cursor()).next().is_some()
        }
}
