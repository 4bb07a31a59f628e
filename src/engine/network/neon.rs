//! The network's arithmetic in NEON, which every 64-bit ARM CPU has. It gives exactly the results of `portable`.

use std::arch::aarch64::{
    int8x16_t, int16x8_t, int32x4_t, vaddq_s16, vaddq_s32, vaddvq_s32, vcombine_s16, vcombine_u8,
    vdupq_n_s32, vget_low_s8, vget_low_s16, vmaxq_s32, vminq_s32, vmlal_high_s8, vmlal_high_s16,
    vmlal_s8, vmlal_s16, vmlaq_s32, vmovn_s32, vmovn_u16, vmull_high_s8, vmull_s8, vmull_u8,
    vpadalq_s16, vpaddq_s32, vqmovun_s16, vrshrq_n_u16, vshrq_n_s32, vsubq_s16,
};
use std::array::from_fn;

use bytemuck::{cast, cast_mut, cast_ref};

use super::inputs::{Evaluable, for_each_feature};
use super::{
    FIRST_SHIFT, FIRST_UNITS, Head, InputDelta, LATER_WEIGHT_BITS, PRODUCTS, SECOND_UNITS, SUM_ONE,
    SUMS, Sums, UNIT_ONE,
};

type SumVectors = [int16x8_t; SUMS / 8];

#[target_feature(enable = "neon")]
pub fn output<B: Evaluable>(
    base: &[Sums],
    head: &Head,
    sums: &mut Sums,
    change: &InputDelta,
) -> i32 {
    let sums: &mut SumVectors = cast_mut(sums);
    // Half of the sums fit the registers.
    let halves = sums.as_chunks_mut::<{ SUMS / 16 }>().0;
    for (half, stored) in halves.iter_mut().enumerate() {
        let row =
            |feature: usize| &cast_ref::<_, [[int16x8_t; SUMS / 16]; 2]>(&base[feature])[half];
        let mut sums = *stored;
        for_each_feature::<B>(change.added, |feature| {
            for (sum, &weight) in sums.iter_mut().zip(row(feature)) {
                *sum = vaddq_s16(*sum, weight);
            }
        });
        for_each_feature::<B>(change.removed, |feature| {
            for (sum, &weight) in sums.iter_mut().zip(row(feature)) {
                *sum = vsubq_s16(*sum, weight);
            }
        });
        *stored = sums;
    }
    second_layer(head, &first_layer(head, &products(sums)))
}

/// In runs of four bytes.
#[inline]
#[target_feature(enable = "neon")]
fn products(sums: &SumVectors) -> [i32; PRODUCTS / 4] {
    // So narrowing to a byte does the clipping.
    const { assert!(SUM_ONE == 255) };
    let product = |index: usize| {
        let left = vqmovun_s16(sums[index]);
        let right = vqmovun_s16(sums[PRODUCTS / 8 + index]);
        vmovn_u16(vrshrq_n_u16::<9>(vmull_u8(left, right)))
    };
    cast(from_fn::<_, { PRODUCTS / 16 }, _>(|index| {
        vcombine_u8(product(2 * index), product(2 * index + 1))
    }))
}

/// In runs of two units.
#[inline]
#[target_feature(enable = "neon")]
fn first_layer(head: &Head, runs: &[i32; PRODUCTS / 4]) -> [i32; FIRST_UNITS / 2] {
    type Weights = [[int8x16_t; FIRST_UNITS / 4]; 2];
    let weights: &[Weights; PRODUCTS / 8] = cast_ref(&head.first_weights);
    let mut halves = [[vdupq_n_s32(0); 2]; FIRST_UNITS / 4];
    // Two products of bytes still fit 16 bits, so two runs share one widening.
    for (runs, weights) in runs.as_chunks::<2>().0.iter().zip(weights) {
        let first: int8x16_t = cast(vdupq_n_s32(runs[0]));
        let second: int8x16_t = cast(vdupq_n_s32(runs[1]));
        for (index, [low, high]) in halves.iter_mut().enumerate() {
            let terms = vmull_s8(vget_low_s8(first), vget_low_s8(weights[0][index]));
            let terms = vmlal_s8(terms, vget_low_s8(second), vget_low_s8(weights[1][index]));
            *low = vpadalq_s16(*low, terms);
            let terms = vmull_high_s8(first, weights[0][index]);
            *high = vpadalq_s16(*high, vmlal_high_s8(terms, second, weights[1][index]));
        }
    }
    let biases: [int32x4_t; FIRST_UNITS / 4] = cast(head.first_biases);
    let units = |index: usize| {
        let total = vaddq_s32(biases[index], joined(halves[index]));
        vmovn_s32(clip(vshrq_n_s32::<FIRST_SHIFT>(total)))
    };
    cast(from_fn::<_, { FIRST_UNITS / 8 }, _>(|index| {
        vcombine_s16(units(2 * index), units(2 * index + 1))
    }))
}

#[inline]
#[target_feature(enable = "neon")]
fn second_layer(head: &Head, runs: &[i32; FIRST_UNITS / 2]) -> i32 {
    type Units = [int32x4_t; SECOND_UNITS / 4];
    let weights: &[[int16x8_t; SECOND_UNITS / 4]; FIRST_UNITS / 2] = cast_ref(&head.second_weights);
    let mut halves = [[vdupq_n_s32(0); 2]; SECOND_UNITS / 4];
    for (&run, weights) in runs.iter().zip(weights) {
        let run: int16x8_t = cast(vdupq_n_s32(run));
        for ([low, high], &weights) in halves.iter_mut().zip(weights) {
            *low = vmlal_s16(*low, vget_low_s16(run), vget_low_s16(weights));
            *high = vmlal_high_s16(*high, run, weights);
        }
    }
    let biases: Units = cast(head.second_biases);
    let output_weights: Units = cast(head.output_weights);
    let mut total = vdupq_n_s32(0);
    for (index, halves) in halves.into_iter().enumerate() {
        let units = vaddq_s32(biases[index], joined(halves));
        let units = clip(vshrq_n_s32::<LATER_WEIGHT_BITS>(units));
        total = vmlaq_s32(total, units, output_weights[index]);
    }
    head.output_bias + vaddvq_s32(total)
}

/// Four units, from two partial sums of each.
#[inline]
#[target_feature(enable = "neon")]
fn joined([low, high]: [int32x4_t; 2]) -> int32x4_t {
    vpaddq_s32(low, high)
}

#[inline]
#[target_feature(enable = "neon")]
fn clip(units: int32x4_t) -> int32x4_t {
    vminq_s32(vmaxq_s32(units, vdupq_n_s32(0)), vdupq_n_s32(UNIT_ONE))
}
