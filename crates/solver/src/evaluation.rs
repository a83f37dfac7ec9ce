//! What a guess is worth in any position: the guesses to come, and the chance of winning.
//!
//! On one board, a position that can always be won goes to the exact search. In any other, each guess is
//! tried while that can be afforded, and after that only those that make the most groups.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::exact::{BoardPosition, Choice, Stopped};
use crate::many::Position;
use crate::math::product;
use crate::rank::least;
use crate::single_board::{LastBoard, MAX_PROVED, SingleBoard, WORK_PER_MOVE};
use crate::{Measure, Objective, Solver, WordSet, many};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::{Word, weight_of};

/// A board with more colourings than this is judged by rollouts.
const MAX_COLORINGS: u64 = 500_000_000;
/// The work of a whole search, of each call to the exact search, and of trying one guess.
const WORK: u64 = 200_000_000;
const SURE_WORK: u64 = 50_000_000;
const GUESS_WORK: u64 = 4000;
/// Every guess is tried in a position of up to so many colourings, and else this many guesses.
const MAX_COLORINGS_FOR_ALL: u64 = 200_000;
const BREADTH: usize = 3;

/// A guess and the best play after it, which wins as often as it can, and then as soon as it can.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Evaluation {
    /// The guesses still to come, this one included. A lost game takes all that are left.
    pub expected: f64,
    /// The chance of winning in the guesses left.
    pub win: f64,
    /// Whether both are proven.
    pub exact: bool,
}

#[doc(hidden)]
impl Solver {
    /// What to expect of `word`, which is legal. None if the game is over, or if no word fits.
    pub fn evaluate(&self, view: &View, word: Word) -> Option<Evaluation> {
        let (position, left) = (Position::of(self, view, Objective::Guesses), view.guesses_left());
        if left == 0 || position.shown.is_empty() {
            return None;
        }
        if view.unsolved() > left {
            return Some(Evaluation { expected: left as f64, win: 0.0, exact: true });
        }
        let found = match position.last_board() {
            Some(candidates) if view.rules().adversary => {
                let (_, length) =
                    SingleBoard::new(self, view, candidates).shortest_win(Some(word))?;
                let (expected, win) = (length.min(left) as f64, f64::from(length <= left));
                Evaluation { expected, win, exact: length <= 2 || left <= 2 }
            }
            Some(candidates) if self.can_search(candidates) => {
                let key = (LastBoard::of(view, candidates, left), word);
                let search = || self.evaluate_on_board(view, candidates, word);
                self.evaluations.get(key, LastBoard::bytes(candidates), search)
            }
            _ => {
                let estimate = *many::compare(&position, &[word]).first()?;
                let expected = (view.unsolved() as f64 + estimate.waste).min(left as f64);
                Evaluation { expected, win: (1.0 - estimate.loss).clamp(0.0, 1.0), exact: false }
            }
        };
        Some(Evaluation { exact: found.exact && !position.is_partial, ..found })
    }

    /// The guess that is likeliest to win the only unsolved board, if that can be searched.
    pub fn likeliest_win(&self, view: &View) -> Option<(Word, Evaluation)> {
        let position = Position::of(self, view, Objective::Guesses);
        let candidates = position.last_board().filter(|it| self.can_search(it))?;
        let legal = self.legal(view, None);
        let mut search = Search::new(self, view, candidates, &legal);
        let (cost, word) = search.best(candidates, &legal, view.guesses_left());
        Some((word, search.evaluation(cost, candidates)))
    }

    fn can_search(&self, candidates: &WordSet) -> bool {
        product(candidates.len(), self.accepted.len()) <= MAX_COLORINGS
    }

    fn evaluate_on_board(&self, view: &View, candidates: &WordSet, word: Word) -> Evaluation {
        let (legal, left) = (&*self.legal(view, None), view.guesses_left());
        let mut search = Search::new(self, view, candidates, legal);
        let sure = |expected, exact| Evaluation { expected, win: 1.0, exact };
        // Three guesses are as quick to work out directly.
        if left > 3 {
            let position = BoardPosition { work: Some(WORK_PER_MOVE), ..search.root };
            let is_small = candidates.spread(word).largest <= MAX_PROVED;
            let proof = if is_small { position.total_after(word, None) } else { Err(Stopped) };
            if let Ok(Some(total)) = proof {
                return sure(total as f64 / self.weight_of(candidates) as f64, true);
            }
            if proof.is_err()
                && let Some(mean) = SingleBoard::new(self, view, candidates).quick_mean(word, left)
            {
                return sure(mean, false);
            }
        }
        let cost = search.after(candidates, legal, left, word, MAX_COST);
        search.evaluation(cost, candidates)
    }
}

/// Sums over the candidates, by weight. The lesser cost is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    lost: u64,
    guesses: u64,
}

const MAX_COST: Cost = Cost { lost: u64::MAX, guesses: u64::MAX };

struct Search<'a> {
    solver: &'a Solver,
    /// The position that it starts from.
    root: BoardPosition<'a>,
    work: u64,
    is_exact: bool,
    /// By candidates and guesses left, where every guess is legal.
    known: FxHashMap<(WordSet, usize), (Cost, Word)>,
}

