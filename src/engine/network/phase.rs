//! Which of a network's weights judge a board.

use std::array::from_fn;

const MOST_PIECES: u32 = 40;
/// No class tells more kings than this apart.
const MOST_KINGS: u32 = 4;

/// What is on a board, wherever it stands.
#[derive(Clone, Copy)]
pub struct PieceCounts {
    pieces: u32,
    kings: u32,
    /// Whether both sides have as many pieces.
    is_equal: bool,
}

impl PieceCounts {
    #[inline(always)]
    pub const fn new([own, enemy]: [u32; 2], kings: u32) -> Self {
        Self {
            pieces: own + enemy,
            kings,
            is_equal: own == enemy,
        }
    }
}

/// Neighbouring phases may share a base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase {
    pub base: usize,
    pub head: usize,
}

impl Phase {
    pub(super) fn among(classes: &[Class], piece_counts: PieceCounts) -> Self {
        let head = classes.iter().position(|class| class.holds(piece_counts));
        let head = head.unwrap_or(classes.len() - 1);
        Self {
            base: classes[head].base,
            head,
        }
    }
}

/// The phase for each count of the pieces, for a search to look up.
pub struct Phases([[[Phase; MOST_KINGS as usize + 1]; 2]; MOST_PIECES as usize + 1]);

impl Phases {
    pub fn new(phase_of: impl Fn(PieceCounts) -> Phase) -> Self {
        Self(from_fn(|pieces| {
            [false, true].map(|is_equal| {
                from_fn(|kings| {
                    phase_of(PieceCounts {
                        pieces: pieces as u32,
                        kings: kings as u32,
                        is_equal,
                    })
                })
            })
        }))
    }

    #[inline(always)]
    pub fn of(&self, piece_counts: PieceCounts) -> Phase {
        self.0[piece_counts.pieces as usize][usize::from(piece_counts.is_equal)]
            [piece_counts.kings.min(MOST_KINGS) as usize]
    }
}

/// Some boards, and the base that judges them.
pub struct Class {
    most_pieces: u32,
    must_be_equal: bool,
    fewest_kings: u32,
    pub base: usize,
}

impl Class {
    const fn holds(&self, piece_counts: PieceCounts) -> bool {
        piece_counts.pieces <= self.most_pieces
            && piece_counts.kings >= self.fewest_kings
            && (piece_counts.is_equal || !self.must_be_equal)
    }

    const fn with_kings(self, fewest_kings: u32) -> Self {
        assert!(fewest_kings <= MOST_KINGS);
        Self {
            fewest_kings,
            ..self
        }
    }
}

const fn any(most_pieces: u32, base: usize) -> Class {
    Class {
        most_pieces,
        must_be_equal: false,
        fewest_kings: 0,
        base,
    }
}

const fn equal(most_pieces: u32, base: usize) -> Class {
    Class {
        must_be_equal: true,
        ..any(most_pieces, base)
    }
}

/// The endings have most of the weights, since the tables give samples enough to fit them.
pub const ENGLISH: [Class; 20] = [
    equal(5, 0),
    any(5, 1),
    equal(6, 2),
    any(6, 3),
    equal(8, 4).with_kings(3),
    equal(8, 5).with_kings(2),
    equal(8, 6).with_kings(1),
    equal(8, 7),
    any(8, 8).with_kings(4),
    any(8, 9),
    equal(10, 10).with_kings(2),
    equal(10, 11).with_kings(1),
    equal(10, 12),
    any(10, 13),
    equal(12, 14).with_kings(1),
    equal(12, 15),
    any(12, 16),
    any(15, 17),
    any(18, 18),
    any(MOST_PIECES, 18),
];

/// A flying king changes an ending so much that boards with one have a base of their own.
pub const INTERNATIONAL: [Class; 14] = [
    any(6, 0),
    any(9, 1).with_kings(1),
    any(14, 1).with_kings(1),
    any(10, 2),
    equal(14, 2),
    any(14, 2),
    equal(19, 3),
    any(19, 3),
    equal(24, 4),
    any(24, 4),
    equal(30, 5),
    any(30, 5),
    equal(MOST_PIECES, 6),
    any(MOST_PIECES, 6),
];

pub const EIGHT_BY_EIGHT: [Class; 4] = [any(5, 0), any(9, 0), any(15, 1), any(MOST_PIECES, 1)];
