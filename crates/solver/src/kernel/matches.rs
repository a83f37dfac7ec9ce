//! Finds which codes are equal.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::{LANES, Lanes, load, splat};

/// A bit for each of `codes` that is `wanted`.
#[inline(always)]
pub(crate) fn mark_equal<S: Simd>(simd: S, codes: &[u8; LANES], wanted: u8) -> u64 {
    u8x64::load_array_ref(simd, codes).simd_eq(u8x64::splat(simd, wanted)).to_bitmask()
}

/// Adds one to the count of each guess that has the same code in both rows.
///
/// The rows have `bytes_in_code` entries for each entry of `counts`.
pub(crate) fn count_equal(
    first: &[Lanes],
    second: &[Lanes],
    bytes_in_code: usize,
    counts: &mut [Lanes],
) {
    let codes = first.chunks_exact(bytes_in_code).zip(second.chunks_exact(bytes_in_code));
    dispatch!(Level::new(), simd => for ((first, second), count) in codes.zip(counts) {
        let equals = load(simd, count) - is_equal(simd, first, second).to_vector();
        count.0 = equals.cast_unsigned().to_array();
    });
}

#[inline(always)]
fn is_equal<S: Simd>(simd: S, first: &[Lanes], second: &[Lanes]) -> mask8x64<S> {
    let mut is_equal = load(simd, &first[0]).simd_eq(load(simd, &second[0]));
    for byte in 1..first.len() {
        is_equal &= load(simd, &first[byte]).simd_eq(load(simd, &second[byte]));
    }
    is_equal
}

/// For each answer, counts the earlier answers that each of a block's guesses colours alike.
///
/// `codes` has `bytes_in_code` rows for each answer, and `counts` a row for each of at most 256.
/// Comparing every pair for 64 guesses at once beats a histogram for each guess on small sets.
pub(crate) fn count_earlier_equals(codes: &[Lanes], bytes_in_code: usize, counts: &mut [Lanes]) {
    dispatch!(Level::new(), simd => if bytes_in_code == 1 {
        count_in(simd, codes, 1, counts);
    } else {
        count_in(simd, codes, bytes_in_code, counts);
    });
}

#[inline(always)]
fn count_in<S: Simd>(simd: S, codes: &[Lanes], bytes_in_code: usize, counts: &mut [Lanes]) {
    for (answer, (own, count)) in codes.chunks_exact(bytes_in_code).zip(counts).enumerate() {
        let mut equals = splat(simd, 0);
        for earlier in codes[..answer * bytes_in_code].chunks_exact(bytes_in_code) {
            equals -= is_equal(simd, own, earlier).to_vector();
        }
        count.0 = equals.cast_unsigned().to_array();
    }
}
