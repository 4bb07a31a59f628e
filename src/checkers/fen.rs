//! Boards in the FEN of PDN, where the first mover is `B` and the second is `W`.

use std::fmt::Write;

use super::{Bitboard, Board, Cell};
use crate::game::{Geometry, Rules, Side};
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("it must start with the side to move, B or W, as in B:W21-32:B1-12")]
    NoTurn,
    #[error("it needs one list of squares after :W and one after :B, as in B:W21-32:B1-12")]
    BadLists,
    #[error("'{0}' is not a square, or a range of squares")]
    NotASquare(String),
    #[error("square {0} is off the board")]
    OffBoard(String),
    #[error("square {0} is used twice")]
    UsedTwice(u8),
    #[error("the board has no pieces")]
    NoPieces,
}

const fn letter(side: Side) -> char {
    match side {
        Side::First => 'B',
        Side::Second => 'W',
    }
}

fn split_side(text: &str) -> Option<(Side, &str)> {
    Side::BOTH
        .into_iter()
        .find_map(|side| Some((side, text.strip_prefix(letter(side))?)))
}

impl Board {
    /// The board, and a warning for each man that stood on its crowning rank and became a king.
    pub fn from_fen(fen: &str, rules: Rules) -> Result<(Self, Vec<String>), FenError> {
        let fen = fen
            .split_whitespace()
            .collect::<String>()
            .to_ascii_uppercase();
        let mut fields = fen.trim_end_matches('.').split(':');
        let Some((turn, "")) = fields.next().and_then(split_side) else {
            return Err(FenError::NoTurn);
        };
        let mut lists = [None; 2];
        // Some programs add move counters, as in `:H0:F1`.
        for field in fields.filter(|field| !field.starts_with(['H', 'F'])) {
            let (side, list) = split_side(field).ok_or(FenError::BadLists)?;
            if lists[side.index()].replace(list).is_some() {
                return Err(FenError::BadLists);
            }
        }
        if lists == [None; 2] {
            return Err(FenError::BadLists);
        }
        let (mut pieces, mut kings) = ([Bitboard::EMPTY; 2], Bitboard::EMPTY);
        for side in Side::BOTH {
            for item in lists[side.index()]
                .unwrap_or_default()
                .split(',')
                .filter(|item| !item.is_empty())
            {
                let squares = item.strip_prefix('K');
                for cell in parse_cells(squares.unwrap_or(item))? {
                    if (pieces[0] | pieces[1]).contains(cell) {
                        return Err(FenError::UsedTwice(cell.number()));
                    }
                    pieces[side.index()] |= cell.bit();
                    kings |= cell.bit().only_if(squares.is_some());
                }
            }
        }
        let board = Self::new(pieces, kings, turn, rules);
        if board.occupied().is_empty() {
            return Err(FenError::NoPieces);
        }
        let crowned = (board.kings() ^ kings).into_iter();
        Ok((
            board,
            crowned
                .map(|cell| {
                    format!(
                        "the man on {} is on its crowning row, so it is a king",
                        cell.number()
                    )
                })
                .collect(),
        ))
    }

    pub fn to_fen(self) -> String {
        let mut fen = String::from(letter(self.turn()));
        for side in [Side::Second, Side::First] {
            fen.extend([':', letter(side)]);
            for (nth, cell) in Cell::all()
                .filter(|&cell| self.pieces(side).contains(cell))
                .enumerate()
            {
                let comma = if nth > 0 { "," } else { "" };
                let king = if self.kings().contains(cell) { "K" } else { "" };
                write!(fen, "{comma}{king}{}", cell.number()).ok();
            }
        }
        fen
    }
}

/// One square, or a range such as `1-12`.
fn parse_cells(item: &str) -> Result<impl Iterator<Item = Cell>, FenError> {
    let number = |text: &str| {
        let cell = if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            text.parse()
                .ok()
                .and_then(Cell::numbered)
                .ok_or_else(|| FenError::OffBoard(excerpt(text)))
        } else {
            Geometry::CHECKERS
                .named(text)
                .and_then(Cell::at)
                .ok_or_else(|| FenError::NotASquare(excerpt(item)))
        };
        cell.map(Cell::number)
    };
    let (low, high) = item.split_once(['-', '–']).unwrap_or((item, item));
    let (low, high) = (
        number(low)?,
        number(high.strip_prefix('K').unwrap_or(high))?,
    );
    if low > high {
        return Err(FenError::NotASquare(excerpt(item)));
    }
    Ok((low..=high).filter_map(Cell::numbered))
}
