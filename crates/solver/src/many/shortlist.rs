//! Picks the guesses worth a closer look, by a rough estimate of their waste.
//!
//! Answers that must be played anyway rule out most candidates at no cost. What is left at the end is
//! *look-alikes* such as BOXER and JOKER, so a guess is worth most when it separates those.

use super::Position;
use super::deals::Deals;
use super::rollout::Rollouts;
use crate::groups::MAX_COLORINGS;
use crate::kernel::{LANES, Lanes, count_equal};
use crate::math::Random;
use crate::rank::least;
use crate::{Measure, Objective};
use polydle_core::words::Word;

/// The pairs sampled for each guess that is to be shortlisted, on a list of the usual size.
const PAIRS_PER_GUESS: usize = 32;
const USUAL_WORDS: usize = 16_000;
/// A board with many look-alikes costs little more than one with two.
const MAX_PAIRS_PER_BOARD: usize = 2;

/// What a guess's effects are worth in wasted guesses. They were fitted once: see docs/solver.md.
#[derive(Clone, Copy)]
pub struct Prices {
    /// Making as many groups as a board has candidates.
    pub groups: f64,
    /// Leaving a pair of look-alikes together.
    pub look_alikes: f64,
}

/// Up to `size` of the legal guesses, the most promising first, of `pool` if there is one.
pub fn select(position: &Position, pool: Option<&[Word]>, size: usize) -> Vec<Word> {
    let (words, boards) = (&*position.solver.legal(position.view, pool), position.boards() as f64);
    // The more boards are unsolved, the more candidates their answers rule out for free.
    let mut prices = Prices { groups: 1.1 / boards, look_alikes: (0.05 * boards).clamp(0.15, 0.4) };
    if position.objective == Objective::Score {
        // Look-alikes stall a game at its end, where a miss delays few boards.
        prices.look_alikes /= 2.0;
    }
    let costs = rough_costs(position, words, prices, size);

    let mut winners: Vec<usize> =
        position.shown.iter().flat_map(|group| places(words, group.set.words())).collect();
    winners.sort_unstable();
    winners.dedup();
    let winners_costs: Vec<f64> = winners.iter().map(|&at| costs[at]).collect();
    let best_winners = least(&winners_costs, if position.spare() == 0 { size } else { size / 4 });
    let mut chosen: Vec<usize> = best_winners.into_iter().map(|at| winners[at]).collect();
    // With no guess to spare, only one that can solve a board can win. Otherwise places are kept
    // for both kinds, in case the rough estimate is wrong about which is wanted.
    if position.spare() > 0 {
        let mut probes_costs = costs.clone();
        winners.iter().for_each(|&at| probes_costs[at] = f64::INFINITY);
        for at in least(&probes_costs, size / 4).into_iter().chain(least(&costs, size)) {
            if chosen.len() < size && !chosen.contains(&at) {
                chosen.push(at);
            }
        }
    }
    chosen.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]).then(a.cmp(&b)));
    chosen.into_iter().map(|at| words[at]).collect()
}

/// A cost for each of `words`. The `size` of the shortlist sets how many look-alikes are sampled.
pub fn rough_costs(position: &Position, words: &[Word], prices: Prices, size: usize) -> Vec<f64> {
    let together = left_together(position, size);
    let mut costs =
        Vec::from_iter(words.iter().map(|it| prices.look_alikes * together[it.index()]));
    for group in &position.shown {
        let sample =
            group.likely().sample(MAX_COLORINGS / position.shown.len() / words.len().max(1));
        let groups = position.solver.profile(&sample, Measure::Groups, words);
        let per_group = prices.groups * group.boards as f64 / sample.len() as f64;
        costs.iter_mut().zip(&*groups).for_each(|(cost, groups)| *cost -= per_group * groups);
        places(words, group.set.words()).for_each(|at| costs[at] -= group.share_of(words[at]));
    }
    costs
}

/// Where those of `wanted` that are in `words` stand there.
fn places(words: &[Word], wanted: &[Word]) -> impl Iterator<Item = usize> {
    wanted.iter().filter_map(|word| words.binary_search(word).ok())
}

/// For every accepted word, how many pairs of look-alikes it leaves together in a deal, on average.
fn left_together(position: &Position, entrants: usize) -> Vec<f64> {
    let (solver, words) = (position.solver, position.solver.accepted.len());
    let wanted = entrants * PAIRS_PER_GUESS * USUAL_WORDS / words.max(USUAL_WORDS);
    let (pairs, deals) = sample(position, wanted);
    let bytes_in_code = solver.accepted.columns().bytes_in_code();
    let mut totals = vec![0.0; words];
    for pairs in pairs.chunks(usize::from(u8::MAX)) {
        let mut counts = vec![Lanes::ZERO; words.div_ceil(LANES)];
        for &(answer, other) in pairs {
            count_equal(&solver.row(answer), &solver.row(other), bytes_in_code, &mut counts);
        }
        for (totals, counts) in totals.chunks_mut(LANES).zip(&counts) {
            for (total, &count) in totals.iter_mut().zip(&counts.0) {
                *total += f64::from(count) / deals as f64;
            }
        }
    }
    totals
}

/// About `wanted` pairs, and the number of deals that they came from.
fn sample(position: &Position, wanted: usize) -> (Vec<(Word, Word)>, usize) {
    let mut pairs = Vec::new();
    let Some(mut rollouts) = Rollouts::new(position) else { return (pairs, 0) };
    let (mut deals, mut random) = (Deals::new(position, 2), Random(3));
    // Few candidates make few pairs, which a short sample finds.
    let candidates: usize = position.all().map(|group| group.set.len() * group.boards).sum();
    let max_deals = rollouts.affordable(wanted).min(8 * candidates);
    let mut dealt = 0;
    while pairs.len() < wanted && dealt < max_deals {
        rollouts.deal(deals.draw());
        dealt += 1;
        for board in 0..position.boards() {
            let (answer, mut others) = rollouts.look_alikes(board);
            for _ in 0..others.len().min(MAX_PAIRS_PER_BOARD) {
                pairs.push((answer, others.swap_remove(random.below(others.len()))));
            }
        }
    }
    // In order, neighbouring pairs share a row of the table while it is still in the cache.
    pairs.sort_unstable();
    (pairs, dealt)
}
