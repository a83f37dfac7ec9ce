//! Fits what a rollout pays for its stalls to the waste that the full search expects.

use polydle::internals::solver::many::deals::Deals;
use polydle::internals::solver::many::stall::Stalls;
use polydle::internals::solver::many::{Position, RaceBudget, search};
use polydle::internals::solver::{Objective, colors};
use polydle::{Solver, View, Word, WordSet};
use rayon::prelude::*;

use crate::least_squares;

const DEALS_PER_POSITION: usize = 64;
const ITERATIONS: usize = 12;
/// The step of the numerical derivative.
const STEP: f32 = 0.01;

/// The candidates of the easiest board, and the number of unsolved boards.
type Stall = (u32, usize);

/// One position: the stalls of each of its deals, and the waste that they should add up to.
pub struct Sample {
    objective: Objective,
    deals: Vec<Vec<Stall>>,
    searched_waste: f64,
}

pub fn samples(solver: &Solver, views: &[View], objective: Objective) -> Vec<Sample> {
    let sample = |view: &View| {
        let position = Position::of(solver, view).with_objective(objective);
        let sets = position.shown.iter().flat_map(|group| vec![group.set.clone(); group.boards]);
        let mut deals = Deals::new(&position, 1);
        let next_deal = |_| {
            let boards = sets.clone().zip(deals.draw()).map(|(set, &at)| (set.words()[at], set));
            stalls_of(solver, boards.collect())
        };
        Sample {
            objective,
            deals: (0..DEALS_PER_POSITION).map(next_deal).collect(),
            searched_waste: search(&position, RaceBudget::FULL)[0].waste,
        }
    };
    views.par_iter().map(sample).collect()
}

/// Plays the answers as a rollout does, always that of the board with the fewest candidates.
fn stalls_of(solver: &Solver, mut boards: Vec<(Word, WordSet)>) -> Vec<Stall> {
    let mut stalls = Vec::new();
    while let Some(easiest) = (0..boards.len()).min_by_key(|&board| boards[board].1.len()) {
        let (guess, candidates) = boards.remove(easiest);
        if candidates.len() > 1 {
            stalls.push((candidates.len() as u32, boards.len() + 1));
        }
        for (answer, set) in &mut boards {
            *set = set.filter(guess, colors(solver.list(), guess, *answer));
        }
    }
    stalls
}

impl Sample {
    /// How far the model's mean waste falls short of the search's.
    fn residual(&self, coefficients: [f32; 4]) -> f64 {
        let waste = |deal: &Vec<Stall>| {
            let mut stalls = Stalls::NONE;
            deal.iter()
                .for_each(|&(left, boards)| stalls.pay(self.objective, coefficients, left, boards));
            f64::from(stalls.waste)
        };
        self.searched_waste - self.deals.iter().map(waste).sum::<f64>() / self.deals.len() as f64
    }
}

/// Gauss-Newton, from a model in which a stall costs only its chance of a miss.
pub fn fit(samples: &[Sample], objective: Objective) -> [f32; 4] {
    let start = match objective {
        Objective::Guesses => [0.0, 1.0, 0.0, 0.0],
        // With no discount at all, the cost of a stall that is put off would have no slope.
        Objective::Score => [1.0, 0.5, 0.0, 0.0],
    };
    (0..ITERATIONS).fold(start, |coefficients, _| {
        let linearize = |sample: &Sample| {
            let residual = sample.residual(coefficients);
            let slopes = std::array::from_fn(|index| {
                let mut moved = coefficients;
                moved[index] += STEP;
                (residual - sample.residual(moved)) / f64::from(STEP)
            });
            (slopes, residual)
        };
        let change = least_squares::solve::<4>(&samples.iter().map(linearize).collect::<Vec<_>>());
        std::array::from_fn(|index| coefficients[index] + change[index] as f32)
    })
}

pub fn rms_error(samples: &[Sample], coefficients: [f32; 4]) -> f64 {
    let squares = samples.iter().map(|sample| sample.residual(coefficients).powi(2));
    (squares.sum::<f64>() / samples.len() as f64).sqrt()
}
