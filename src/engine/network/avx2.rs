//! The network's arithmetic in AVX2. It gives exactly the results of `portable`.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi16, _mm256_add_epi32, _mm256_madd_epi16, _mm256_maddubs_epi16,
    _mm256_max_epi16, _mm256_max_epi32, _mm256_min_epi16, _mm256_min_epi32, _mm256_mulhrs_epi16,
    _mm256_mullo_epi32, _mm256_packs_epi32, _mm256_packus_epi16, _mm256_permute4x64_epi64,
    _mm256_set1_epi16, _mm256_set1_epi32, _mm256_setzero_si256, _mm256_slli_epi16,
    _mm256_srai_epi32, _mm256_sub_epi16,
};
use std::hint::black_box;

use bytemuck::{cast, cast_mut, cast_ref};

use super::inputs::{Evaluable, for_each_feature};
use super::{
    FIRST_SHIFT, FIRST_UNITS, Head, InputDelta, LATER_WEIGHT_BITS, PRODUCTS, SECOND_UNITS, SUM_ONE,
    SUMS, Sums, UNIT_ONE,
};

/// Packing interleaves the halves of two vectors; this puts the numbers back in order.
const IN_ORDER: i32 = 0b1101_1000;

type SumVectors = [__m256i; SUMS / 16];

#[target_feature(enable = "avx2,bmi1,bmi2")]
pub fn output<B: Evaluable>(
    base: &[Sums],
    head: &Head,
    stored: &mut Sums,
    change: &InputDelta,
) -> i32 {
    let stored: &mut SumVectors = cast_mut(stored);
    let mut sums = *stored;
    for_each_feature::<B>(change.added, |feature| {
        let weights: &SumVectors = cast_ref(&base[feature]);
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum = _mm256_add_epi16(*sum, weight);
        }
    });
    for_each_feature::<B>(change.removed, |feature| {
        let weights: &SumVectors = cast_ref(&base[feature]);
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum = _mm256_sub_epi16(*sum, weight);
        }
    });
    *stored = sums;
    second_layer(head, &first_layer(head, &products(&sums)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn products(sums: &SumVectors) -> [__m256i; PRODUCTS / 32] {
    let one = _mm256_set1_epi16(SUM_ONE);
    let product = |index: usize| {
        let left = _mm256_min_epi16(_mm256_max_epi16(sums[index], _mm256_setzero_si256()), one);
        // A negative right factor needs no clipping: packing turns the product into zero.
        let right = _mm256_min_epi16(sums[PRODUCTS / 16 + index], one);
        _mm256_mulhrs_epi16(_mm256_slli_epi16::<6>(left), right)
    };
    let mut packed = [_mm256_setzero_si256(); PRODUCTS / 32];
    for (index, bytes) in packed.iter_mut().enumerate() {
        *bytes = _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packus_epi16(
            product(2 * index),
            product(2 * index + 1),
        ));
    }
    packed
}

#[inline]
#[target_feature(enable = "avx2")]
fn first_layer(head: &Head, products: &[__m256i; PRODUCTS / 32]) -> [__m256i; FIRST_UNITS / 16] {
    // Broadcasts are cheaper from memory than the shuffles that the optimiser would choose.
    let runs: &[i32; PRODUCTS / 4] = cast_ref(black_box(products));
    let mut units: [__m256i; FIRST_UNITS / 8] = cast(head.first_biases);
    for (&run, weights) in runs.iter().zip(&head.first_weights) {
        let run = _mm256_set1_epi32(run);
        for (unit, weights) in units
            .iter_mut()
            .zip(cast::<_, [__m256i; FIRST_UNITS / 8]>(*weights))
        {
            let pairs = _mm256_maddubs_epi16(run, weights);
            *unit = _mm256_add_epi32(*unit, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    let unit = |index: usize| clip(_mm256_srai_epi32::<FIRST_SHIFT>(units[index]));
    let mut packed = [_mm256_setzero_si256(); FIRST_UNITS / 16];
    for (index, words) in packed.iter_mut().enumerate() {
        *words = _mm256_permute4x64_epi64::<IN_ORDER>(_mm256_packs_epi32(
            unit(2 * index),
            unit(2 * index + 1),
        ));
    }
    packed
}

#[inline]
#[target_feature(enable = "avx2")]
fn second_layer(head: &Head, inputs: &[__m256i; FIRST_UNITS / 16]) -> i32 {
    type Units = [__m256i; SECOND_UNITS / 8];
    let runs: &[i32; FIRST_UNITS / 2] = cast_ref(black_box(inputs));
    let mut units: Units = cast(head.second_biases);
    for (&run, weights) in runs.iter().zip(&head.second_weights) {
        let run = _mm256_set1_epi32(run);
        for (unit, weights) in units.iter_mut().zip(cast::<_, Units>(*weights)) {
            *unit = _mm256_add_epi32(*unit, _mm256_madd_epi16(run, weights));
        }
    }
    let mut total = _mm256_setzero_si256();
    for (unit, weights) in units.into_iter().zip(cast::<_, Units>(head.output_weights)) {
        let unit = clip(_mm256_srai_epi32::<LATER_WEIGHT_BITS>(unit));
        total = _mm256_add_epi32(total, _mm256_mullo_epi32(unit, weights));
    }
    head.output_bias + cast::<_, [i32; 8]>(total).iter().sum::<i32>()
}

#[inline]
#[target_feature(enable = "avx2")]
fn clip(units: __m256i) -> __m256i {
    _mm256_min_epi32(
        _mm256_max_epi32(units, _mm256_setzero_si256()),
        _mm256_set1_epi32(UNIT_ONE),
    )
}
