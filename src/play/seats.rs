//! Who has each side.

use crate::game::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seat {
    Keyboard,
    Player,
    /// Someone across a network, who is not asked, but acts when they like.
    Friend,
}

/// Who is asking the table for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    /// Whoever is at this keyboard, who may have both sides, one or none.
    Keyboard,
    /// The player or the friend in a side's seat.
    Player(Side),
}

/// Each side is someone at this keyboard, a player that the driver asks, or a friend.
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

    /// A friend has this side, and the keyboard the other.
    pub const fn with_friend(side: Side) -> Self {
        let mut seats = Self::KEYBOARD;
        seats.0[side.index()] = Seat::Friend;
        seats
    }

    pub fn has_player(self, side: Side) -> bool {
        self.0[side.index()] == Seat::Player
    }

    pub fn has_any_player(self) -> bool {
        self.0.contains(&Seat::Player)
    }

    pub const fn friend(self) -> Option<Side> {
        match self.0 {
            [Seat::Friend, _] => Some(Side::First),
            [_, Seat::Friend] => Some(Side::Second),
            _ => None,
        }
    }

    /// The side that the keyboard plays against, if it has just one.
    pub fn opponent(self) -> Option<Side> {
        match self.0.map(|seat| seat == Seat::Keyboard) {
            [false, true] => Some(Side::First),
            [true, false] => Some(Side::Second),
            _ => None,
        }
    }
}
