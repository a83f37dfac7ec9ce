//! Picks the first guesses worth a closer look for the score.
//!
//! Every board waits for the first certain answer, which seldom comes before the third guess. So an
//! opener is judged with the second words that suit it best, by how many groups the two make.

use rayon::prelude::*;

use super::Position;
use super::shortlist::{Weights, rough_costs};
use crate::groups::Statistic;
use crate::rank::least;
use crate::threads::on_own_threads;
use polydle_core::words::Word;

const OPENERS: usize = 512;
const SECOND_WORDS: usize = 2048;
/// An opener is judged by the mean of its best few pairs, as the second guess will have a choice.
const PAIRS_PER_OPENER: usize = 16;
/// More answers are judged by a sample.
const MAX_ANSWERS: usize = 2500;

/// What picks the openers to pair up.
const ALONE: Weights = Weights { groups: 0.36, look_alikes: 0.05 };
/// What an opener's own effects are worth beside its pairs.
const BESIDE_PAIRS: Weights = Weights { groups: 0.21, look_alikes: 0.095 };
/// What it is worth, for each board, if a pair makes as many groups as there are answers.
const PAIR_GROUPS: f64 = 0.08;

/// Up to `size` first guesses, the most promising first.
pub(super) fn openers(position: &Position, size: usize) -> Vec<Word> {
    let solver = position.solver;
    let answers = solver.answers.sample(MAX_ANSWERS);
    let groups = solver.profile(&answers, Statistic::Groups, None);
    let fewest: Vec<f64> = groups.iter().map(|groups| -groups).collect();
    let codes_of = |at| answers.codes::<u8>(Word::at(at));
    let seconds: Vec<Vec<u8>> = least(&fewest, SECOND_WORDS).into_iter().map(codes_of).collect();

    let openers = least(&rough_costs(position, None, &ALONE, OPENERS), OPENERS);
    let own_costs = rough_costs(position, None, &BESIDE_PAIRS, OPENERS);
    let per_group = PAIR_GROUPS * position.boards() as f64 / answers.len() as f64;
    let cost = |&at: &usize| own_costs[at] - per_group * best_pairs(&codes_of(at), &seconds);
    let costs: Vec<f64> = on_own_threads(|| openers.par_iter().map(cost).collect());
    least(&costs, size).into_iter().map(|place| Word::at(openers[place])).collect()
}

/// The mean number of groups that a word with the codes `first` makes with the best of `seconds`.
fn best_pairs(first: &[u8], seconds: &[Vec<u8>]) -> f64 {
    // For each pair of codes, the latest second word that gave it.
    let mut latest = vec![u16::MAX; 1 << 16];
    let groups_with = |(mark, second): (u16, &Vec<u8>)| {
        let is_new = |&(&first, &second): &(&u8, &u8)| {
            let pair = usize::from(u16::from_be_bytes([first, second]));
            std::mem::replace(&mut latest[pair], mark) != mark
        };
        first.iter().zip(second).filter(is_new).count()
    };
    let mut groups: Vec<usize> = (0..).zip(seconds).map(groups_with).collect();
    groups.sort_unstable();
    let best = &groups[groups.len().saturating_sub(PAIRS_PER_OPENER)..];
    best.iter().sum::<usize>() as f64 / best.len() as f64
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pair_counts_the_different_pairs_of_codes() {
        let (same, across) = (vec![7, 7, 9, 9], vec![1, 2, 1, 2]);
        assert_eq!(super::best_pairs(&same, std::slice::from_ref(&same)), 2.0);
        assert_eq!(super::best_pairs(&same, &[across, same.clone()]), 3.0);
    }
}
