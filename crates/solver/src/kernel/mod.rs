//! Vector code, on the best instructions that the processor has: AVX-512, AVX2, SSE or NEON.
//!
//! Every level gives the same bytes, so results never depend on the machine.

mod columns;
mod matches;
mod pattern;
mod terms;
#[cfg(test)]
mod tests;

pub use columns::Columns;
pub(crate) use matches::{count_earlier_equals, count_equal, mark_equal};
pub use pattern::Pattern;
pub(crate) use pattern::TILES_PER_BYTE;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u8x64};

/// How many words the kernels take at a time.
pub(crate) const LANES: usize = 64;

/// A byte for each of `LANES` words.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub const ZERO: Lanes = Lanes([0; LANES]);
}

/// Runs an `#[inline(always)]` closure compiled for the processor's best instructions.
#[inline]
pub(crate) fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _simd => work())
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Lanes) -> i8x64<S> {
    u8x64::load_array_ref(simd, &row.0).cast_signed()
}

#[inline(always)]
fn splat<S: Simd>(simd: S, byte: u8) -> i8x64<S> {
    i8x64::splat(simd, byte.cast_signed())
}
