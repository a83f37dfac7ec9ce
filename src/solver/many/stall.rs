//! What it costs when no board is certain.

use std::sync::LazyLock;

use crate::solver::math::log2;

/// For [`Stalls::pay`]. `examples/fit` fits them.
pub const COEFFICIENTS: [f32; 4] = [0.12, 0.65, 0.15, 0.25];

/// The sums that a rollout keeps over its stalls.
#[derive(Debug, Clone)]
pub struct Stalls {
    /// The guesses expected to solve nothing.
    pub waste: f32,
    /// How much of a later stall is left after the guesses wasted so far.
    weight: f32,
    /// The chances that no guess was wasted, and that at most one was.
    pub(super) within: [f32; 2],
}

impl Stalls {
    /// Before the first stall.
    pub const NONE: Stalls = Stalls { waste: 0.0, weight: 1.0, within: [1.0; 2] };

    /// Pays for a stall on a board with `left` candidates, one of `boards` unsolved ones.
    ///
    /// Guessing a candidate misses with a known chance. Beyond that, a board with many candidates
    /// may need another guess, unless other answers will narrow it anyway; and a guess wasted here
    /// also helps the other boards, which discounts later stalls.
    #[inline(always)]
    pub fn pay(&mut self, coefficients: [f32; 4], left: u32, boards: usize) {
        let [per_bit, discount, per_hit, per_alone] = coefficients;
        let (hit, alone) = (1.0 / left as f32, 1.0 / boards as f32);
        self.waste += self.weight * (1.0 - hit + per_bit * alone * alone * (bits(left) - 1.0));
        self.weight *= discount + per_hit * hit - per_alone * alone;
        let [none, one] = self.within;
        self.within = [none * hit, one * hit + none * (1.0 - hit)];
    }
}

#[inline(always)]
fn bits(candidates: u32) -> f32 {
    static SMALL: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|count| log2(count) as f32));
    SMALL.get(candidates as usize).copied().unwrap_or_else(|| log2(candidates as usize) as f32)
}
