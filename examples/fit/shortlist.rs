//! Fits the shortlist's weights to the waste that a closer look finds for each guess.

use polydle::internals::solver::many::deals::Deals;
use polydle::internals::solver::many::opener::waste_after;
use polydle::internals::solver::many::shortlist::{Weights, openers, rough_costs, select};
use polydle::internals::solver::many::{Position, compare};
use polydle::{Solver, View, Word};
use rayon::prelude::*;

use crate::least_squares;

/// As many as a move and an opening consider.
const GUESSES: usize = 48;
const OPENERS: usize = 32;
/// The very best openers differ by less than the noise, so only one in this many is taken.
const OPENER_STEP: usize = 64;

/// A guess's terms for groups and for look-alikes, and the waste that they should explain.
type Row = ([f64; 2], f64);

/// The weights for positions after the first guess, fitted to rollouts.
pub fn fit(solver: &Solver, views: &[&View]) -> Weights {
    let rows_of = |view: &&View| {
        let position = Position::of(solver, view);
        let estimates = compare(&position, &select(&position, None, GUESSES));
        let terms = Terms::of(&position, GUESSES);
        // A guess's own chance of solving a board has the weight 1, and is not fitted.
        centered(estimates.iter().map(|it| terms.row(it.word, it.waste + terms.solves(it.word))))
    };
    weights(&views.par_iter().flat_map_iter(rows_of).collect::<Vec<_>>())
}

/// The weights for the first guess, fitted to searches for the second on `deals` deals.
pub fn fit_opening(solver: &Solver, start: &View, deals: u64) -> Weights {
    let position = Position::of(solver, start);
    let mut stream = Deals::new(&position, 1);
    let deals: Vec<Vec<usize>> = (0..deals).map(|_| stream.draw().to_vec()).collect();
    let terms = Terms::of(&position, 16 * OPENERS);
    let row = |word: Word| {
        let total: f64 = deals.iter().map(|deal| waste_after(&position, word, deal)).sum();
        terms.row(word, total / deals.len() as f64)
    };
    let words = openers(&position, OPENERS * OPENER_STEP).into_par_iter().step_by(OPENER_STEP);
    let rows: Vec<Row> = words.map(row).collect();
    weights(&centered(rows.into_iter()))
}

/// Every word's rough cost with no weights, and with each weight alone set to 1. The cost is
/// linear in the weights, so the differences are its terms.
struct Terms([Vec<f64>; 3]);

impl Terms {
    fn of(position: &Position, entrants: usize) -> Terms {
        Terms([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|(groups, look_alikes)| {
            rough_costs(position, None, &Weights { groups, look_alikes }, entrants)
        }))
    }

    fn solves(&self, word: Word) -> f64 {
        -self.0[0][word.index()]
    }

    fn row(&self, word: Word, waste: f64) -> Row {
        let [base, groups, look_alikes] = self.0.each_ref().map(|costs| costs[word.index()]);
        ([groups - base, look_alikes - base], waste)
    }
}

/// Subtracts the means, since only differences between the guesses of one position matter.
fn centered(rows: impl Iterator<Item = Row>) -> Vec<Row> {
    let rows: Vec<Row> = rows.collect();
    let mean = |of: fn(&Row) -> f64| rows.iter().map(of).sum::<f64>() / rows.len() as f64;
    let (a, b, waste) = (mean(|row| row.0[0]), mean(|row| row.0[1]), mean(|row| row.1));
    rows.iter().map(|(terms, own)| ([terms[0] - a, terms[1] - b], own - waste)).collect()
}

fn weights(rows: &[Row]) -> Weights {
    let [groups, look_alikes] = least_squares::solve(rows);
    Weights { groups, look_alikes }
}
