//! Who has each side.

use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seat {
    Keyboard,
    Player,
}

/// Who is asking the table for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// Whoever is at this keyboard, who may have both sides, one or none.
    Keyboard,
    /// The player in a side's seat.
    Player(Side),
}

/// Each side is someone at this keyboard, or a player that the driver asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats([Seat; 2]);

impl Seats {
    pub const KEYBOARD: Self = Self([Seat::Keyboard; 2]);
    pub const PLAYERS: Self = Self([Seat::Player; 2]);

    /// A player has this side, and the keyboard the other.
    pub const fn against(side: Side) -> Self {
        let mut seats = Self::KEYBOARD;
        seats.0[side.index()] = Seat::Player;
        seats
    }

    pub fn has_player(self, side: Side) -> bool {
        self.0[side.index()] == Seat::Player
    }

    /// The side that the keyboard plays against, if it has just one.
    pub fn opponent(self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self == Self::against(side))
    }
}
