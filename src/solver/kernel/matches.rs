//! Finds which codes are equal.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::columns::{load, splat};
use super::{LANES, Lanes};

/// Sets a bit of `marks` for each of `codes` that is `wanted`. There are 64 codes for each mark.
#[inline(always)]
pub(crate) fn mark_equal<S: Simd>(simd: S, codes: &[u8], wanted: u8, marks: &mut [u64]) {
    let wanted = u8x64::splat(simd, wanted);
    for (mark, codes) in marks.iter_mut().zip(codes.as_chunks::<LANES>().0) {
        *mark = u8x64::load_array_ref(simd, codes).simd_eq(wanted).to_bitmask();
    }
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
        let first_byte = load(simd, &own[0]);
        let mut equals = splat(simd, 0);
        for earlier in codes[..answer * bytes_in_code].chunks_exact(bytes_in_code) {
            let mut is_equal = first_byte.simd_eq(load(simd, &earlier[0]));
            for byte in 1..bytes_in_code {
                is_equal &= load(simd, &own[byte]).simd_eq(load(simd, &earlier[byte]));
            }
            equals -= is_equal.to_vector();
        }
        count.0 = equals.cast_unsigned().to_array();
    }
}
