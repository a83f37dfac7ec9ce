//! Orders guesses by how well they divide the open boards.

use std::collections::BinaryHeap;

use super::board_group::BoardGroup;
use super::groups::Statistic;
use super::profile::MAX_COLORINGS;
use super::{Solver, WordSet};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::Word;

/// What makes one guess better than another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The most information.
    #[default]
    Bits,
    /// The fewest candidates left, on average.
    Left,
    /// The fewest candidates left, at worst.
    Largest,
    /// The most different rows of colours.
    Groups,
}

/// What to rank, and how.
#[derive(Debug, Clone, Copy)]
pub struct Ranking<'a> {
    #[doc(hidden)]
    pub by: Measure,
    #[doc(hidden)]
    pub pool: Option<&'a [Word]>,
    #[doc(hidden)]
    pub top: usize,
}

impl<'a> Ranking<'a> {
    /// The best ten of all accepted words by `measure`, summed over the open boards.
    pub fn by(measure: Measure) -> Ranking<'a> {
        Ranking { by: measure, pool: None, top: 10 }
    }

    /// Chooses among these guesses only, which may come in any order.
    pub fn pool(self, words: &'a [Word]) -> Ranking<'a> {
        Ranking { pool: Some(words), ..self }
    }

    /// Gives this many.
    pub fn top(self, top: usize) -> Ranking<'a> {
        Ranking { top, ..self }
    }
}

/// A guess with its measures, each summed over the open boards.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// The guess.
    pub word: Word,
    /// The information that it gives, on average.
    pub bits: f64,
    /// The size of the answer's group, on average.
    pub left: f64,
    /// The size of the largest group.
    pub largest: usize,
    /// How many groups it makes.
    pub groups: usize,
    /// Its chance of solving a board.
    pub solves: f64,
}

impl Solver {
    /// The best legal guesses of the pool, best first. Ties fall in list order.
    ///
    /// A board that no listed answer fits is measured on the accepted words that do.
    pub fn rank(&self, view: &View, ranking: &Ranking) -> Vec<Ranked> {
        self.rank_against(&self.board_groups(view), view, ranking)
    }

    /// As [`Solver::rank`], against one board that has these candidates. An empty set ranks nothing.
    #[doc(hidden)]
    pub fn rank_set(&self, view: &View, set: &WordSet, ranking: &Ranking) -> Vec<Ranked> {
        if set.is_empty() {
            return Vec::new();
        }
        self.rank_against(&[BoardGroup::new(set.clone(), 1, None)], view, ranking)
    }

    /// The `top` first guesses of `pool` that make the most groups. A long list is judged by a
    /// sample, since a ranking takes the square of its length.
    pub(crate) fn most_groups(&self, pool: &[Word], top: usize) -> Vec<Word> {
        let sample = self.answers.sample(MAX_COLORINGS / self.accepted.len());
        let groups = self.profile(&sample, Statistic::Groups, Some(pool));
        let costs: Vec<f64> = groups.iter().map(|groups| -groups).collect();
        least(&costs, top).into_iter().map(|at| pool[at]).collect()
    }

    fn rank_against(&self, boards: &[BoardGroup], view: &View, ranking: &Ranking) -> Vec<Ranked> {
        let pool = self.legal_pool(view, ranking.pool);
        let words = pool.as_deref().unwrap_or(self.accepted.words());

        let mut costs = vec![0.0; words.len()];
        for group in boards {
            let (statistic, weight) = match ranking.by {
                Measure::Bits => (Statistic::WeightedLogs, group.share()),
                Measure::Left => (Statistic::Squares, group.share()),
                Measure::Largest => (Statistic::Largest, group.boards as f64),
                Measure::Groups => (Statistic::Groups, -(group.boards as f64)),
            };
            let profile = self.profile(&group.set, statistic, pool.as_deref());
            costs
                .iter_mut()
                .zip(&*profile)
                .for_each(|(cost, statistic)| *cost += weight * statistic);
        }
        least(&costs, ranking.top).into_iter().map(|at| measure(boards, words[at])).collect()
    }

    /// The open boards, grouped by their candidates. A board with none is left out.
    pub(super) fn board_groups(&self, view: &View) -> Vec<BoardGroup> {
        let mut groups = Vec::<BoardGroup>::new();
        let sets = view.open_boards().map(|board| self.possible_on(view, board));
        for set in sets.filter(|set| !set.is_empty()) {
            match groups.iter_mut().find(|group| group.set == set) {
                Some(group) => group.boards += 1,
                None => groups.push(BoardGroup::of(self, set, 1)),
            }
        }
        groups
    }

    /// The words of `pool` that may be played, in list order; none if that is every accepted word.
    pub(super) fn legal_pool(&self, view: &View, pool: Option<&[Word]>) -> Option<Vec<Word>> {
        if pool.is_none()
            && (view.rules().difficulty == Difficulty::Normal || view.history().is_empty())
        {
            return None;
        }
        let mut words = pool.unwrap_or(self.accepted.words()).to_vec();
        words.sort_unstable();
        words.dedup();
        words.retain(|&word| view.allows(word));
        Some(words)
    }
}

/// The places of the `top` least costs, least first, and the earlier of equal ones first.
pub(super) fn least(costs: &[f64], top: usize) -> Vec<usize> {
    let mut kept = BinaryHeap::with_capacity(top.min(costs.len()) + 1);
    let mut worst_kept = f64::INFINITY;
    for (at, &cost) in costs.iter().enumerate() {
        if cost < worst_kept {
            kept.push((as_integer(cost), at));
            if kept.len() > top {
                kept.pop();
                worst_kept = kept.peek().map_or(f64::NEG_INFINITY, |&(_, worst)| costs[worst]);
            }
        }
    }
    kept.into_sorted_vec().into_iter().map(|(_, at)| at).collect()
}

/// Rounds to billionths, so that equal measures tie in whatever order their terms were added.
pub(super) fn as_integer(cost: f64) -> i64 {
    (cost * f64::from(1 << 30)).round() as i64
}

pub(super) fn measure(boards: &[BoardGroup], word: Word) -> Ranked {
    let mut ranked = Ranked { word, bits: 0.0, left: 0.0, largest: 0, groups: 0, solves: 0.0 };
    for group in boards {
        let spread = group.spread(word);
        ranked.bits += spread.bits * group.boards as f64;
        ranked.left += spread.left * group.boards as f64;
        ranked.largest += spread.largest * group.boards;
        ranked.groups += spread.groups * group.boards;
    }
    ranked.solves = chance_of_solving(boards, word);
    ranked
}

pub(super) fn chance_of_solving(boards: &[BoardGroup], word: Word) -> f64 {
    let holding = boards.iter().filter(|group| group.set.contains(word));
    holding.map(|group| group.share_of(word)).fold(0.0, |sum, share| sum + share).min(1.0)
}
