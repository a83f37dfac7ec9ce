//! Pairs of candidates that the other boards' answers will not tell apart, such as BOXER and JOKER.
//!
//! Answers that must be played anyway rule out most candidates at no cost. These pairs are
//! what is left at the end, so a guess is worth most when it separates them.

use super::Position;
use super::deals::Deals;
use super::rollout::Rollouts;
use crate::kernel::{LANES, Lanes, count_equal};
use crate::random::Random;
use polydle_core::words::Word;

/// The pairs sampled for each guess that is to be shortlisted, on a list of the usual size.
const PAIRS_PER_GUESS: usize = 32;
const USUAL_WORDS: usize = 16_000;

/// A board with many look-alikes costs little more than one with two.
const MAX_PAIRS_PER_BOARD: usize = 2;

/// For every accepted word, how many such pairs it leaves together in a deal, on average.
pub(super) fn left_together(position: &Position, entrants: usize) -> Vec<f64> {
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
    let (mut deals, mut random) = (Deals::new(position, 2), Random::new(3));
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
