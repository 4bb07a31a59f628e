//! The network's arithmetic in AVX-512. It gives exactly the results of `portable`.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi16, _mm512_add_epi32, _mm512_dpbusd_epi32, _mm512_dpwssd_epi32,
    _mm512_max_epi16, _mm512_max_epi32, _mm512_min_epi16, _mm512_min_epi32, _mm512_mulhrs_epi16,
    _mm512_mullo_epi32, _mm512_packs_epi32, _mm512_packus_epi16, _mm512_permutexvar_epi64,
    _mm512_reduce_add_epi32, _mm512_set1_epi16, _mm512_set1_epi32, _mm512_setzero_si512,
    _mm512_slli_epi16, _mm512_srai_epi32, _mm512_sub_epi16,
};
use std::hint::black_box;

use bytemuck::{cast, cast_mut, cast_ref};

use super::inputs::{Evaluable, for_each_feature};
use super::{
    FIRST_SHIFT, FIRST_UNITS, Head, InputDelta, LATER_WEIGHT_BITS, PRODUCTS, SUM_ONE, SUMS, Sums,
    UNIT_ONE,
};

/// Packing interleaves the quarters of two vectors; this puts the numbers back in order.
const IN_ORDER: [i64; 8] = [0, 2, 4, 6, 1, 3, 5, 7];
/// A layer's terms go to so many sums in turn, since each addition waits for the one before.
const STRANDS: usize = 4;

type WideSumVectors = [__m512i; SUMS / 32];
/// The units of either later layer.
type Units = [__m512i; 2];

#[target_feature(enable = "avx512f,avx512bw,avx512vnni,bmi1,bmi2")]
pub fn output<B: Evaluable>(
    base: &[Sums],
    head: &Head,
    stored: &mut Sums,
    change: &InputDelta,
) -> i32 {
    let stored: &mut WideSumVectors = cast_mut(stored);
    let mut sums = *stored;
    for_each_feature::<B>(change.added, |feature| {
        let weights: &WideSumVectors = cast_ref(&base[feature]);
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum = _mm512_add_epi16(*sum, weight);
        }
    });
    for_each_feature::<B>(change.removed, |feature| {
        let weights: &WideSumVectors = cast_ref(&base[feature]);
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum = _mm512_sub_epi16(*sum, weight);
        }
    });
    *stored = sums;

    let products = products(&sums);
    // Broadcasts are cheaper from memory than the shuffles that the optimiser would choose.
    let runs: &[i32; PRODUCTS / 4] = cast_ref(black_box(&products));
    let [left, right] = layer(
        runs,
        &head.first_weights,
        head.first_biases,
        |sum, run, weights| _mm512_dpbusd_epi32(sum, run, weights),
    )
    .map(|units| clip(_mm512_srai_epi32::<{ FIRST_SHIFT as u32 }>(units)));
    let first = _mm512_permutexvar_epi64(cast(IN_ORDER), _mm512_packs_epi32(left, right));
    let runs: &[i32; FIRST_UNITS / 2] = cast_ref(black_box(&first));
    let second = layer(
        runs,
        &head.second_weights,
        head.second_biases,
        |sum, run, weights| _mm512_dpwssd_epi32(sum, run, weights),
    );
    let weights: Units = cast(head.output_weights);
    let term = |half: usize| {
        let units = clip(_mm512_srai_epi32::<{ LATER_WEIGHT_BITS as u32 }>(
            second[half],
        ));
        _mm512_mullo_epi32(units, weights[half])
    };
    head.output_bias + _mm512_reduce_add_epi32(_mm512_add_epi32(term(0), term(1)))
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn products(sums: &WideSumVectors) -> [__m512i; PRODUCTS / 64] {
    let one = _mm512_set1_epi16(SUM_ONE);
    let product = |index: usize| {
        let left = _mm512_min_epi16(_mm512_max_epi16(sums[index], _mm512_setzero_si512()), one);
        // A negative right factor needs no clipping: packing turns the product into zero.
        let right = _mm512_min_epi16(sums[PRODUCTS / 32 + index], one);
        _mm512_mulhrs_epi16(_mm512_slli_epi16::<6>(left), right)
    };
    let mut packed = [_mm512_setzero_si512(); PRODUCTS / 64];
    for (index, bytes) in packed.iter_mut().enumerate() {
        let mixed = _mm512_packus_epi16(product(2 * index), product(2 * index + 1));
        *bytes = _mm512_permutexvar_epi64(cast(IN_ORDER), mixed);
    }
    packed
}

/// The biases, and each run of inputs times its weights, as `multiply_add` has them.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
fn layer<Weights: bytemuck::Pod, const RUNS: usize>(
    runs: &[i32; RUNS],
    weights: &[Weights; RUNS],
    biases: [i32; 32],
    multiply_add: impl Fn(__m512i, __m512i, __m512i) -> __m512i,
) -> Units {
    let mut strands = [[_mm512_setzero_si512(); 2]; STRANDS];
    strands[0] = cast(biases);
    let groups = runs.as_chunks::<STRANDS>().0.iter();
    for (runs, weights) in groups.zip(weights.as_chunks::<STRANDS>().0) {
        for ((strand, &run), &weights) in strands.iter_mut().zip(runs).zip(weights) {
            for (sum, weights) in strand.iter_mut().zip(cast::<_, Units>(weights)) {
                *sum = multiply_add(*sum, _mm512_set1_epi32(run), weights);
            }
        }
    }
    let mut units = strands[0];
    for strand in &strands[1..] {
        units = [
            _mm512_add_epi32(units[0], strand[0]),
            _mm512_add_epi32(units[1], strand[1]),
        ];
    }
    units
}

#[inline]
#[target_feature(enable = "avx512f")]
fn clip(units: __m512i) -> __m512i {
    _mm512_min_epi32(
        _mm512_max_epi32(units, _mm512_setzero_si512()),
        _mm512_set1_epi32(UNIT_ONE),
    )
}
