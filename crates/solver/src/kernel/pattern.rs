//! Rows of colours as base-3 numbers, in the narrowest type that holds them.

use super::LANES;

/// The tiles whose colours fill one byte, as 3⁵ is 243.
pub(crate) const TILES_PER_BYTE: usize = 5;

/// A row of colours as its base-3 code: `u8` holds 5 tiles, and `u32` all.
/// A type too narrow for the word holds the code's low bits, which serve as a hash.
pub trait Pattern: Copy + Eq + Default + Send + Sync + Into<u32> {
    /// The code of up to five tiles.
    fn start(part: u8) -> Self;

    /// This code followed by that of five more tiles.
    fn extend(self, part: u8) -> Self;

    /// As much of a whole code as it holds.
    fn of(code: u32) -> Self;
}

macro_rules! pattern {
    ($($width:ty),*) => {$(
        impl Pattern for $width {
            #[inline(always)]
            fn start(part: u8) -> $width {
                part.into()
            }

            #[inline(always)]
            fn extend(self, part: u8) -> $width {
                self.wrapping_mul(243).wrapping_add(part.into())
            }

            #[inline(always)]
            fn of(code: u32) -> $width {
                code as $width
            }
        }
    )*};
}

pattern!(u8, u32);

/// Adds one byte of each word's code to block `block` of `codes`, which may be cut short.
#[inline(always)]
pub(super) fn absorb<P: Pattern>(codes: &mut [P], block: usize, part: usize, bytes: [u8; LANES]) {
    #[inline(always)]
    fn merge<P: Pattern>(codes: &mut [P], part: usize, bytes: [u8; LANES]) {
        let pairs = codes.iter_mut().zip(&bytes);
        if part == 0 {
            pairs.for_each(|(code, &byte)| *code = P::start(byte));
        } else {
            pairs.for_each(|(code, &byte)| *code = code.extend(byte));
        }
    }

    // The two arms differ in that the compiler knows the first one's length.
    let rest = &mut codes[block * LANES..];
    match rest.first_chunk_mut::<LANES>() {
        Some(whole) => merge(whole, part, bytes),
        None => merge(rest, part, bytes),
    }
}
