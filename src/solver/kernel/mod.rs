//! Vector code, on the best instructions that the processor has: AVX-512, AVX2, SSE or NEON.
//!
//! Every level gives the same bytes, so results never depend on the machine.

mod columns;
mod matches;
mod pattern;
mod terms;

pub use columns::Columns;
pub(crate) use matches::{count_earlier_equals, count_equal, mark_equal};
pub use pattern::Pattern;

use fearless_simd::{Level, dispatch};

/// How many words the kernels take at a time.
pub(crate) const LANES: usize = 64;

/// A byte for each of [`LANES`] words.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u8; LANES]);

impl Lanes {
    pub(crate) const ZERO: Lanes = Lanes([0; LANES]);
}

/// Runs an `#[inline(always)]` closure compiled for the processor's best instructions.
#[inline]
pub(crate) fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(Level::new(), _simd => work())
}
