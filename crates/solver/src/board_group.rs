//! Boards with the same candidates, and how likely each candidate is.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::groups::Spread;
use super::{Solver, WordSet};
use polydle_core::words::{Weights, Word};

/// Boards that have the same candidates.
#[derive(Debug, Clone)]
pub struct BoardGroup {
    /// The candidates.
    pub set: WordSet,
    /// How many boards have them.
    pub boards: usize,
    /// How likely the candidates are, if not equally, and the sum of their weights.
    pub(super) weights: Option<(Arc<Weights>, u64)>,
}

impl BoardGroup {
    pub(super) fn new(set: WordSet, boards: usize, weights: Option<&Arc<Weights>>) -> BoardGroup {
        let weights = weights.map(|weights| {
            (Arc::clone(weights), set.words().iter().map(|&word| weights.of(word)).sum())
        });
        BoardGroup { set, boards, weights }
    }

    /// With the solver's weights.
    pub(super) fn of(solver: &Solver, set: WordSet, boards: usize) -> BoardGroup {
        BoardGroup::new(set.clone(), boards, solver.weights_among(&set))
    }

    /// The chance that a given word of the set is one of these boards' answers, which differ.
    pub(super) fn share(&self) -> f64 {
        self.boards as f64 / self.set.len() as f64
    }

    /// As [`BoardGroup::share`], under the weights. Then it is exact only for one board.
    pub(super) fn share_of(&self, word: Word) -> f64 {
        match &self.weights {
            Some((weights, total)) if self.set.len() > self.boards => {
                let (chance, mut unpicked) = (weights.of(word) as f64 / *total as f64, 1.0);
                (0..self.boards).for_each(|_| unpicked *= 1.0 - chance);
                1.0 - unpicked
            }
            _ => self.share(),
        }
    }

    /// The candidates without the rarest, which together have one chance in fifty.
    pub(super) fn likely(&self) -> WordSet {
        let Some((weights, total)) = &self.weights else { return self.set.clone() };
        let mut words = self.set.words().to_vec();
        words.sort_by_key(|&word| weights.of(word));
        let mut rare = 0;
        words.retain(|&word| {
            rare += weights.of(word);
            rare > total / 50
        });
        words.sort_unstable();
        WordSet::new(self.set.list(), words)
    }

    /// How `word` divides the candidates. Its bits follow the weights.
    pub(super) fn spread(&self, word: Word) -> Spread {
        let spread = self.set.spread(word);
        let Some((weights, total)) = &self.weights else { return spread };
        let mut groups = BTreeMap::<u32, u64>::new();
        for (code, &answer) in self.set.codes(word).into_iter().zip(self.set.words()) {
            *groups.entry(code).or_default() += weights.of(answer);
        }
        let bits_of = |weight: u64| {
            let chance = weight as f64 / *total as f64;
            -chance * chance.log2()
        };
        Spread { bits: groups.into_values().map(bits_of).sum::<f64>().max(0.0), ..spread }
    }
}
