//! A random stream that no dependency's update can change, since the engine's moves follow from it.

/// SplitMix64's increment: 2⁶⁴ divided by the golden ratio.
pub(super) const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 generator.
#[derive(Debug, Clone)]
pub(super) struct Random(u64);

impl Random {
    pub(super) fn new(seed: u64) -> Random {
        Random(seed)
    }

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
