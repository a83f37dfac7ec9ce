//! The best play on one board where a win may not be sure.
//!
//! A position that can always be won goes to the exact search. In any other, each guess is tried
//! while that can be afforded, and after that only those that make the most groups.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Evaluation;
use crate::exact::{BoardPosition, Choice, Effort, Stopped, WeightedPosition};
use crate::groups::Statistic;
use crate::math::product;
use crate::rank::least;
use crate::{Solver, WordSet};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::{Word, weight_of};

/// No proof is tried on more candidates than this.
pub(super) const MAX_PROVED: usize = 400;
/// The work of a whole search, of each call to the exact search, and of trying one guess.
const WORK: u64 = 200_000_000;
const SURE_WORK: u64 = 50_000_000;
const GUESS_WORK: u64 = 4000;
/// Every guess is tried in a position of up to so many colourings, and else this many guesses.
const MAX_COLORINGS_FOR_ALL: u64 = 200_000;
const BREADTH: usize = 3;

/// Sums over the candidates, by weight. The lesser cost is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    lost: u64,
    guesses: u64,
}

/// The legal guesses in list order; none if all are.
type Legal<'a> = Option<&'a [Word]>;

pub(super) struct Search<'a> {
    solver: &'a Solver,
    difficulty: Difficulty,
    work: u64,
    is_exact: bool,
    /// By candidates and guesses left, where every guess is legal.
    known: FxHashMap<(WordSet, usize), (Cost, Word)>,
}

impl<'a> Search<'a> {
    pub fn new(solver: &'a Solver, view: &View) -> Self {
        let difficulty = view.rules().difficulty;
        Self { solver, difficulty, work: 0, is_exact: true, known: FxHashMap::default() }
    }

    pub fn evaluation(&self, cost: Cost, set: &WordSet) -> Evaluation {
        let whole = self.solver.weight_of(set);
        let share = |part: u64| part as f64 / whole as f64;
        let (expected, win) = (share(cost.guesses), share(whole - cost.lost));
        Evaluation { expected, win, exact: self.is_exact }
    }

    /// The cost of `guess` and the best play after it, or any cost that reaches `cutoff`.
    pub fn after(
        &mut self,
        set: &WordSet,
        legal: Legal,
        left: usize,
        guess: Word,
        cutoff: Option<Cost>,
    ) -> Cost {
        let (solver, list) = (self.solver, set.list());
        let mut cost = Cost { lost: 0, guesses: solver.weight_of(set) };
        let mut groups = set.groups(guess);
        groups.retain(|(colors, _)| !colors.is_win());
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        self.work += GUESS_WORK;
        for (colors, group) in groups {
            if cutoff.is_some_and(|cutoff| cost >= cutoff) {
                break;
            }
            if left == 1 {
                cost.lost += solver.weight_of(&group);
                continue;
            }
            let binds = self.difficulty != Difficulty::Normal && group.len() > 2 && left > 2;
            let legal = binds.then(|| {
                let (words, row) = (legal.unwrap_or(solver.accepted.words()), list.tiles(guess));
                self.work += product(words.len(), 50);
                let allows = |&word: &Word| {
                    list.feedback().allows(self.difficulty, row, colors, list.tiles(word))
                };
                Vec::from_iter(words.iter().copied().filter(allows))
            });
            let (more, _) = self.best(&group, legal.as_deref(), left - 1);
            cost = Cost { lost: cost.lost + more.lost, guesses: cost.guesses + more.guesses };
        }
        cost
    }

    /// The best guess, with at least one guess `left`.
    pub fn best(&mut self, set: &WordSet, legal: Legal, left: usize) -> (Cost, Word) {
        if set.len() <= 2 || left == 1 {
            let (word, whole) = (self.likeliest(set), self.solver.weight_of(set));
            let others = whole - weight_of(self.solver.weights(), word);
            let (lost, more) = if left == 1 { (others, 0) } else { (0, others) };
            return (Cost { lost, guesses: whole + more }, word);
        }
        let key = (self.difficulty == Difficulty::Normal).then(|| (set.clone(), left));
        if let Some(&best) = key.as_ref().and_then(|key| self.known.get(key)) {
            return best;
        }
        let best = match self.sure_win(set, legal, left) {
            Some(Choice { guess, total }) => (Cost { lost: 0, guesses: total }, guess),
            None => self.try_guesses(set, legal, left),
        };
        self.known.extend(key.map(|key| (key, best)));
        best
    }

    fn likeliest(&self, set: &WordSet) -> Word {
        self.solver.likeliest_first(set.words())[0]
    }

    fn try_guesses(&mut self, set: &WordSet, legal: Legal, left: usize) -> (Cost, Word) {
        let solver = self.solver;
        let words = legal.unwrap_or(solver.accepted.words());
        let colorings = product(set.len(), words.len());
        self.work += colorings + product(words.len(), 20);
        let groups = solver.profile(set, Statistic::Groups, legal);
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

        let mut best: Option<(Cost, Word)> = None;
        for place in least(&order, breadth) {
            if best.is_some() && groups[place] == 1.0 {
                break;
            }
            if best.is_some() && self.work > WORK {
                self.is_exact = false;
                break;
            }
            let cutoff = best.map(|(cost, _)| cost);
            let cost = self.after(set, legal, left, words[place], cutoff);
            if cutoff.is_none_or(|cutoff| cost < cutoff) {
                best = Some((cost, words[place]));
            }
        }
        best.expect("a candidate is always legal")
    }

    fn sure_win(&mut self, set: &WordSet, legal: Legal, left: usize) -> Option<Choice> {
        if left < 3 {
            return None;
        }
        let position = self.position(set, legal, left);
        let search = |breadth| position.best(Effort { breadth, work: Some(SURE_WORK) });
        let proof = if set.len() <= MAX_PROVED { search(None) } else { Err(Stopped) };
        let found = proof.or_else(|_| search(Some(BREADTH))).ok().flatten();
        self.is_exact &= proof.is_ok() || found.is_none();
        self.work += product(set.len() + 50, legal.map_or(self.solver.accepted.len(), <[_]>::len));
        found
    }

    /// The least total of a strategy that starts with `guess` and always wins, if there is one.
    pub fn proved_total(
        &self,
        set: &WordSet,
        legal: Legal,
        left: usize,
        guess: Word,
        work: u64,
    ) -> Result<Option<u64>, Stopped> {
        let effort = Effort { breadth: None, work: Some(work) };
        self.position(set, legal, left).total_after(guess, effort)
    }

    fn position<'b>(&self, set: &'b WordSet, legal: Legal<'b>, left: usize) -> WeightedPosition<'b>
    where
        'a: 'b,
    {
        let position = BoardPosition {
            list: set.list(),
            candidates: set.words(),
            legal: legal.unwrap_or(self.solver.accepted.words()),
            difficulty: self.difficulty,
            guesses_left: left,
        };
        position.weighted(self.solver.weights())
    }
}
