//! Arithmetic that gives the same result on every machine.

use std::f64::consts::LOG2_E;

/// The base-2 logarithm of a count; 0 for 0. The system's can differ in the last bit.
pub(super) const fn log2(count: usize) -> f64 {
    let Some(whole) = count.checked_ilog2() else { return 0.0 };
    let fraction = count as f64 / (1_u64 << whole) as f64;
    // ln x = 2 atanh((x - 1) / (x + 1)), whose series gains a digit a term for x from 1 to 2.
    let z = (fraction - 1.0) / (fraction + 1.0);
    let (mut series, mut terms) = (0.0, 17);
    while terms > 0 {
        terms -= 1;
        series = series * z * z + 1.0 / (2 * terms + 1) as f64;
    }
    whole as f64 + 2.0 * z * series * LOG2_E
}

/// The product of two sizes, which on a large list does not fit a 32-bit `usize`.
pub(super) fn product(a: usize, b: usize) -> u64 {
    a as u64 * b as u64
}

/// The positions of the bits set in `mask`, lowest first.
#[inline]
pub(super) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_matches_the_system_logarithm() {
        for count in (1..5000).chain([999_999]) {
            assert!((super::log2(count) - (count as f64).log2()).abs() < 1e-14, "{count}");
        }
    }
}
