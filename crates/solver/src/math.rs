//! Arithmetic and random numbers that are the same on every machine.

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

/// The positions of the bits set in a run of masks, lowest first.
pub(super) fn indexes(masks: &[u64]) -> Vec<u32> {
    let indexes_in = |(at, &mask)| ones(mask).map(move |bit| (64 * at + bit) as u32);
    masks.iter().enumerate().flat_map(indexes_in).collect()
}

#[inline]
pub(super) fn count_ones(masks: &[u64]) -> usize {
    masks.iter().map(|mask| mask.count_ones() as usize).sum()
}

/// SplitMix64's increment: 2⁶⁴ divided by the golden ratio.
pub(super) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 generator. The engine's moves follow from it, so no dependency may change it.
#[derive(Debug, Clone)]
pub(super) struct Random(pub u64);

impl Random {
    /// A number from 0 up to, and not including, `bound`.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.below_u64(bound as u64) as usize
    }

    /// As [`Random::below`], for a bound that may not fit a `usize`.
    pub(super) fn below_u64(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        ((u128::from(mix(self.0)) * u128::from(bound)) >> 64) as u64
    }
}

/// The generator's output at `step` from seed 0, which serves as a hash of `step`.
#[inline]
pub(super) fn split_mix(step: u64) -> u64 {
    mix(step.wrapping_mul(GOLDEN_GAMMA))
}

#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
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
