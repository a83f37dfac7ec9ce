//! How well the first guesses of a game divide the answers.

use rayon::prelude::*;

use super::Solver;
use super::groups::{Grouper, Spread, Statistic};
use super::rank::least;
use crate::words::Word;

impl Solver {
    /// The `top` accepted words with the most bits, on the threads of the current pool.
    pub(crate) fn best_openers(&self, top: usize) -> Vec<(Word, Spread)> {
        let (words, answers) = (self.accepted.words(), self.answers.len() as f64);
        let bits_left_by = |grouper: &mut Grouper, &word: &Word| {
            Statistic::WeightedLogs.of_groups(grouper.sizes(word)) / answers
        };
        let guesses = words.par_iter().with_min_len(64);
        let bits_left: Vec<f64> =
            guesses.map_init(|| self.answers.grouper(), bits_left_by).collect();
        least(&bits_left, top)
            .into_iter()
            .map(|at| (words[at], self.answers.spread(words[at])))
            .collect()
    }

    /// How the answers divide when all of `words` are played, whatever their colours.
    pub(crate) fn measure_opening(&self, words: &[Word]) -> Spread {
        let mut rows = vec![Vec::new(); self.answers.len()];
        for &word in words {
            rows.iter_mut()
                .zip(self.answers.codes::<u32>(word))
                .for_each(|(row, code)| row.push(code));
        }
        rows.sort_unstable();
        Spread::of(&rows.chunk_by(Vec::eq).map(|group| group.len() as u32).collect::<Vec<_>>())
    }
}
