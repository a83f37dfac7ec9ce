//! Counting the groups of a whole block of guesses, by comparing every pair of answers.
//!
//! `colors` has, for each answer in turn, `width` rows: the bytes of its pattern under each guess.
//! An answer is a *repeat* if an earlier one has the same pattern.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::node::Total;
use crate::kernel::{LANES, Lanes};

/// Counts must fit a byte. Around here, too, it gets quicker to take one guess at a time.
pub(super) const MAX_PAIRWISE: u32 = 250;

/// Calls `$function::<_, WIDTH>` with the processor's best instructions.
macro_rules! for_width {
    ($level:expr, $width:expr, $function:ident($colors:expr, $($argument:expr),*)) => {
        dispatch!($level, simd => match $width {
            1 => $function::<_, 1>(simd, $colors.as_chunks().0, $($argument),*),
            2 => $function::<_, 2>(simd, $colors.as_chunks().0, $($argument),*),
            3 => $function::<_, 3>(simd, $colors.as_chunks().0, $($argument),*),
            _ => $function::<_, 4>(simd, $colors.as_chunks().0, $($argument),*),
        })
    };
}

/// Writes the repeats of each guess, and returns a bit for each `wanted` one that has no more than
/// `limit`. It stops once there is none, which usually shows long before the last answer.
pub(super) fn repeats(
    level: Level,
    colors: &[Lanes],
    width: usize,
    wanted: u64,
    limit: u8,
    repeats: &mut Lanes,
) -> u64 {
    for_width!(level, width, count(colors, wanted, limit, repeats))
}

/// As [`repeats`], but it also writes what they weigh, and `limit` is a weight.
pub(super) fn weighted_repeats(
    level: Level,
    colors: &[Lanes],
    weights: &[Total],
    wanted: u64,
    limit: Total,
    repeats: &mut (Lanes, [Total; LANES]),
) -> u64 {
    let width = colors.len() / weights.len();
    for_width!(level, width, weigh(colors, weights, wanted, limit, repeats))
}

#[inline(always)]
fn count<S: Simd, const WIDTH: usize>(
    simd: S,
    answers: &[[Lanes; WIDTH]],
    wanted: u64,
    limit: u8,
    repeats: &mut Lanes,
) -> u64 {
    let mut within = mask8x64::from_bitmask(simd, wanted);
    let mut counts = u8x64::splat(simd, 0);
    // Two answers at a time share their loads. An odd one out goes first, where it repeats nothing.
    let mut index = answers.len() % 2;
    while let Some([one, other]) = answers[index..].first_chunk() {
        let mut repeated = [mask8x64::splat(simd, false), equal(simd, one, other)];
        for earlier in &answers[..index] {
            repeated[0] |= equal(simd, earlier, one);
            repeated[1] |= equal(simd, earlier, other);
        }
        // A true lane is -1.
        counts -= (repeated[0].to_vector() + repeated[1].to_vector()).cast_unsigned();
        within &= counts.simd_le(limit);
        if !within.any_true() {
            return 0;
        }
        index += 2;
    }
    repeats.0 = counts.to_array();
    within.to_bitmask()
}

#[inline(always)]
fn weigh<S: Simd, const WIDTH: usize>(
    simd: S,
    answers: &[[Lanes; WIDTH]],
    weights: &[Total],
    wanted: u64,
    limit: Total,
    (repeats, sums): &mut (Lanes, [Total; LANES]),
) -> u64 {
    // Counted down from the limit, a guess is out once its sign bit is set.
    let mut spare: [i64; LANES] =
        std::array::from_fn(|lane| if wanted >> lane & 1 == 1 { limit as i64 } else { -1 });
    let mut counts = u8x64::splat(simd, 0);
    for index in 1..answers.len() {
        let mut repeated = mask8x64::splat(simd, false);
        for earlier in &answers[..index] {
            repeated |= equal(simd, earlier, &answers[index]);
        }
        counts -= repeated.to_vector().cast_unsigned();
        let (repeated, mut all) = (repeated.to_vector().to_array(), -1);
        for lane in 0..LANES {
            spare[lane] -= i64::from(repeated[lane]) & weights[index] as i64;
            all &= spare[lane];
        }
        if all < 0 {
            return 0;
        }
    }
    repeats.0 = counts.to_array();
    *sums = spare.map(|spare| (limit as i64 - spare) as Total);
    (0..LANES).fold(0, |within, lane| within | u64::from(spare[lane] >= 0) << lane)
}

#[inline(always)]
fn equal<S: Simd, const WIDTH: usize>(
    simd: S,
    one: &[Lanes; WIDTH],
    other: &[Lanes; WIDTH],
) -> mask8x64<S> {
    let mut equal = mask8x64::splat(simd, true);
    let mut byte = 0;
    while byte < WIDTH {
        let one = u8x64::load_array_ref(simd, &one[byte].0);
        equal &= one.simd_eq(u8x64::load_array_ref(simd, &other[byte].0));
        byte += 1;
    }
    equal
}
