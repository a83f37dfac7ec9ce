//! Luck: where the colours of a guess fell among all that it could have earned.

use std::collections::BTreeMap;

use super::turn::Turn;
use crate::Outcome;

/// Uncertainty is counted in whole steps, so that the boards' chances can be combined exactly.
/// The boards share this many steps for each bit, which keeps that work in bounds.
const STEPS: usize = 256;
const MIN_STEPS: usize = 4;

/// The share of outcomes, from 0 to 100, that would have left more uncertainty; ties count half.
///
/// A board's uncertainty is none when it is solved, one bit when a candidate is left to play,
/// and more by the entropy of the candidates: a bit for each doubling, if they are equally likely.
pub(super) fn of(turn: &Turn) -> u8 {
    // These leave nothing to chance: the one outcome ties with itself.
    if turn.game.rules().adversary || turn.repeats.is_some() {
        return 50;
    }
    let steps_per_bit = (STEPS / turn.boards().count().max(1)).max(MIN_STEPS) as f64;
    let uncertainty = |group: &Outcome| match group.colors.is_win() {
        true => 0,
        false => ((1.0 + group.bits) * steps_per_bit).round() as usize,
    };
    let (mut chances, mut actual) = (vec![1.0], 0);
    for board in turn.boards().filter(|&board| !turn.before[board].is_empty()) {
        let (candidates, earned) = (&turn.before[board], turn.colors(board));
        let groups = candidates.outcomes(turn.word, turn.solver.weights());
        let mut outcomes = BTreeMap::new();
        for group in &groups {
            *outcomes.entry(uncertainty(group)).or_default() += group.chance;
        }
        chances = combine(&chances, &outcomes);
        actual += match groups.iter().find(|group| Some(group.colors) == earned) {
            Some(group) => uncertainty(group),
            None if turn.solves(board) => 0,
            // No listed answer gives these colours, which is worse than any that does.
            None => outcomes.keys().last().map_or(0, |worst| worst + 1),
        };
    }
    let worse: f64 = chances.iter().skip(actual + 1).sum();
    let equal = chances.get(actual).copied().unwrap_or(0.0);
    (100.0 * (worse + equal / 2.0)).round() as u8
}

/// The chance of each total of uncertainty, once one more board is counted.
fn combine(totals: &[f64], board: &BTreeMap<usize, f64>) -> Vec<f64> {
    let mut combined = vec![0.0; totals.len() + board.keys().last().unwrap_or(&0)];
    for (&uncertainty, chance) in board {
        for (sum, total) in combined[uncertainty..].iter_mut().zip(totals) {
            *sum += total * chance;
        }
    }
    combined
}
