//! Boards from a FEN.

use super::{DraughtsBoard, WideBitboard, WideCell};
use crate::game::{FenError, FenPlacement, Role, Rules, Variant, crowning_warning};

impl DraughtsBoard {
    pub fn from_fen(fen: &str, rules: Rules) -> Result<(Self, Vec<String>), FenError> {
        Self::of_placement(
            &FenPlacement::from_fen(fen, Variant::checkers(rules))?,
            rules,
        )
    }

    /// The board, and a warning for each man that stood on its far rank and became a king.
    pub fn of_placement(
        placement: &FenPlacement,
        rules: Rules,
    ) -> Result<(Self, Vec<String>), FenError> {
        let variant = Variant::checkers(rules);
        let geometry = rules.geometry();
        let mut pieces = [WideBitboard::EMPTY; 2];
        let mut kings = WideBitboard::EMPTY;
        for &(square, piece) in &placement.pieces {
            let bit = WideCell::at(geometry, square).map_or(WideBitboard::EMPTY, WideCell::bit);
            pieces[piece.side.index()] |= bit;
            kings |= bit.only_if(piece.role == Role::Crowned);
        }
        // That keeps every route within a move's room.
        let held = pieces[0].len().max(pieces[1].len());
        let most = Self::start(rules).own.len();
        if held > most {
            return Err(FenError::TooMany(held, most));
        }
        let board = Self::new(pieces, kings, placement.turn, rules);
        let crowned = (board.kings ^ kings).into_iter();
        let warnings = crowned.map(|cell| crowning_warning(variant, cell.square(geometry)));
        Ok((board, warnings.collect()))
    }
}
