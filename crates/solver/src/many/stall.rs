//! What it costs when no board is certain.

use std::sync::LazyLock;

use crate::Objective;
use crate::math::log2;

/// The sums that a rollout keeps over its stalls.
#[derive(Debug, Clone)]
pub struct Stalls {
    /// What the guesses that solve nothing are expected to cost.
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
    /// Guessing a candidate misses with a known chance, and a guess wasted here also helps the
    /// other boards, which discounts later stalls. The constants were fitted once: see docs/solver.md.
    #[inline(always)]
    pub fn pay(&mut self, objective: Objective, left: u32, boards: usize) {
        let hit = 1.0 / left as f32;
        match objective {
            // A board with many candidates may need another guess, unless other answers will
            // narrow it anyway.
            Objective::Guesses => {
                let (per_bit, discount, per_hit, per_alone) = (0.12, 0.65, 0.15, 0.25);
                let alone = 1.0 / boards as f32;
                let beyond = per_bit * alone * alone * (bits(left) - 1.0);
                self.waste += self.weight * (1.0 - hit + beyond);
                self.weight *= discount + per_hit * hit - per_alone * alone;
            }
            // A miss delays every unsolved board. A stall that earlier misses have eased is mostly
            // put off to the end, where it delays few.
            Objective::Score => {
                let (per_board, discount, per_hit) = (0.9, 0.24, 0.74);
                let now = self.weight * per_board * boards as f32;
                self.waste += (1.0 - hit) * (now + (1.0 - self.weight));
                self.weight *= discount + per_hit * hit;
            }
        }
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
