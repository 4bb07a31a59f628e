//! The evaluation: a small network in whole numbers, so that every CPU gives the same scores.
//!
//! The pieces, as the mover sees them, sum into [`SUMS`] numbers. These are clipped and multiplied
//! in pairs, which lets one unit mean "this pattern and that one". Two small layers follow, and
//! their output corrects a plain count of material. What is on the board chooses every weight, so
//! the network knows far more than one board costs to evaluate.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod family;
mod inputs;
mod instruction_set;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod phase;
mod portable;

use bytemuck::{Pod, Zeroable};

use super::Score;
use crate::game::Side;
pub use family::Family;
pub use inputs::Evaluable;
use inputs::Inputs;
#[cfg(any(test, feature = "train"))]
pub use inputs::for_each_feature;
use instruction_set::InstructionSet;
pub use phase::Phase;
use phase::Phases;

pub const SUMS: usize = 256;
pub const PRODUCTS: usize = SUMS / 2;
pub const FIRST_UNITS: usize = 32;
pub const SECOND_UNITS: usize = 32;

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

/// A family's weights. Its file has the bases, then the heads, little-endian.
#[derive(Clone, Copy)]
pub struct Network {
    pub family: Family,
    /// For each base, what each input adds to the sums, and then the sums of an empty board.
    rows: &'static [Sums],
    heads: &'static [Head],
}

const _: () = assert!(
    cfg!(target_endian = "little"),
    "the weights are little-endian"
);

impl Network {
    pub fn embedded(family: Family) -> Self {
        Self::of_bytes(family, family.weights())
    }

    /// The bytes must be aligned as [`Sums`] are, and of the family's shape.
    pub fn of_bytes(family: Family, bytes: &'static [u8]) -> Self {
        let (rows, heads) =
            bytes.split_at(family.base_count() * (family.features() + 1) * size_of::<Sums>());
        Self {
            family,
            rows: bytemuck::cast_slice(rows),
            heads: bytemuck::cast_slice(heads),
        }
    }
}

/// Evaluates boards. It keeps the sums of the last board for each base and side to move, and
/// changes only what differs, which in a search is a few pieces.
pub struct Evaluator {
    pub network: Network,
    instruction_set: InstructionSet,
    phases: Phases,
    last: Vec<[(Inputs, Sums); 2]>,
}

impl Evaluator {
    pub fn new(network: Network) -> Self {
        let features = network.family.features();
        let bases = network.rows.chunks(features + 1);
        Self {
            instruction_set: InstructionSet::fastest(),
            phases: Phases::new(|piece_counts| network.family.phase(piece_counts)),
            last: bases
                .map(|base| [(Inputs::default(), base[features]); 2])
                .collect(),
            network,
        }
    }

    /// An estimate for a board of the network's family, on which the mover cannot jump.
    #[inline(always)]
    pub fn evaluate<B: Evaluable>(&mut self, board: &B, turn: Side) -> Score {
        let Phase { base, head } = self.phases.of(board.piece_counts());
        let now = board.inputs();
        let (inputs, sums) = &mut self.last[base][turn.index()];
        let before = std::mem::replace(inputs, now);
        let change = InputDelta {
            added: [now[0] & !before[0], now[1] & !before[1]],
            removed: [before[0] & !now[0], before[1] & !now[1]],
        };
        let base = &self.network.rows[base * (B::FEATURES + 1)..][..B::FEATURES];
        let head = &self.network.heads[head];
        let output = self.instruction_set.output::<B>(base, head, sums, &change);
        let correction = output / ((UNIT_ONE << LATER_WEIGHT_BITS) / Score::MAN.0);
        (board.material() + correction).clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
    }
}

struct InputDelta {
    added: Inputs,
    removed: Inputs,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Searchable;
    use crate::game::Rules;
    use crate::{checkers, draughts};

    fn assert_agreement<B: Searchable>(rules: Rules) {
        let mut rng = fastrand::Rng::with_seed(1);
        let network = Network::embedded(Family::of(rules));
        assert_eq!(network.heads.len(), network.family.head_count());
        let with = |instruction_set| Evaluator {
            instruction_set,
            ..Evaluator::new(network)
        };
        let mut running: Vec<_> = InstructionSet::available().map(with).collect();
        for _ in 0..30 {
            let mut board = B::start(rules);
            while let Some(next) = rng.choice(board.moves()) {
                board = board.after(next);
                let plain =
                    with(InstructionSet::Portable).evaluate(&board.as_first_side(), Side::First);
                for evaluator in &mut running {
                    assert_eq!(evaluator.evaluate(&board, board.turn()), plain);
                }
            }
        }
    }

    #[test]
    fn vector_code_with_old_sums_agrees_with_plain_code_from_scratch() {
        assert_agreement::<checkers::CheckersBoard>(Rules::Standard);
        Rules::described().for_each(assert_agreement::<draughts::DraughtsBoard>);
    }
}
