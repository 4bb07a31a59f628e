//! The pieces and the side to move.

use super::{Bitboard, CheckersMove};
use crate::game::{Colour, Rules, Side};

/// A board, with the rules that it is played by. A move returns the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CheckersBoard {
    own: Bitboard,
    enemy: Bitboard,
    kings: Bitboard,
    turn: Side,
    rules: Rules,
    pub second_colour: Option<Colour>,
}

impl CheckersBoard {
    pub fn start(rules: Rules) -> Self {
        let first = Bitboard::rank(0) | Bitboard::rank(1) | Bitboard::rank(2);
        Self::new([first, first.turned()], Bitboard::EMPTY, Side::First, rules)
    }

    /// A board from each side's pieces, which must not overlap. A man on its crowning rank is
    /// made a king.
    #[inline(always)]
    pub fn new(pieces: [Bitboard; 2], kings: Bitboard, turn: Side, rules: Rules) -> Self {
        let [first, second] = pieces;
        let crowned = (first & Bitboard::crowning_rank(Side::First))
            | (second & Bitboard::crowning_rank(Side::Second));
        Self {
            own: pieces[turn.index()],
            enemy: pieces[(!turn).index()],
            kings: (kings & (first | second)) | crowned,
            turn,
            rules,
            second_colour: None,
        }
    }

    #[inline(always)]
    pub const fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The pieces of the side to move.
    #[inline(always)]
    pub const fn own(&self) -> Bitboard {
        self.own
    }

    /// The pieces of the side that is waiting.
    #[inline(always)]
    pub const fn enemy(&self) -> Bitboard {
        self.enemy
    }

    /// The kings of both sides.
    #[inline(always)]
    pub const fn kings(&self) -> Bitboard {
        self.kings
    }

    /// The men of both sides.
    #[inline(always)]
    pub fn men(&self) -> Bitboard {
        self.occupied() & !self.kings
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.own | self.enemy
    }

    /// A well-mixed number for the pieces and the turn.
    pub fn key(&self) -> u64 {
        let mix = |mut bits: u64| {
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ (bits >> 31)
        };
        let pieces = mix(u64::from(self.own.0) << 32 | u64::from(self.enemy.0));
        mix(pieces ^ (u64::from(self.kings.0) << 1 | self.turn.index() as u64))
    }

    /// The board after one of its own legal moves.
    #[inline(always)]
    pub fn after(&self, played: CheckersMove) -> Self {
        let from = played.from().bit();
        let to = played.to().bit();
        // A chain that ends where it began cancels out here, as it should.
        let travel = from ^ to;
        let kings = self.kings ^ travel.only_if(self.kings.contains(played.from()));
        let far_ranks = Bitboard::rank(0) | Bitboard::rank(7);
        Self {
            own: self.enemy ^ played.captured(),
            enemy: self.own ^ travel,
            kings: (kings & !played.captured()) | (to & far_ranks),
            turn: !self.turn,
            ..*self
        }
    }

    /// A board from parts that another board gave.
    #[inline(always)]
    pub(super) const fn of_parts(
        [own, enemy, kings]: [Bitboard; 3],
        turn: Side,
        rules: Rules,
    ) -> Self {
        Self {
            own,
            enemy,
            kings,
            turn,
            rules,
            second_colour: None,
        }
    }

    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self {
            own: self.enemy,
            enemy: self.own,
            turn: !self.turn,
            ..*self
        }
    }

    /// The board with the mover's other pieces as mere obstacles, so that only these can step.
    #[inline(always)]
    pub(super) fn stepping_only(&self, pieces: Bitboard) -> Self {
        Self {
            own: self.own & pieces,
            enemy: self.enemy | (self.own & !pieces),
            ..*self
        }
    }

    /// The equivalent board with the colours swapped, seen from the other end.
    #[inline(always)]
    pub fn turned(&self) -> Self {
        Self {
            own: self.own.turned(),
            enemy: self.enemy.turned(),
            kings: self.kings.turned(),
            turn: !self.turn,
            ..*self
        }
    }

    /// The equivalent board on which the first side is to move.
    #[inline(always)]
    pub fn as_first_side(&self) -> Self {
        match self.turn {
            Side::First => *self,
            Side::Second => self.turned(),
        }
    }

    /// Whether a piece was taken or a man moved since `earlier`, which then cannot recur.
    #[inline(always)]
    pub fn has_progressed_from(&self, earlier: &Self) -> bool {
        self.men() != earlier.men() || self.occupied().len() != earlier.occupied().len()
    }
}
