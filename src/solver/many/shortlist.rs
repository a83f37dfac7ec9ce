//! Picks the guesses worth a closer look, by a rough estimate of their waste.

use super::{Doubts, look_alikes};
use crate::solver::Solver;
use crate::solver::groups::Figure;
use crate::solver::rank::least;
use crate::words::Word;

/// Past this many colourings, sets are judged by a sample.
const MOST_COLOURINGS: usize = 48_000_000;

/// What a guess's effects are worth in wasted guesses, as fitted to the searches that follow.
struct Weights {
    /// Making as many groups as a board has candidates.
    groups: f64,
    /// Leaving a pair of look-alikes together.
    look_alikes: f64,
}

/// Up to `size` of the `legal` guesses (all accepted words if none), the most promising first.
pub(super) fn draw_up(
    solver: &Solver,
    doubts: &Doubts,
    legal: Option<Vec<Word>>,
    size: usize,
) -> Vec<Word> {
    // The more boards there are, the more of the ordinary doubt their answers clear up for free.
    let boards = doubts.boards() as f64;
    let weights = Weights { groups: 1.1 / boards, look_alikes: (0.05 * boards).clamp(0.15, 0.4) };
    let costs = rough_costs(solver, doubts, legal.as_deref(), &weights, size);
    let words = legal.as_deref().unwrap_or(solver.accepted.words());

    let mut solvers: Vec<usize> =
        doubts.shown.iter().flat_map(|alike| places(words, alike.set.words())).collect();
    solvers.sort_unstable();
    solvers.dedup();
    let solvers_costs: Vec<f64> = solvers.iter().map(|&at| costs[at]).collect();
    let best_solvers = |top| least(&solvers_costs, top).into_iter().map(|at| solvers[at]);

    let mut chosen: Vec<usize> =
        best_solvers(if doubts.spare == 0 { size } else { size / 4 }).collect();
    // With no guess to spare, only one that can solve a board can win. Otherwise places are kept
    // for both kinds, in case the rough estimate is wrong about which is wanted.
    if doubts.spare > 0 {
        let mut probes_costs = costs.clone();
        solvers.iter().for_each(|&at| probes_costs[at] = f64::INFINITY);
        for at in least(&probes_costs, size / 4).into_iter().chain(least(&costs, size)) {
            if chosen.len() < size && !chosen.contains(&at) {
                chosen.push(at);
            }
        }
    }
    chosen.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]).then(a.cmp(&b)));
    chosen.into_iter().map(|at| words[at]).collect()
}

/// Up to `size` first guesses, the most promising first. Groups count for more here than later:
/// small ones give the second guess a chance to solve a board.
pub(super) fn openers(solver: &Solver, doubts: &Doubts, size: usize) -> Vec<Word> {
    let weights = Weights { groups: 0.36, look_alikes: 0.17 };
    least(&rough_costs(solver, doubts, None, &weights, 16 * size), size)
        .into_iter()
        .map(Word::at)
        .collect()
}

/// A cost for each legal guess. `care` sets how many look-alikes are sampled.
fn rough_costs(
    solver: &Solver,
    doubts: &Doubts,
    legal: Option<&[Word]>,
    weights: &Weights,
    care: usize,
) -> Vec<f64> {
    let words = legal.unwrap_or(solver.accepted.words());
    let together = look_alikes::left_together(solver, doubts, care);
    let mut costs: Vec<f64> =
        words.iter().map(|word| weights.look_alikes * together[word.index()]).collect();
    for alike in &doubts.shown {
        let sample = alike.set.thinned(MOST_COLOURINGS / doubts.shown.len() / words.len().max(1));
        let groups = solver.profile(&sample, Figure::Groups, legal);
        let for_a_group = weights.groups * alike.boards as f64 / sample.len() as f64;
        costs.iter_mut().zip(&*groups).for_each(|(cost, groups)| *cost -= for_a_group * groups);
        places(words, alike.set.words()).for_each(|at| costs[at] -= alike.share());
    }
    costs
}

/// Where those of `wanted` that are in `words` stand there.
fn places(words: &[Word], wanted: &[Word]) -> impl Iterator<Item = usize> {
    wanted.iter().filter_map(|word| words.binary_search(word).ok())
}
