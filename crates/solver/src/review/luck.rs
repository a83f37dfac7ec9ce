//! Luck: where the colours of a guess fell among all that it could have earned, and what they did to
//! the result of a game.

use std::collections::BTreeMap;

use super::moves::{Turn, seen};
use super::{Adviser, Left, Move, Remark};
use crate::Objective;
use crate::many::COST_OF_LOSING;
use crate::set::Outcome;
use polydle_core::game::{Rules, View};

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
        let groups = candidates.outcomes(turn.word, turn.adviser.solver.weights());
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

/// A result, accounted for: `par + cost - luck` is the game's guesses or its score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breakdown {
    /// What the engine expects on an average puzzle.
    pub par: f64,
    /// What the player's choices cost.
    pub cost: f64,
    /// What the colours saved; below 0, what they cost.
    pub luck: f64,
    /// What losing the game added to its result.
    pub loss: f64,
}

/// A game that was not won counts as if the engine had played it on to the end. One that ran out of
/// guesses also pays the price that the moves' costs put on losing.
pub(super) fn account(game: &View, moves: &[Move], adviser: &Adviser) -> Option<Breakdown> {
    let (rules, turns) = (game.rules(), game.history().len());
    moves.iter().find(|played| played.verdict.is_some())?;
    // Nothing can be expected of a board that no word fits.
    moves.last().filter(|last| !last.left.contains(&Left::Few(Vec::new())))?;
    let par = outlook(&seen(game, rules.clone(), rules.prefilled), adviser)?;
    // Repeats at the end get their guesses back, so that an earlier search can be reused.
    let is_repeat = |played: &&Move| matches!(played.remarks[..], [Remark::Repeated { .. }, ..]);
    let left = game.guesses_left() + moves.iter().rev().take_while(is_repeat).count();
    let ample = Rules { guesses: turns + left.max(2 * rules.boards + 20), ..rules.clone() };
    let is_lost = game.guesses_left() == 0 && game.unsolved() > 0;
    let miss = adviser.objective.cost_of_miss(game.unsolved());
    let loss = if is_lost { COST_OF_LOSING * miss } else { 0.0 };
    let result = outlook(&seen(game, ample, turns), adviser)? + loss;
    let cost = moves.iter().filter_map(|played| Some(played.verdict.as_ref()?.cost)).sum();
    Some(Breakdown { par, cost, luck: par + cost - result, loss })
}

/// The guesses in all, or the final score, that the engine expects from here.
fn outlook(view: &View, adviser: &Adviser) -> Option<f64> {
    let analysis = adviser.solver.analyse(view, adviser.objective);
    let expected = match view.unsolved() {
        0 => adviser.objective.at_best(view),
        _ => analysis.assess(&[analysis.best()?]).first()?.expected,
    };
    let made = if adviser.objective == Objective::Guesses { view.history().len() } else { 0 };
    Some(made as f64 + expected)
}
