//! Solvers for games that are played elsewhere, where the list's answers and guesses are not all.

use std::sync::{Arc, Mutex};

use super::Solver;
use polydle_core::words::{Weights, Word, WordList};

impl Solver {
    /// The solver that takes every accepted word for a candidate. It is made once, with `weights`.
    #[doc(hidden)]
    pub fn open(&self, weights: impl FnOnce() -> Weights) -> Arc<Solver> {
        let open = || Solver {
            is_open: true,
            weights: Some(Arc::new(weights())),
            book_store: self.book_store.clone(),
            openers: Mutex::new(self.openers.lock().map(|it| it.clone()).unwrap_or_default()),
            ..Solver::new(Arc::clone(&self.list))
        };
        Arc::clone(self.open.get_or_init(|| Arc::new(open())))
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
        Arc::new(Solver {
            weights: weights.map(Arc::new),
            book_store: self.book_store.clone(),
            openers: Mutex::new(self.openers.lock().map(|it| it.clone()).unwrap_or_default()),
            ..Solver::new(Arc::clone(list))
        })
    }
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
                let open =
                    widened.open(|| Weights::of_each_word(&vec![1.0; wider.accepted_count()]));
                assert_eq!([opener(&widened), opener(&open)], [opener(&solver), opener(&solver)]);
            }
        }
    }
}
