//! Solvers for games that are played elsewhere, where the list's answers and guesses are not all.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::Solver;
use crate::review::Familiarity;
use polydle_core::words::{Weights, Word, WordList};

/// The weight of a listed answer.
const LISTED: f64 = 1000.0;
/// What is left of a word's weight if it is too rare to have a frequency.
const RARE: f64 = 0.1;

impl Solver {
    /// The solver that takes every accepted word for a candidate. Another site has its own answers,
    /// so a listed one is only the likelier.
    pub(crate) fn open(&self) -> &Arc<Solver> {
        let open = || Solver { is_open: true, ..self.on(&self.list, Some(weights(self))) };
        self.open.get_or_init(|| Arc::new(open()))
    }

    /// The solver for games on `list`, which is this one's list or has more words. It keeps the
    /// weights and the openers.
    #[doc(hidden)]
    pub fn widened(self: &Arc<Self>, list: &Arc<WordList>) -> Arc<Solver> {
        if self.list.accepted_count() == list.accepted_count() {
            return Arc::clone(self);
        }
        let weights = self.weights().and_then(|weights| {
            let count = |&word: &Word| (word, weights.as_count(weights.of(word)));
            Weights::new(list, self.list.answers().iter().map(count))
        });
        Arc::new(self.on(list, weights))
    }

    fn on(&self, list: &Arc<WordList>, weights: Option<Weights>) -> Solver {
        let (weights, book_store) = (weights.map(Arc::new), self.book_store.clone());
        let openers = Mutex::new(self.openers.lock().clone());
        Solver { weights, book_store, openers, ..Solver::new(Arc::clone(list)) }
    }
}

/// An unlisted word counts for the share of the words with its last two tiles that are listed.
/// Answer lists leave out plurals and past tenses, and this finds them in any language.
fn weights(solver: &Solver) -> Weights {
    let (list, familiarity) = (solver.list(), Familiarity::of(solver.list()));
    let ending = |word: Word| &list.tiles(word)[list.length() - 2..];
    let mut endings = FxHashMap::<_, (f64, f64)>::default();
    for word in list.accepted() {
        // Starting from 1 in 4 keeps a rare ending from a share of 0 or 1.
        let (listed, all) = endings.entry(ending(word)).or_insert((1.0, 4.0));
        *listed += f64::from(list.is_answer(word));
        *all += 1.0;
    }
    let count = |word: Word| {
        let (listed, all) = endings[ending(word)];
        let share = match (list.is_answer(word), familiarity.frequency(word)) {
            (true, _) => 1.0,
            (false, 0) => RARE * listed / all,
            (false, _) => listed / all,
        };
        let given = solver.weights().map_or(1.0, |weights| weights.as_count(weights.of(word)));
        (given * (LISTED * share).ceil()).min(f64::MAX)
    };
    Weights::of_each_word(&list.accepted().map(count).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Objective;
    use crate::testing::english_solver;
    use polydle_core::game::{Rules, View};

    #[test]
    fn the_openers_of_the_book_are_kept() {
        let solver = english_solver();
        let wider = solver.list.accepting("aaaaa").unwrap();
        for (boards, guesses) in [(1, 6), (8, 13)] {
            let rules = Rules::new("test".parse().unwrap(), boards, guesses);
            for objective in [Objective::Guesses, Objective::Score] {
                let opener = |solver: &Solver| {
                    let start = View::blank(rules.clone(), Arc::clone(&solver.list));
                    solver.list.text(solver.known_opener(&start, objective).unwrap()).to_owned()
                };
                let widened = solver.widened(&wider);
                let open = widened.open();
                assert_eq!([opener(&widened), opener(open)], [opener(&solver), opener(&solver)]);
            }
        }
    }
}
