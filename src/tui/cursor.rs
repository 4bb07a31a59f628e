//! The keyboard's cursor, which rests only on squares that can be chosen.

use ratatui::crossterm::event::KeyCode;

use super::app::App;
use crate::game::{Move, Square};
use crate::play::Actor;
use crate::render::place_of;

impl App {
    /// The pieces that can move, or where the selected one can go or stop.
    pub fn choices(&self) -> Vec<Square> {
        let (table, path) = (self.driver.shown(), &self.selection.0);
        let mut choices = match path.last() {
            _ if self.driver.draft().is_some() => table
                .board()
                .geometry()
                .squares()
                .filter(|&square| table.board().geometry().is_in_play(square))
                .collect(),
            _ if table.may_move(Actor::Keyboard).is_err() => Vec::new(),
            None => table.legal_moves().into_iter().map(Move::from).collect(),
            Some(&reached) => {
                let stop = (!self.selection.finished(table.board()).is_empty()).then_some(reached);
                self.selection
                    .targets(table.board())
                    .into_iter()
                    .chain(stop)
                    .collect()
            }
        };
        choices.sort_by_key(|&square| self.place(square));
        choices.dedup();
        choices
    }

    /// The column and the row, from the top left.
    fn place(&self, square: Square) -> (u8, u8) {
        place_of(self.driver.shown().board().geometry(), square, self.flipped)
    }

    /// Left and Right go round all the choices. Up and Down take the nearest that way, or else go
    /// round too. The first press only shows the cursor.
    pub fn move_cursor(&mut self, key: KeyCode) {
        let choices = self.choices();
        let Some(index) = choices
            .iter()
            .position(|&choice| Some(choice) == self.cursor)
        else {
            self.cursor = choices.first().copied().or(self.cursor);
            return;
        };
        let ((column, row), is_setting_up) =
            (self.place(choices[index]), self.driver.draft().is_some());
        let lies_that_way = |&square: &Square| match key {
            KeyCode::Up => self.place(square).1 < row,
            KeyCode::Down => self.place(square).1 > row,
            KeyCode::Left => {
                is_setting_up && self.place(square).1 == row && self.place(square).0 < column
            }
            _ => is_setting_up && self.place(square).1 == row && self.place(square).0 > column,
        };
        let step = if matches!(key, KeyCode::Left | KeyCode::Down) {
            choices.len() - 1
        } else {
            1
        };
        let round = choices[(index + step) % choices.len()];
        self.cursor = nearest(
            choices[index],
            choices.iter().copied().filter(lies_that_way),
        )
        .or(Some(round));
    }

    /// Takes a cursor that is in use to the nearest choice.
    pub fn settle_cursor(&mut self) {
        if let Some(square) = self.cursor {
            self.cursor = nearest(square, self.choices().into_iter()).or(self.cursor);
        }
    }

    /// To be called after a square was chosen, so that Enter again goes on, and does not stop.
    pub fn advance_cursor(&mut self) {
        if let Some(square) = self.cursor {
            self.cursor = nearest(
                square,
                self.choices()
                    .into_iter()
                    .filter(|choice| self.selection.0.last() != Some(choice)),
            )
            .or(self.cursor);
        }
    }
}

fn nearest(from: Square, squares: impl Iterator<Item = Square>) -> Option<Square> {
    squares.min_by_key(|&square| {
        let (files, ranks) = from.delta_to(square);
        i16::from(files).pow(2) + i16::from(ranks).pow(2)
    })
}
