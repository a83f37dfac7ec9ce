//! Picks the guesses worth racing, by a rough estimate of their waste.

use super::{Doubts, look_alikes};
use crate::solver::Solver;
use crate::solver::profile::Figure;
use crate::solver::rank::least;
use crate::words::Word;

/// Past this many colourings, sets are judged by a sample.
const MOST_COLOURINGS: usize = 48_000_000;

/// What each thing left over after a guess costs in wasted guesses, as fitted to the rollouts.
struct Weights {
    /// A bit still unknown.
    doubt: f64,
    /// No board being certain.
    none_certain: f64,
    /// A pair of look-alikes.
    look_alikes: f64,
}

impl Weights {
    /// The more boards there are, the more of the ordinary doubt their answers clear up for free.
    fn for_boards(boards: usize) -> Weights {
        let boards = boards as f64;
        let crowd = (boards / 8.0).min(1.0);
        Weights {
            doubt: 0.19 / boards,
            none_certain: 0.23 * crowd * crowd,
            look_alikes: 0.4 * crowd,
        }
    }
}

/// Up to `size` of the `legal` guesses (all accepted words if none), the most promising first.
pub(super) fn draw_up(
    solver: &Solver,
    doubts: &Doubts,
    legal: Option<Vec<Word>>,
    size: usize,
) -> Vec<Word> {
    let words = legal.as_deref().unwrap_or(solver.accepted.words());
    let weights = Weights::for_boards(doubts.boards());
    let mut costs = vec![0.0; words.len()];
    let mut none_certain = vec![1.0; words.len()];
    let mut can_solve = vec![false; words.len()];
    for alike in &doubts.shown {
        let sample = alike.set.thinned(MOST_COLOURINGS / doubts.shown.len() / words.len().max(1));
        let each = 1.0 / sample.len() as f64;
        let doubt = solver.profile(&sample, Figure::Doubt, legal.as_deref());
        let weight = weights.doubt * each * alike.boards as f64;
        costs.iter_mut().zip(&*doubt).for_each(|(cost, doubt)| *cost += weight * doubt);

        let singles = solver.profile(&sample, Figure::Singles, legal.as_deref());
        for _ in 0..alike.boards {
            let chances = none_certain.iter_mut().zip(&*singles);
            chances.for_each(|(chance, singles)| *chance *= 1.0 - singles * each);
        }

        for at in alike.set.words().iter().filter_map(|word| words.binary_search(word).ok()) {
            costs[at] -= alike.share();
            can_solve[at] = true;
        }
    }
    let confused = look_alikes::left_together(solver, doubts, size);
    for ((cost, none_certain), word) in costs.iter_mut().zip(&none_certain).zip(words) {
        *cost += weights.none_certain * none_certain + weights.look_alikes * confused[word.index()];
    }

    // Some places are kept for each kind of guess, in case the rough estimate is wrong about which
    // kind is wanted. With no guess to spare, only one that can solve a board can win.
    let kept = size.div_ceil(4);
    let of_kind = |solves: bool, places: usize| {
        let of_kind: Vec<usize> = (0..words.len()).filter(|&at| can_solve[at] == solves).collect();
        let costs: Vec<f64> = of_kind.iter().map(|&at| costs[at]).collect();
        least(&costs, places).into_iter().map(move |at| of_kind[at])
    };
    let mut chosen: Vec<usize> = if doubts.spare == 0 {
        of_kind(true, size).collect()
    } else {
        of_kind(true, kept).chain(of_kind(false, kept)).collect()
    };
    if doubts.spare > 0 {
        for at in least(&costs, size) {
            if chosen.len() < size && !chosen.contains(&at) {
                chosen.push(at);
            }
        }
    }
    chosen.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]).then(a.cmp(&b)));
    chosen.into_iter().map(|at| words[at]).collect()
}
