//! Chooses the first guess. Rollouts judge it poorly, as they do not see how well the second guess
//! can use it, so each contender is followed by a real search for the second guess on many deals.

use rayon::prelude::*;

use super::deals::Deals;
use super::{Position, RaceBudget, pairs, search, shortlist};
use crate::math::product;
use crate::rank::as_integer;
use crate::threads::on_own_threads;
use crate::{Objective, Solver, colors};
use polydle_core::game::View;
use polydle_core::words::Word;

const CONTENDERS: usize = 32;

/// On a list of the usual size. Each round drops half the contenders.
const POSITIONS_PER_ROUND: u64 = 2048;
const USUAL_COLORINGS: u64 = 40_000_000;

/// The best first guess that the search finds. `progress` is called with each share of work done.
pub fn choose(
    solver: &Solver,
    start: &View,
    objective: Objective,
    progress: &(dyn Fn(f64) + Sync),
) -> Option<Word> {
    let position = Position::of(solver, start).with_objective(objective);
    let positions =
        positions_per_round(solver.answers.len(), solver.accepted.len(), start.boards().len());
    let (mut contenders, positions) = match position.objective {
        Objective::Guesses => (shortlist::openers(&position, CONTENDERS), positions),
        // These are better chosen and closer together, so fewer of them meet more deals.
        Objective::Score => (pairs::openers(&position, CONTENDERS / 4), 2 * positions),
    };
    // Too few deals would be worse than trusting the shortlist's order.
    contenders.truncate((positions / 32).max(1));
    let rounds = contenders.len().next_power_of_two().ilog2();

    let mut remaining: Vec<(Word, f64)> = contenders.into_iter().map(|word| (word, 0.0)).collect();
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
        let position = Position::of(solver, &view).with_objective(objective);
        let Some(certain) = position.certain().next() else {
            let best = search(&position, None, RaceBudget::QUICK);
            return best.first().map_or(0.0, |it| it.waste);
        };
        guess = certain;
    }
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
}
