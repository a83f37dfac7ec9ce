//! How well the first guesses of a game divide the answers, when played whatever their colours.

mod division;
mod search;

#[cfg(test)]
mod tests;

use rayon::prelude::*;

use self::division::Division;
use super::Solver;
use super::groups::{Grouper, Spread, Statistic};
use crate::words::{Weights, Word};

/// The best openings that a search found, best first.
#[derive(Debug)]
pub(crate) struct Openings {
    pub best: Vec<(Vec<Word>, Spread)>,
    /// Whether no other opening can give more bits than these.
    pub is_proven: bool,
}

impl Solver {
    /// The `top` openings of `length` words with the most bits, on the threads of the current pool.
    pub(crate) fn best_openings(
        &self,
        length: usize,
        top: usize,
        weights: Option<&Weights>,
    ) -> Openings {
        let bits = self.bits_of_every_word(weights);
        let (best, is_proven) = search::best(self, &bits, length, top, weights);
        let measured = |words: Vec<Word>| {
            let spread = self.measure_opening(&words, weights);
            (words, spread)
        };
        Openings { best: best.into_par_iter().map(measured).collect(), is_proven }
    }

    /// How the answers divide when all of `words` are played.
    pub(crate) fn measure_opening(&self, words: &[Word], weights: Option<&Weights>) -> Spread {
        Division::new(&self.answers, words, weights).spread()
    }

    fn bits_of_every_word(&self, weights: Option<&Weights>) -> Vec<f64> {
        let guesses = self.accepted.words().par_iter().with_min_len(64);
        if weights.is_some() {
            let whole = Division::new(&self.answers, &[], weights);
            let bits = |next: &mut division::Extender, &word: &Word| next.bits(word, 0.0);
            return guesses.map_init(|| whole.extender(), bits).collect();
        }
        let answers = self.answers.len();
        let unknown = Statistic::WeightedLogs.of_group(answers);
        let bits = |grouper: &mut Grouper, &word: &Word| {
            (unknown - Statistic::WeightedLogs.of_groups(grouper.sizes(word))) / answers as f64
        };
        guesses.map_init(|| self.answers.grouper(), bits).collect()
    }
}
