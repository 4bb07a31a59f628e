//! Reasons for a refusal, in words. They decide nothing: the rules have already refused.

use super::{Board, Notation, Spelling, Square};
use crate::sort::StableSort;
use crate::text;

pub trait Explaining {
    /// The rule that a well-formed line broke, and what can be played.
    fn explain(&self, tokens: &[&str], notation: Notation) -> Option<String>;
    /// The same for the squares that a piece was sent through.
    fn explain_route(&self, route: &[Square], notation: Notation) -> Option<String>;
    /// Why there is no move from a square.
    fn explain_stuck(&self, square: Square, notation: Notation) -> String;
}

/// Why a move cannot start on a square, if that is for want of the mover's piece there.
pub fn explain_start(board: &dyn Board, square: Square, notation: Notation) -> Option<String> {
    let name = notation.square(board.geometry(), square);
    let variant = board.variant();
    match board.piece_at(square) {
        None if variant.has_free_notation() && !board.geometry().is_in_play(square) => Some(
            format!("{name} is a light square, and play is on the dark ones."),
        ),
        None => Some(format!("{name} is empty.")),
        Some(piece) if piece.side == board.turn() => None,
        Some(piece) => Some(format!(
            "{name} is {}'s, and {} is to move.",
            variant.colour(piece.side),
            variant.colour(board.turn())
        )),
    }
}

/// The moves from a square, or from all squares, as a sentence after a space. Nothing if there
/// are none.
pub fn offer(board: &dyn Spelling, from: Option<Square>, notation: Notation) -> String {
    let moves = board
        .legal_moves()
        .into_iter()
        .filter(|legal| from.is_none_or(|from| legal.from() == from));
    let spelt: Vec<_> = moves.map(|legal| board.spell(legal, notation)).collect();
    match spelt.len() {
        0 => String::new(),
        1..=4 => format!(" You can play {}.", text::list(&spelt, "or")),
        _ => format!(
            " You can play {}, for example.",
            text::list(&spelt[..3], "or")
        ),
    }
}

/// Some moves as a list to choose from, cut short if it is long.
pub fn alternatives(mut spelt: Vec<String>) -> String {
    const MOST_NAMED: usize = 6;
    spelt.stable_sort();
    if spelt.len() > MOST_NAMED {
        spelt.truncate(MOST_NAMED - 1);
        spelt.push("another".to_owned());
    }
    text::list(&spelt, "or")
}
