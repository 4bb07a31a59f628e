//! Moves as text: `c3 d4`, `11-15` and `15x24x31`.

use super::{Board, Cell, Move};
use crate::game::{Notation, Square};

/// The squares of a token such as `15x24x31`, with nothing for a number that is off the board.
/// Which separator is used does not matter, since real files mix them up.
pub fn parse_numeric(token: &str) -> Option<Vec<Option<Square>>> {
    let square = |digits: &str| {
        let well_formed = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        well_formed.then(|| {
            digits
                .parse()
                .ok()
                .and_then(Cell::numbered)
                .map(Cell::square)
        })
    };
    token
        .split(['-', 'x', 'X', '–'])
        .map(square)
        .collect::<Option<Vec<_>>>()
        .filter(|route| route.len() >= 2)
}

impl Move {
    /// The whole route, as it would be typed.
    pub fn spell(self, notation: Notation) -> String {
        match notation {
            Notation::Algebraic => self
                .route()
                .iter()
                .map(|cell| cell.square().to_string())
                .collect::<Vec<_>>()
                .join(" "),
            Notation::Numeric => self.join_numbers(&self.route()),
        }
    }

    fn join_numbers(self, cells: &[Cell]) -> String {
        cells
            .iter()
            .map(|cell| cell.number().to_string())
            .collect::<Vec<_>>()
            .join(if self.is_jump() { "x" } else { "-" })
    }

    /// What sorts moves by their square numbers.
    pub fn numbers(self) -> Vec<u8> {
        self.route().iter().map(|cell| cell.number()).collect()
    }
}

impl Board {
    /// A move as PDN 3.0 asks: by its ends, unless another move has the same ones.
    pub(super) fn shortest_spelling(&self, played: Move) -> String {
        let twins = self
            .moves()
            .iter()
            .filter(|other| (other.from(), other.to()) == (played.from(), played.to()))
            .count();
        if twins > 1 {
            played.spell(Notation::Numeric)
        } else {
            played.join_numbers(&[played.from(), played.to()])
        }
    }
}
