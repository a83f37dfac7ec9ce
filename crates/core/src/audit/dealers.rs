//! A dealer for each seed that comes up again and again.

use std::collections::VecDeque;

use crate::game::{Dealer, Puzzle, Seed};

/// More than the daily series that one file is likely to mix.
const MAX_CACHED: usize = 32;

/// A daily is a late deal of a seed that stays the same from day to day, and shuffling that far
/// costs as much as all the rest of a check. So each series keeps its own shuffle.
#[derive(Default)]
pub(super) struct Dealers {
    for_first_deals: Dealer,
    by_seed: VecDeque<(Seed, Dealer)>,
}

impl Dealers {
    pub fn of(&mut self, puzzle: &Puzzle) -> &mut Dealer {
        let Puzzle::Dealt { seed, deal: 1.. } = puzzle else { return &mut self.for_first_deals };
        let index = self.by_seed.iter().position(|(known, _)| known == seed).unwrap_or_else(|| {
            self.by_seed.truncate(MAX_CACHED - 1);
            self.by_seed.push_front((seed.clone(), Dealer::default()));
            0
        });
        &mut self.by_seed[index].1
    }
}
