//! The evaluation: a small network in whole numbers, so that every CPU gives the same scores.
//!
//! The pieces, as the mover sees them, sum into [`SUMS`] numbers. These are clipped and multiplied
//! in pairs, which lets one unit mean "this pattern and that one". Two small layers follow, and
//! their output corrects a plain count of material. The number of pieces chooses every weight, so
//! the network knows far more than one board costs to evaluate.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;

use bytemuck::{Pod, Zeroable};

use super::Score;
use crate::checkers::{Bitboard, Board};
use crate::cpu::{Avx2, Avx512};

/// The mover's men and kings, then the enemy's, on each of 32 cells.
pub const FEATURES: usize = 4 * 32;
pub const SUMS: usize = 256;
pub const PRODUCTS: usize = SUMS / 2;
pub const FIRST_UNITS: usize = 32;
pub const SECOND_UNITS: usize = 32;
/// For each phase of the game, its most pieces, and which [`Base`] it uses.
const PHASE_TABLE: [(u32, usize); 8] = [
    (5, 0),
    (6, 0),
    (8, 1),
    (10, 1),
    (12, 2),
    (15, 2),
    (18, 3),
    (32, 3),
];
pub const PHASES: usize = PHASE_TABLE.len();
pub const BASES: usize = PHASE_TABLE[PHASES - 1].1 + 1;

/// What stands for 1 in a sum, in a product, and in a unit of the later layers.
pub const SUM_ONE: i16 = 255;
pub const PRODUCT_ONE: i32 = 127;
pub const UNIT_ONE: i32 = PRODUCT_ONE * 16;
/// The first layer's weights are in 64ths, and the later ones' in 1024ths.
pub const FIRST_WEIGHT_BITS: i32 = 6;
pub const LATER_WEIGHT_BITS: i32 = 10;
const FIRST_SHIFT: i32 = FIRST_WEIGHT_BITS - 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Sums(pub [i16; SUMS]);

/// The layer that makes the sums. Neighbouring phases share one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Base {
    pub features: [Sums; FEATURES],
    pub biases: Sums,
}

/// The later layers for one phase of the game. Weights are grouped as vector instructions read them:
/// by a run of inputs, then by unit, then by input.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    pub first_weights: [[[i8; 4]; FIRST_UNITS]; PRODUCTS / 4],
    pub first_biases: [i32; FIRST_UNITS],
    pub second_weights: [[[i16; 2]; SECOND_UNITS]; FIRST_UNITS / 2],
    pub second_biases: [i32; SECOND_UNITS],
    pub output_weights: [i32; SECOND_UNITS],
    pub output_bias: i32,
    pub padding: [i32; 15],
}

/// The weights. The file `weights.bin` is this structure, little-endian.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Network {
    pub bases: [Base; BASES],
    pub heads: [Head; PHASES],
}

const _: () = assert!(
    cfg!(target_endian = "little"),
    "the weights are little-endian"
);

impl Network {
    pub fn embedded() -> &'static Self {
        #[repr(C, align(64))]
        struct Aligned([u8; size_of::<Network>()]);
        static BYTES: Aligned = Aligned(*include_bytes!("weights.bin"));
        bytemuck::cast_ref(&BYTES.0)
    }
}

/// The four sets of pieces that are the inputs, as the mover sees them.
#[inline(always)]
pub fn inputs(board: &Board) -> u128 {
    let board = board.as_first_side();
    let split = |pieces: Bitboard| {
        u128::from((pieces & !board.kings()).0) | u128::from((pieces & board.kings()).0) << 32
    };
    split(board.own()) | split(board.enemy()) << 64
}

/// Visits the number of each input that is set.
#[inline(always)]
pub fn for_each_feature(mut inputs: u128, mut visit: impl FnMut(usize)) {
    while inputs != 0 {
        visit(inputs.trailing_zeros() as usize % FEATURES);
        inputs &= inputs - 1;
    }
}

/// Which weights judge a board.
#[derive(Clone, Copy)]
pub struct Phase {
    pub base: usize,
    pub head: usize,
}

#[inline(always)]
pub fn phase(board: &Board) -> Phase {
    const BY_PIECES: [Phase; 33] = {
        let mut phases = [Phase { base: 0, head: 0 }; 33];
        let (mut pieces, mut head) = (0, 0);
        while pieces < phases.len() {
            head += (pieces > PHASE_TABLE[head].0 as usize) as usize;
            let base = PHASE_TABLE[head].1;
            phases[pieces] = Phase { base, head };
            pieces += 1;
        }
        phases
    };
    BY_PIECES[board.occupied().len() as usize]
}

/// The count of material that the network corrects. It keeps boards unlike any in training sane.
#[inline(always)]
pub fn material(board: &Board) -> Score {
    let worth =
        |pieces: Bitboard| (128 * pieces.len() + 32 * (pieces & board.kings()).len()) as i32;
    Score(worth(board.own()) - worth(board.enemy()))
}

/// Evaluates boards. It keeps the sums of the last board for each base and side to move, and
/// changes only what differs, which in a search is a few pieces.
pub struct Evaluator {
    network: &'static Network,
    features: (Option<Avx512>, Option<Avx2>),
    inputs: [[u128; 2]; BASES],
    sums: [[Sums; 2]; BASES],
}

impl Evaluator {
    pub fn new(network: &'static Network) -> Self {
        Self {
            features: (Avx512::detect(), Avx2::detect()),
            inputs: [[0; 2]; BASES],
            sums: network.bases.each_ref().map(|base| [base.biases; 2]),
            network,
        }
    }

    /// An estimate for a board on which the mover cannot jump.
    #[inline(always)]
    pub fn evaluate(&mut self, board: &Board) -> Score {
        let (side, Phase { base, head }) = (board.turn().index(), phase(board));
        let now = inputs(board);
        let before = std::mem::replace(&mut self.inputs[base][side], now);
        let change = Change {
            added: now & !before,
            removed: before & !now,
        };
        let sums = &mut self.sums[base][side];
        let (base, head) = (&self.network.bases[base], &self.network.heads[head]);
        let output = match self.features {
            #[cfg(target_arch = "x86_64")]
            (Some(features), _) => avx512::output(features, base, head, sums, change),
            #[cfg(target_arch = "x86_64")]
            (_, Some(features)) => avx2::output(features, base, head, sums, change),
            _ => portable::output(base, head, sums, change),
        };
        let correction = output / ((UNIT_ONE << LATER_WEIGHT_BITS) / Score::MAN.0);
        (material(board) + correction).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }
}

#[derive(Clone, Copy)]
struct Change {
    added: u128,
    removed: u128,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn vector_code_with_old_sums_agrees_with_plain_code_from_scratch() {
        let mut rng = fastrand::Rng::with_seed(1);
        let with = |features| Evaluator {
            features,
            ..Evaluator::new(Network::embedded())
        };
        let mut running = [(Avx512::detect(), None), (None, Avx2::detect())].map(with);
        for _ in 0..30 {
            let mut board = Board::start(Rules::Standard);
            while let Some(next) = rng.choice(board.moves()) {
                board = board.after(next);
                let plain = with((None, None)).evaluate(&board.turned());
                assert_eq!(
                    running.each_mut().map(|running| running.evaluate(&board)),
                    [plain; 2]
                );
            }
        }
    }
}
