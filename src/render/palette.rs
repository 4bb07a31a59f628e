//! The colours, from the fixed part of the 256-colour set, which no terminal theme changes.

use crate::game::Colour;

/// A colour's number in the 256-colour set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(pub u8);

pub const FRAME: Shade = Shade(236);
pub const FRAME_TEXT: Shade = Shade(252);
pub const INK: Shade = Shade(16);
pub const GOLD: Shade = Shade(220);
pub const DARK_SQUARE: Shade = Shade(137);
/// Where no piece ever stands, a light square can be lighter.
pub const IDLE_SQUARE: Shade = Shade(223);
pub const LIGHT_SQUARE: Shade = Shade(180);
pub const LAST_MOVE: Shade = Shade(178);
pub const COMPELLED: Shade = Shade(209);
pub const CHECK: Shade = Shade(203);
pub const SELECTED: Shade = Shade(74);
pub const TARGET: Shade = Shade(71);
pub const TARGET_MARK: Shade = Shade(22);

/// The shades of a side's pieces.
#[derive(Clone, Copy)]
pub struct Livery {
    pub body: Shade,
    /// A line that is drawn on the body.
    pub trim: Shade,
    /// Text on the body.
    pub text: Shade,
    pub crown: Shade,
}

pub const fn livery(colour: Colour) -> Livery {
    match colour {
        Colour::Red => Livery {
            body: Shade(124),
            trim: Shade(160),
            text: Shade(231),
            crown: GOLD,
        },
        Colour::Black => Livery {
            body: Shade(233),
            trim: Shade(238),
            text: Shade(231),
            crown: GOLD,
        },
        Colour::White => Livery {
            body: Shade(231),
            trim: Shade(252),
            text: INK,
            crown: Shade(130),
        },
    }
}
