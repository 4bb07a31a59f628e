//! Pieces as single characters.

use super::Look;
use crate::game::{Piece, Role, Side, Variant};

/// A piece in ASCII. A counter has its colour's initial, and a capital once it is crowned.
pub(super) const fn letter(variant: Variant, Piece { side, role }: Piece) -> u8 {
    let (initial, is_capital) = if role.is_disc() {
        (
            variant.colour(side).name().as_bytes()[0],
            matches!(role, Role::Crowned),
        )
    } else {
        (role.initial() as u8, matches!(side, Side::First))
    };
    if is_capital {
        initial.to_ascii_uppercase()
    } else {
        initial.to_ascii_lowercase()
    }
}

/// A piece in one character. Without colour, only letters tell the sides apart on any theme.
pub fn symbol(variant: Variant, piece: Piece, look: Look) -> char {
    match piece.role {
        _ if look.ascii || !look.colour => letter(variant, piece).into(),
        Role::Man => '◉',
        Role::Crowned => '♛',
        // Outlines take their counter's colour, and the solid pawn turns into an emoji.
        Role::King => '♔',
        Role::Queen => '♕',
        Role::Rook => '♖',
        Role::Bishop => '♗',
        Role::Knight => '♘',
        Role::Pawn => '♙',
    }
}
