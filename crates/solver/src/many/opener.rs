//! Chooses the first guess. Rollouts judge it poorly, as they do not see how well the second guess
//! can use it, so each contender is followed by a real search for the second guess on many deals.

use rayon::prelude::*;

use super::deals::Deals;
use super::shortlist::{Prices, rough_costs};
use super::{Position, RaceBudget, search};
use crate::book::Progress;
use crate::math::product;
use crate::rank::{as_integer, least};
use crate::threads::on_own_threads;
use crate::{Objective, Solver, colors};
use polydle_core::game::View;
use polydle_core::words::Word;

const CONTENDERS: usize = 32;

/// On a list of the usual size. Each round drops half the contenders.
const POSITIONS_PER_ROUND: u64 = 2048;
const USUAL_COLORINGS: u64 = 40_000_000;
/// Groups count for more here than later: small ones give the second guess a chance to win.
const OPENING: Prices = Prices { groups: 0.36, look_alikes: 0.17 };

/// For the score, how many words are paired up.
const OPENERS: usize = 512;
const SECOND_WORDS: usize = 2048;
/// An opener is judged by the mean of its best few pairs, as the second guess will have a choice.
const PAIRS_PER_OPENER: usize = 16;
/// More answers are judged by a sample.
const MAX_ANSWERS: usize = 2500;
/// What picks the openers to pair up.
const ALONE: Prices = Prices { groups: 0.36, look_alikes: 0.05 };
/// What an opener's own effects are worth beside its pairs.
const BESIDE_PAIRS: Prices = Prices { groups: 0.21, look_alikes: 0.095 };
/// What it is worth, for each board, if a pair makes as many groups as there are answers.
const PAIR_GROUPS: f64 = 0.08;

/// The best first guess that the search finds.
pub fn choose(solver: &Solver, start: &View, by: Objective, progress: Progress) -> Option<Word> {
    let (position, words) = (Position::of(solver, start, by), solver.accepted.words());
    let positions =
        positions_per_round(solver.answers.len(), solver.accepted.len(), start.boards().len());
    let (mut contenders, positions) = match position.objective {
        Objective::Guesses => {
            let costs = rough_costs(&position, words, OPENING, 16 * CONTENDERS);
            (least(&costs, CONTENDERS), positions)
        }
        // Contenders for the score are better chosen and closer, so fewer of them meet more deals.
        Objective::Score => (openers_for_score(&position, CONTENDERS / 4), 2 * positions),
    };
    // Too few deals would be worse than trusting the shortlist's order.
    contenders.truncate((positions / 32).max(1));
    let rounds = contenders.len().next_power_of_two().ilog2();

    let mut remaining = Vec::from_iter(contenders.into_iter().map(|at| (words[at], 0.0)));
    let mut deals = Deals::new(&position, 1);
    while remaining.len() > 1 {
        let draws = 0..positions / remaining.len();
        let sample: Vec<Vec<usize>> = draws.map(|_| deals.draw().to_vec()).collect();
        let share = 1.0 / f64::from(rounds) / remaining.len() as f64;
        on_own_threads(|| {
            remaining.par_iter_mut().for_each(|(word, waste)| {
                let misses = position.waste_of(*word);
                let on_deal = |deal: &Vec<usize>| misses + waste_after(&position, *word, deal);
                *waste += sample.iter().map(on_deal).sum::<f64>();
                progress(share);
            });
        });
        remaining.sort_by_key(|&(_, waste)| as_integer(waste));
        remaining.truncate(remaining.len().div_ceil(2));
    }
    Some(remaining.first()?.0)
}

/// Fewer where a position is slower to search, or where there are few different ones. Rollouts are
/// no quicker on a small list, whose first move should be.
fn positions_per_round(answers: usize, accepted: usize, boards: usize) -> usize {
    const SMALL_LIST: u64 = 1 << 20;
    let worthwhile = if product(answers, accepted) < SMALL_LIST { 64 } else { POSITIONS_PER_ROUND };
    let colorings = product(answers, accepted) * boards.div_ceil(8) as u64;
    let affordable = POSITIONS_PER_ROUND * USUAL_COLORINGS / colorings.max(USUAL_COLORINGS);
    (affordable.min(worthwhile) as usize).min(16 * answers)
}

/// Plays `opener` and every answer that becomes certain, and estimates the waste from there.
fn waste_after(start: &Position, opener: Word, deal: &[usize]) -> f64 {
    let &Position { solver, view: start, objective, .. } = start;
    let list = start.list();
    let mut view = start.clone();
    let mut guess = opener;
    loop {
        let colors_on = |&card: &usize| Some(colors(list, guess, list.answers()[card]));
        view.push(guess, &deal.iter().map(colors_on).collect::<Vec<_>>());
        let position = Position::of(solver, &view, objective);
        let Some(certain) = position.certain().next() else {
            let best = search(&position, None, RaceBudget::QUICK);
            return best.first().map_or(0.0, |it| it.waste);
        };
        guess = certain;
    }
}

/// The places of up to `size` first guesses, the most promising for the score first.
///
/// Every board waits for the first certain answer, which seldom comes before the third guess. So an
/// opener is judged with the second words that suit it best, by how many groups the two make.
fn openers_for_score(position: &Position, size: usize) -> Vec<usize> {
    let (solver, words) = (position.solver, position.solver.accepted.words());
    let answers = solver.answers.sample(MAX_ANSWERS);
    let seconds = solver.most_groups(&answers, words, SECOND_WORDS).into_iter();
    let seconds = Vec::from_iter(seconds.map(|word| answers.codes::<u8>(word)));

    let openers = least(&rough_costs(position, words, ALONE, OPENERS), OPENERS);
    let own_costs = rough_costs(position, words, BESIDE_PAIRS, OPENERS);
    let per_group = PAIR_GROUPS * position.boards() as f64 / answers.len() as f64;
    let cost =
        |&at: &usize| own_costs[at] - per_group * best_pairs(&answers.codes(words[at]), &seconds);
    let costs: Vec<f64> = on_own_threads(|| openers.par_iter().map(cost).collect());
    least(&costs, size).into_iter().map(|place| openers[place]).collect()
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
    use super::positions_per_round;

    #[test]
    fn the_work_of_a_round_is_right_past_32_bits() {
        assert_eq!(positions_per_round(2350, 13_000, 8), 2048);
        assert_eq!(positions_per_round(289, 289, 8), 64);
        assert_eq!(positions_per_round(1 << 16, 1 << 16, 8), 19);
        assert_eq!(positions_per_round(1_000_000, 1_000_000, 256), 0);
    }

    #[test]
    fn a_pair_counts_the_different_pairs_of_codes() {
        let (same, across) = (vec![7, 7, 9, 9], vec![1, 2, 1, 2]);
        assert_eq!(super::best_pairs(&same, std::slice::from_ref(&same)), 2.0);
        assert_eq!(super::best_pairs(&same, &[across, same.clone()]), 3.0);
    }
}
