//! Orders guesses by how well they divide the open boards.

use std::borrow::Cow;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::{Measure, Solver, Spread, WordSet};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::{Weights, Word};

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
        let board = BoardGroup { set: set.clone(), boards: 1, weights: None };
        self.rank_against(&[board], view, ranking)
    }

    fn rank_against(&self, boards: &[BoardGroup], view: &View, ranking: &Ranking) -> Vec<Ranked> {
        let words = self.legal(view, ranking.pool);
        let mut costs = vec![0.0; words.len()];
        for group in boards {
            let weight = match ranking.by {
                Measure::Bits | Measure::Left => group.share(),
                Measure::Largest => group.boards as f64,
                Measure::Groups => -(group.boards as f64),
            };
            let profile = self.profile(&group.set, ranking.by, &words);
            costs.iter_mut().zip(&*profile).for_each(|(cost, it)| *cost += weight * it);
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

    /// The words of `pool`, or of all accepted words, that may be played. They are in list order.
    pub(super) fn legal(&self, view: &View, pool: Option<&[Word]>) -> Cow<'_, [Word]> {
        let binds = view.rules().difficulty != Difficulty::Normal && !view.history().is_empty();
        if pool.is_none() && !binds {
            return self.accepted.words().into();
        }
        let mut words = pool.unwrap_or(self.accepted.words()).to_vec();
        words.sort_unstable();
        words.dedup();
        words.retain(|&word| view.allows(word));
        words.into()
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
    Ranked { solves: chance_of_solving(boards, word), ..ranked }
}

pub(super) fn chance_of_solving(boards: &[BoardGroup], word: Word) -> f64 {
    let holding = boards.iter().filter(|group| group.set.contains(word));
    holding.map(|group| group.share_of(word)).fold(0.0, |sum, share| sum + share).min(1.0)
}

/// Boards that have the same candidates.
#[derive(Debug, Clone)]
pub struct BoardGroup {
    pub set: WordSet,
    pub boards: usize,
    /// How likely the candidates are, if not equally, and the sum of their weights.
    pub(super) weights: Option<(Arc<Weights>, u64)>,
}

impl BoardGroup {
    /// With the solver's weights.
    pub(super) fn of(solver: &Solver, set: WordSet, boards: usize) -> BoardGroup {
        let weights = solver.weights_among(&set).map(|it| (Arc::clone(it), solver.weight_of(&set)));
        BoardGroup { set, boards, weights }
    }

    /// The chance that a given word of the set is one of these boards' answers, which differ.
    pub(super) fn share(&self) -> f64 {
        self.boards as f64 / self.set.len() as f64
    }

    /// As [`BoardGroup::share`], under the weights. Then it is exact only for one board.
    pub(super) fn share_of(&self, word: Word) -> f64 {
        match &self.weights {
            Some((weights, total)) if self.set.len() > self.boards => {
                let (chance, mut unpicked) = (weights.of(word) as f64 / *total as f64, 1.0);
                (0..self.boards).for_each(|_| unpicked *= 1.0 - chance);
                1.0 - unpicked
            }
            _ => self.share(),
        }
    }

    /// The candidates without the rarest, which together have one chance in fifty.
    pub(super) fn likely(&self) -> WordSet {
        let Some((weights, total)) = &self.weights else { return self.set.clone() };
        let mut words = self.set.words().to_vec();
        words.sort_by_key(|&word| weights.of(word));
        let mut rare = 0;
        words.retain(|&word| {
            rare += weights.of(word);
            rare > total / 50
        });
        words.sort_unstable();
        WordSet::new(self.set.list(), words)
    }

    /// How `word` divides the candidates. Its bits follow the weights.
    pub(super) fn spread(&self, word: Word) -> Spread {
        let spread = self.set.spread(word);
        let Some((weights, _)) = &self.weights else { return spread };
        let outcomes = self.set.outcomes(word, Some(weights)).into_iter();
        let bits: f64 = outcomes.map(|it| -it.chance * it.chance.log2()).sum();
        Spread { bits: bits.max(0.0), ..spread }
    }
}
