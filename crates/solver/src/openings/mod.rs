//! How well the first guesses of a game divide the answers, when played whatever their colours.

mod division;
mod search;

#[cfg(test)]
mod tests;

use rayon::prelude::*;

use self::division::Division;
use super::Solver;
use super::groups::{Grouper, Spread, Statistic};
use polydle_core::game::{Difficulty, Rules};
use polydle_core::text::{count, excerpt, thousands};
use polydle_core::words::{Weights, Word, WordList};

/// A search for several words keeps this many openings at most.
const MAX_TOP: usize = 10_000;

/// The best openings that a search found, best first.
#[derive(Debug)]
pub struct Openings {
    pub best: Vec<(Vec<Word>, Spread)>,
    /// Whether no other opening can give more bits than these.
    pub is_proven: bool,
}

/// Whether the `top` openings of `length` words can be searched for.
pub fn check_fixed_opening(
    rules: &Rules,
    list: &WordList,
    length: usize,
    top: usize,
) -> Result<(), String> {
    let words = list.accepted_count();
    Err(match length {
        1 => return Ok(()),
        _ if rules.difficulty != Difficulty::Normal => format!(
            "in hard and ultra modes the second guess depends on the colours, so there is no \
             fixed opening of {length} words; leave out --length, or use normal mode"
        ),
        _ if top > MAX_TOP => format!("with --length, --top is {} at most", thousands(MAX_TOP)),
        _ if length > words => {
            format!("{} has only {}", list.name(), count(words, "word", "words"))
        }
        _ => return Ok(()),
    })
}

/// The words of an opening, between commas or spaces. A tile may be a comma, so a word is kept whole.
pub fn split_opening<'a>(list: &WordList, typed: &'a str) -> Vec<&'a str> {
    match list.find(typed) {
        Ok(_) => vec![typed],
        Err(_) => typed.split([' ', ',']).filter(|word| !word.is_empty()).collect(),
    }
}

/// The words that `texts` name, each as [`split_opening`] cuts it.
pub fn read_opening(list: &WordList, texts: &[String]) -> Result<Vec<Word>, String> {
    let find = |typed| {
        list.find(typed).map_err(|why| format!("\"{}\": {why} for {}", excerpt(typed), list.name()))
    };
    texts.iter().flat_map(|text| split_opening(list, text)).map(find).collect()
}

impl Solver {
    /// The `top` openings of `length` words with the most bits, on the threads of the current pool.
    #[doc(hidden)]
    pub fn best_openings(&self, length: usize, top: usize, weights: Option<&Weights>) -> Openings {
        let bits = self.bits_of_every_word(weights);
        let (best, is_proven) = search::best(self, &bits, length, top, weights);
        let measured = |words: Vec<Word>| {
            let spread = self.measure_opening(&words, weights);
            (words, spread)
        };
        Openings { best: best.into_par_iter().map(measured).collect(), is_proven }
    }

    /// How the answers divide when all of `words` are played.
    #[doc(hidden)]
    pub fn measure_opening(&self, words: &[Word], weights: Option<&Weights>) -> Spread {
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
