//! Picks the guesses worth a closer look, by a rough estimate of their waste.

use super::{Position, look_alikes};
use crate::Objective;
use crate::groups::Statistic;
use crate::profile::MAX_COLORINGS;
use crate::rank::least;
use polydle_core::words::Word;

/// What a guess's effects are worth in wasted guesses. They were fitted once: see docs/solver.md.
pub struct Weights {
    /// Making as many groups as a board has candidates.
    pub groups: f64,
    /// Leaving a pair of look-alikes together.
    pub look_alikes: f64,
}

impl Weights {
    /// Groups count for more here than later: small ones give the second guess a chance to win.
    pub const OPENING: Weights = Weights { groups: 0.36, look_alikes: 0.17 };

    /// The more boards are unsolved, the more candidates their answers rule out for free.
    pub fn for_boards(boards: usize) -> Weights {
        let boards = boards as f64;
        Weights { groups: 1.1 / boards, look_alikes: (0.05 * boards).clamp(0.15, 0.4) }
    }
}

/// Up to `size` of the legal guesses, the most promising first, of `pool` if there is one.
pub fn select(position: &Position, pool: Option<&[Word]>, size: usize) -> Vec<Word> {
    let legal = position.solver.legal_pool(position.view, pool);
    let mut weights = Weights::for_boards(position.boards());
    if position.objective == Objective::Score {
        // Look-alikes stall a game at its end, where a miss delays few boards.
        weights.look_alikes /= 2.0;
    }
    let costs = rough_costs(position, legal.as_deref(), &weights, size);
    let words = legal.as_deref().unwrap_or(position.solver.accepted.words());

    let mut winners: Vec<usize> =
        position.shown.iter().flat_map(|group| places(words, group.set.words())).collect();
    winners.sort_unstable();
    winners.dedup();
    let winners_costs: Vec<f64> = winners.iter().map(|&at| costs[at]).collect();
    let best_winners = |top| least(&winners_costs, top).into_iter().map(|at| winners[at]);

    let mut chosen: Vec<usize> =
        best_winners(if position.spare() == 0 { size } else { size / 4 }).collect();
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

/// Up to `size` first guesses, the most promising first.
pub fn openers(position: &Position, size: usize) -> Vec<Word> {
    let costs = rough_costs(position, None, &Weights::OPENING, 16 * size);
    least(&costs, size).into_iter().map(Word::at).collect()
}

/// A cost for each legal guess. `entrants` sets how many look-alikes are sampled.
pub fn rough_costs(
    position: &Position,
    legal: Option<&[Word]>,
    weights: &Weights,
    entrants: usize,
) -> Vec<f64> {
    let words = legal.unwrap_or(position.solver.accepted.words());
    let together = look_alikes::left_together(position, entrants);
    let mut costs: Vec<f64> =
        words.iter().map(|word| weights.look_alikes * together[word.index()]).collect();
    for group in &position.shown {
        let sample =
            group.likely().sample(MAX_COLORINGS / position.shown.len() / words.len().max(1));
        let groups = position.solver.profile(&sample, Statistic::Groups, legal);
        let per_group = weights.groups * group.boards as f64 / sample.len() as f64;
        costs.iter_mut().zip(&*groups).for_each(|(cost, groups)| *cost -= per_group * groups);
        places(words, group.set.words()).for_each(|at| costs[at] -= group.share_of(words[at]));
    }
    costs
}

/// Where those of `wanted` that are in `words` stand there.
fn places(words: &[Word], wanted: &[Word]) -> impl Iterator<Item = usize> {
    wanted.iter().filter_map(|word| words.binary_search(word).ok())
}
