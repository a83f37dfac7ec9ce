//! Vector code, on the best instructions that the processor has: AVX-512, AVX2, SSE or NEON.
//!
//! Every level gives the same bytes, so results never depend on the machine.

mod columns;
#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, mask8x64, u8x64};

pub use columns::Columns;

/// How many words the kernels take at a time.
pub(crate) const LANES: usize = 64;

/// A byte for each of `LANES` words.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0; LANES]);
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Lanes) -> i8x64<S> {
    u8x64::load_array_ref(simd, &row.0).cast_signed()
}

#[inline(always)]
fn splat<S: Simd>(simd: S, byte: u8) -> i8x64<S> {
    i8x64::splat(simd, byte.cast_signed())
}

/// The tiles whose colours fill one byte, as 3⁵ is 243.
pub(crate) const TILES_PER_BYTE: usize = 5;

/// A row of colours as its base-3 code: `u8` holds 5 tiles, and `u32` all.
/// A type too narrow for the word holds the code's low bits, which serve as a hash.
pub trait Pattern: Copy + Eq + Default + Into<u32> {
    /// As much of a whole code as it holds.
    fn of(code: u32) -> Self;

    /// This code followed by that of five more tiles.
    #[inline(always)]
    fn then(self, part: u8) -> Self {
        Self::of(self.into().wrapping_mul(243).wrapping_add(part.into()))
    }
}

impl Pattern for u8 {
    #[inline(always)]
    fn of(code: u32) -> u8 {
        code as u8
    }
}

impl Pattern for u32 {
    #[inline(always)]
    fn of(code: u32) -> u32 {
        code
    }
}

/// Adds one byte of each word's code to block `block` of `codes`, which may be cut short.
#[inline(always)]
fn absorb<P: Pattern>(codes: &mut [P], block: usize, part: usize, bytes: [u8; LANES]) {
    #[inline(always)]
    fn merge<P: Pattern>(codes: &mut [P], part: usize, bytes: [u8; LANES]) {
        let pairs = codes.iter_mut().zip(&bytes);
        if part == 0 {
            pairs.for_each(|(code, &byte)| *code = P::of(byte.into()));
        } else {
            pairs.for_each(|(code, &byte)| *code = code.then(byte));
        }
    }

    // The two arms differ in that the compiler knows the first one's length.
    let rest = &mut codes[block * LANES..];
    match rest.first_chunk_mut::<LANES>() {
        Some(whole) => merge(whole, part, bytes),
        None => merge(rest, part, bytes),
    }
}

/// A bit for each of `codes` that is `wanted`.
#[inline(always)]
pub(crate) fn mark_equal<S: Simd>(simd: S, codes: &[u8; LANES], wanted: u8) -> u64 {
    u8x64::load_array_ref(simd, codes).simd_eq(u8x64::splat(simd, wanted)).to_bitmask()
}

/// Adds one to the count of each guess that has the same code in both rows.
///
/// The rows have `bytes` entries for each entry of `counts`.
pub(crate) fn count_equal(first: &[Lanes], second: &[Lanes], bytes: usize, counts: &mut [Lanes]) {
    let codes = first.chunks_exact(bytes).zip(second.chunks_exact(bytes));
    dispatch!(Level::new(), simd => for ((first, second), count) in codes.zip(counts) {
        let equals = load(simd, count) - is_equal(simd, first, second).to_vector();
        count.0 = equals.cast_unsigned().to_array();
    });
}

#[inline(always)]
pub(crate) fn is_equal<S: Simd>(simd: S, first: &[Lanes], second: &[Lanes]) -> mask8x64<S> {
    let mut is_equal = load(simd, &first[0]).simd_eq(load(simd, &second[0]));
    for byte in 1..first.len() {
        is_equal &= load(simd, &first[byte]).simd_eq(load(simd, &second[byte]));
    }
    is_equal
}

/// For each answer, counts the earlier answers that each of a block's guesses colours alike.
///
/// `codes` has `bytes` rows for each answer, and `counts` a row for each of at most 256.
/// Comparing every pair for 64 guesses at once beats a histogram for each guess on small sets.
pub(crate) fn count_earlier_equals(codes: &[Lanes], bytes: usize, counts: &mut [Lanes]) {
    dispatch!(Level::new(), simd => if bytes == 1 {
        count_in(simd, codes, 1, counts);
    } else {
        count_in(simd, codes, bytes, counts);
    });
}

#[inline(always)]
fn count_in<S: Simd>(simd: S, codes: &[Lanes], bytes: usize, counts: &mut [Lanes]) {
    for (answer, (own, count)) in codes.chunks_exact(bytes).zip(counts).enumerate() {
        let mut equals = splat(simd, 0);
        for earlier in codes[..answer * bytes].chunks_exact(bytes) {
            equals -= is_equal(simd, own, earlier).to_vector();
        }
        count.0 = equals.cast_unsigned().to_array();
    }
}