impl<'a> Search<'a> {
    fn new(solver: &'a Solver, view: &View, set: &'a WordSet, legal: &'a [Word]) -> Self {
        let (list, candidates, weights) = (set.list(), set.words(), solver.weights());
        let (difficulty, guesses_left, work) =
            (view.rules().difficulty, view.guesses_left(), Some(SURE_WORK));
        let root =
            BoardPosition { list, candidates, legal, difficulty, guesses_left, weights, work };
        Self { solver, root, work: 0, is_exact: true, known: FxHashMap::default() }
    }

    fn evaluation(&self, cost: Cost, set: &WordSet) -> Evaluation {
        let whole = self.solver.weight_of(set);
        let share = |part: u64| part as f64 / whole as f64;
        let (expected, win) = (share(cost.guesses), share(whole - cost.lost));
        Evaluation { expected, win, exact: self.is_exact }
    }

    /// The cost of `word` and the best play after it, or any cost that reaches `cap`.
    fn after(&mut self, set: &WordSet, legal: &[Word], left: usize, word: Word, cap: Cost) -> Cost {
        let (solver, BoardPosition { list, difficulty, .. }) = (self.solver, self.root);
        let mut cost = Cost { lost: 0, guesses: solver.weight_of(set) };
        let mut groups = set.groups(word);
        groups.retain(|(colors, _)| !colors.is_win());
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        self.work += GUESS_WORK;
        for (colors, group) in groups {
            if cost >= cap {
                break;
            }
            if left == 1 {
                cost.lost += solver.weight_of(&group);
                continue;
            }
            let binds = difficulty != Difficulty::Normal && group.len() > 2 && left > 2;
            let legal = binds.then(|| {
                self.work += product(legal.len(), 50);
                let (feedback, row) = (list.feedback(), list.tiles(word));
                let allows = |&it: &Word| feedback.allows(difficulty, row, colors, list.tiles(it));
                Vec::from_iter(legal.iter().copied().filter(allows))
            });
            let legal = legal.as_deref().unwrap_or(solver.accepted.words());
            let (more, _) = self.best(&group, legal, left - 1);
            cost = Cost { lost: cost.lost + more.lost, guesses: cost.guesses + more.guesses };
        }
        cost
    }

    /// The best guess, with at least one guess `left`.
    fn best(&mut self, set: &WordSet, legal: &[Word], left: usize) -> (Cost, Word) {
        if set.len() <= 2 || left == 1 {
            let (word, whole) =
                (self.solver.likeliest_first(set.words())[0], self.solver.weight_of(set));
            let others = whole - weight_of(self.solver.weights(), word);
            let (lost, more) = if left == 1 { (others, 0) } else { (0, others) };
            return (Cost { lost, guesses: whole + more }, word);
        }
        let key = (self.root.difficulty == Difficulty::Normal).then(|| (set.clone(), left));
        if let Some(&best) = key.as_ref().and_then(|key| self.known.get(key)) {
            return best;
        }
        let best = match (left > 2).then(|| self.sure_win(set, legal, left)).flatten() {
            Some(Choice { guess, total }) => (Cost { lost: 0, guesses: total }, guess),
            None => self.try_guesses(set, legal, left),
        };
        self.known.extend(key.map(|key| (key, best)));
        best
    }

    fn try_guesses(&mut self, set: &WordSet, words: &[Word], left: usize) -> (Cost, Word) {
        let (solver, colorings) = (self.solver, product(set.len(), words.len()));
        self.work += colorings + product(words.len(), 20);
        let groups = solver.profile(set, Measure::Groups, words);
        let mut order = Vec::from_iter(groups.iter().map(|groups| -2.0 * groups));
        let places = set.words().iter().filter_map(|word| words.binary_search(word).ok());
        places.for_each(|place| order[place] -= 1.0);
        // With two guesses left each group wins one answer, so the first in this order is the best.
        let is_settled = left == 2 && solver.weights_among(set).is_none();
        let breadth = match colorings <= MAX_COLORINGS_FOR_ALL {
            _ if is_settled || self.work > WORK => 1,
            true => words.len(),
            false => BREADTH,
        };
        self.is_exact &= is_settled || breadth >= words.len();

        let mut best = (MAX_COST, words[0]);
        for (tried, place) in least(&order, breadth).into_iter().enumerate() {
            if tried > 0 && (groups[place] == 1.0 || self.work > WORK) {
                self.is_exact &= groups[place] == 1.0;
                break;
            }
            let cost = self.after(set, words, left, words[place], best.0);
            if cost < best.0 {
                best = (cost, words[place]);
            }
        }
        best
    }

    fn sure_win(&mut self, set: &WordSet, legal: &[Word], left: usize) -> Option<Choice> {
        let position =
            BoardPosition { candidates: set.words(), legal, guesses_left: left, ..self.root };
        let proof = if set.len() <= MAX_PROVED { position.best(None) } else { Err(Stopped) };
        let found = proof.or_else(|_| position.best(Some(BREADTH))).ok().flatten();
        self.is_exact &= proof.is_ok() || found.is_none();
        self.work += product(set.len() + 50, legal.len());
        found
    }
}
