//! Turns keys and clicks into actions.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::action::{Action, shortcuts, shortcuts_of_the_moment};
use super::app::App;
use super::dialog::Value;
use super::line;
use super::picker::Picker;
use crate::play::Whither;

const PAGE: isize = 8;

impl App {
    pub fn handle(&mut self, event: &Event) {
        let is_deliberate = match *event {
            Event::Key(key) => key.kind != KeyEventKind::Release,
            Event::Mouse(mouse) => matches!(mouse.kind, MouseEventKind::Down(_)),
            _ => false,
        };
        if is_deliberate {
            (self.motion, self.dragged_to) = (None, None);
        }
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) {
        // Ctrl with Alt is how some keyboards type ordinary characters.
        let is_control = key.modifiers.contains(KeyModifiers::CONTROL)
            && !key.modifiers.contains(KeyModifiers::ALT);
        let is_blank = self.typed.value().is_empty();
        match key.code {
            KeyCode::Char('c') if is_control && self.driver.job().is_some() => {
                self.driver.interrupt();
            }
            KeyCode::Char('c' | 'd') if is_control => self.has_quit = true,
            KeyCode::Char('j') if is_control => self.press(KeyCode::Enter.into()),
            KeyCode::Char(letter)
                if is_control
                    && let Some((.., action)) = shortcuts_of_the_moment(&self.driver)
                        .into_iter()
                        .chain(shortcuts())
                        .find(|shortcut| shortcut.0 == letter) =>
            {
                self.act(action);
            }
            KeyCode::F(1) => self.act(Action::OpenKeys),
            KeyCode::F(2) => self.act(Action::OpenMenu),
            KeyCode::PageUp => self.scroll_by(-PAGE),
            KeyCode::PageDown => self.scroll_by(PAGE),
            KeyCode::Esc => self.cancel(),
            _ if self.dialog.is_some() => self.press_in_dialog(key),
            KeyCode::Tab => self.act(Action::OpenMenu),
            KeyCode::Char('?') if is_blank => self.act(Action::OpenKeys),
            KeyCode::Home if is_blank => self.step(Whither::Start),
            KeyCode::End if is_blank => self.step(Whither::End),
            KeyCode::Left if is_blank && self.cursor.is_none() && self.can_step(-1) => {
                self.scroll_by(-1);
            }
            KeyCode::Right if is_blank && self.cursor.is_none() && self.can_step(1) => {
                self.scroll_by(1);
            }
            // At either end of a game that is being gone through, the key has nothing more to do.
            KeyCode::Left | KeyCode::Right
                if is_blank
                    && self.cursor.is_none()
                    && (self.driver.is_looking()
                        || self.driver.table().game().is_at_loaded_board())
                    && self.driver.draft().is_none() => {}
            KeyCode::Left | KeyCode::Right if is_blank => self.move_cursor(key.code),
            KeyCode::Up | KeyCode::Down => self.move_cursor(key.code),
            KeyCode::Enter | KeyCode::Char(' ') if is_blank => match self.cursor {
                Some(square) => {
                    self.pick(square);
                    self.advance_cursor();
                }
                None => self.act(Action::StopChain),
            },
            KeyCode::Enter => {
                let line = self.typed.value_and_reset();
                self.enter_line(&line);
            }
            _ => line::edit(&mut self.typed, key),
        }
    }

    fn press_in_dialog(&mut self, key: KeyEvent) {
        let code = key.code;
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let is_searchable = dialog.picker.as_ref().is_some_and(Picker::is_searchable);
        match code {
            KeyCode::Char(letter)
                if is_searchable
                    && !letter.is_control()
                    && !key.modifiers.contains(KeyModifiers::CONTROL) =>
            {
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
                .for_each(|action| self.act(action)),
            (KeyCode::Up | KeyCode::BackTab, _) if only_scrolls => self.scroll_by(-1),
            (KeyCode::Down | KeyCode::Tab, _) if only_scrolls => self.scroll_by(1),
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
                    .for_each(|action| self.act(action));
            }
            _ => {}
        }
    }

    fn point(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let square = self
            .hotspots
            .board
            .filter(|(area, _)| self.dialog.is_none() && area.contains(at))
            .and_then(|(area, layout)| {
                layout.square_under(
                    (usize::from(at.x - area.x), usize::from(at.y - area.y)),
                    self.flipped,
                )
            });
        match (mouse.kind, square) {
            (MouseEventKind::Down(MouseButton::Left), Some(square)) => {
                self.cursor = None;
                // A press on the selected piece may begin a drag, so its release decides.
                self.is_pressing_selection = self.selection.0.last() == Some(&square);
                if !self.is_pressing_selection {
                    self.pick(square);
                }
            }
            (MouseEventKind::Drag(MouseButton::Left), _)
                if self.dialog.is_none() && !self.selection.0.is_empty() =>
            {
                let within = |(area, _): (Rect, _)| {
                    (
                        at.x.saturating_sub(area.x).into(),
                        at.y.saturating_sub(area.y).into(),
                    )
                };
                self.dragged_to = self.hotspots.board.map(within);
            }
            (MouseEventKind::Up(MouseButton::Left), _) => {
                // The piece was dragged there. Anywhere else, it falls back.
                let is_clicked_again = std::mem::take(&mut self.is_pressing_selection)
                    && square == self.selection.0.last().copied();
                if let Some(square) = square.filter(|square| {
                    is_clicked_again
                        || self
                            .selection
                            .targets(self.driver.shown().board())
                            .contains(square)
                }) {
                    self.pick(square);
                }
                self.dragged_to = None;
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                let clicked = self
                    .hotspots
                    .buttons
                    .iter()
                    .rfind(|(area, _)| area.contains(at));
                clicked
                    .map(|(_, action)| action.clone())
                    .into_iter()
                    .for_each(|action| self.act(action));
            }
            (MouseEventKind::Down(MouseButton::Right), Some(square))
                if self.driver.draft().is_some() =>
            {
                self.place_piece(square, None);
            }
            (MouseEventKind::Down(MouseButton::Right), _) => self.cancel(),
            (MouseEventKind::ScrollUp, _) => self.scroll_by(-1),
            (MouseEventKind::ScrollDown, _) => self.scroll_by(1),
            _ => {}
        }
    }

    fn cancel(&mut self) {
        if self.dialog.is_none() && self.selection.0.is_empty() && self.typed.value().is_empty() {
            (self.cursor, self.is_exploring) = (None, false);
        }
        self.typed.reset();
        self.driver.drop_held_lines();
        self.say("");
        self.act(Action::Close);
    }

    /// Scrolls a dialog, or else steps through the game.
    fn scroll_by(&mut self, rows: isize) {
        if let Some(dialog) = &mut self.dialog {
            dialog.scroll_by(rows);
        } else if self.can_step(rows) {
            self.step(if rows < 0 {
                Whither::Back(rows.unsigned_abs())
            } else {
                Whither::Next(rows.unsigned_abs())
            });
        }
    }

    fn can_step(&self, plies: isize) -> bool {
        let game = self.driver.shown().game();
        self.driver.draft().is_none()
            && if plies < 0 {
                game.ply() > 0
            } else {
                game.tree().children(game.cursor()).next().is_some()
            }
    }

    fn step(&mut self, whither: Whither) {
        self.act(Action::Command(whither.into()));
    }
}
