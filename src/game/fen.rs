//! Boards of draughts in the FEN of PDN, as in `B:W21-32:B1-12` and `W:WKd8,e7:Bb6,f6`.

use std::fmt::Write;

use super::{Board, Geometry, Piece, Role, Side, Square, Variant};
use crate::sort::StableSort;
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
    UsedTwice(String),
    #[error("the board has no pieces")]
    NoPieces,
    #[error("a side has {0} pieces, and starts with only {1}")]
    TooMany(u32, u32),
}

/// What a FEN says. A man may still stand where it would have been crowned.
pub struct FenPlacement {
    pub turn: Side,
    pub pieces: Vec<(Square, Piece)>,
}

fn letter(variant: Variant, side: Side) -> char {
    if side == variant.white_in_files() {
        'W'
    } else {
        'B'
    }
}

/// A square as the variant's files name it.
fn name(variant: Variant, square: Square) -> impl std::fmt::Display {
    std::fmt::from_fn(move |f| match variant.geometry().number(square) {
        Some(number) if !variant.rules.is_lettered() => write!(f, "{number}"),
        _ => write!(f, "{square}"),
    })
}

pub fn crowning_warning(variant: Variant, square: Square) -> String {
    let name = name(variant, square);
    format!("the man on {name} is on its crowning row, so it is a king")
}

impl FenPlacement {
    pub fn from_fen(fen: &str, variant: Variant) -> Result<Self, FenError> {
        let fen = fen
            .split_whitespace()
            .collect::<String>()
            .to_ascii_uppercase();
        let side_of = |field: &str| {
            let mut sides = Side::BOTH.into_iter();
            sides.find(|&side| field.starts_with(letter(variant, side)))
        };
        let mut fields = fen.trim_end_matches('.').split(':');
        let turn = fields.next().filter(|field| field.len() == 1);
        let turn = turn.and_then(side_of).ok_or(FenError::NoTurn)?;
        let mut lists = [None; 2];
        // Some programs add move counters, as in `:H0:F1`.
        for field in fields.filter(|field| !field.starts_with(['H', 'F'])) {
            let side = side_of(field).ok_or(FenError::BadLists)?;
            if lists[side.index()].replace(&field[1..]).is_some() {
                return Err(FenError::BadLists);
            }
        }
        if lists == [None; 2] {
            return Err(FenError::BadLists);
        }
        let mut pieces: Vec<(Square, Piece)> = Vec::new();
        for side in Side::BOTH {
            let items = lists[side.index()].unwrap_or_default().split(',');
            for item in items.filter(|item| !item.is_empty()) {
                let (role, squares) = item
                    .strip_prefix('K')
                    .map_or((Role::Man, item), |squares| (Role::Crowned, squares));
                for square in parse_squares(squares, variant.geometry())? {
                    if pieces.iter().any(|&(taken, _)| taken == square) {
                        return Err(FenError::UsedTwice(name(variant, square).to_string()));
                    }
                    pieces.push((square, Piece { side, role }));
                }
            }
        }
        if pieces.is_empty() {
            return Err(FenError::NoPieces);
        }
        Ok(Self { turn, pieces })
    }
}

pub fn write_fen<B: Board + ?Sized>(board: &B) -> String {
    let variant = board.variant();
    let mut pieces = Vec::with_capacity(40);
    board.for_each_piece(&mut |square, piece| pieces.push((square, piece)));
    if variant.rules.is_lettered() {
        pieces.stable_sort_by_key(|&(square, _)| square);
    } else {
        pieces.stable_sort_by_key(|&(square, _)| board.geometry().number(square));
    }
    let mut fen = String::from(letter(variant, board.turn()));
    for side in [variant.white_in_files(), !variant.white_in_files()] {
        fen.extend([':', letter(variant, side)]);
        let own = pieces.iter().filter(|(_, piece)| piece.side == side);
        for (nth, &(square, piece)) in own.enumerate() {
            let comma = if nth > 0 { "," } else { "" };
            let king = if piece.role == Role::Crowned { "K" } else { "" };
            write!(fen, "{comma}{king}{}", name(variant, square)).ok();
        }
    }
    fen
}

/// One square, or a range such as `1-12`.
fn parse_squares(
    item: &str,
    geometry: &Geometry,
) -> Result<impl Iterator<Item = Square>, FenError> {
    let number = |text: &str| {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = text.parse().ok();
            number
                .filter(|&number| geometry.numbered(number).is_some())
                .ok_or_else(|| FenError::OffBoard(excerpt(text)))
        } else {
            geometry
                .named(text)
                .and_then(|square| geometry.number(square))
                .ok_or_else(|| FenError::NotASquare(excerpt(item)))
        }
    };
    let (low, high) = item.split_once(['-', '–']).unwrap_or((item, item));
    let low = number(low)?;
    let high = number(high.strip_prefix('K').unwrap_or(high))?;
    if low > high {
        return Err(FenError::NotASquare(excerpt(item)));
    }
    Ok((low..=high).filter_map(|number| geometry.numbered(number)))
}
