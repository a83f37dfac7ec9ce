//! A solver for a list that has been made to accept a few more guesses.

use std::sync::{Arc, Mutex};

use super::{Objective, Solver};
use crate::game::{Rules, View};
use crate::words::{Weights, Word, WordList};

impl Solver {
    /// The solver for games of `rules` on `list`, which is this one's list or has more guesses. It
    /// keeps the weights and the openers, though the words have other numbers there.
    pub(crate) fn widened(self: &Arc<Self>, list: &Arc<WordList>, rules: &Rules) -> Arc<Solver> {
        if Arc::ptr_eq(&self.list, list) {
            return Arc::clone(self);
        }
        let renumbered = |word: Word| list.find(self.list.text(word)).ok();
        let weights = self.weights().and_then(|weights| {
            let count =
                |&word: &Word| Some((renumbered(word)?, weights.as_count(weights.of(word))));
            Weights::new(list, self.list.answers().iter().filter_map(count))
        });
        let start = View::blank(rules.clone(), Arc::clone(&self.list));
        let openers = [Objective::Guesses, Objective::Score].map(|objective| {
            ((rules.clone(), objective), self.known_opener(&start, objective).and_then(renumbered))
        });
        Arc::new(Solver {
            weights: weights.map(Arc::new),
            openers: Mutex::new(openers.into_iter().collect()),
            ..Solver::new(Arc::clone(list))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;

    #[test]
    fn the_openers_of_the_book_are_kept() {
        let catalog = Catalog::new(None);
        for name in ["wordle", "octordle"] {
            let setup = catalog.ruleset(name).unwrap();
            let solver = catalog.solver(&setup.list);
            let wider = Arc::new(setup.list.accepting("aaaaa").unwrap());
            for objective in [Objective::Guesses, Objective::Score] {
                let opener = |solver: &Solver| {
                    let start = View::blank(setup.rules.clone(), Arc::clone(&solver.list));
                    solver.list.text(solver.known_opener(&start, objective).unwrap()).to_owned()
                };
                assert_eq!(opener(&solver.widened(&wider, &setup.rules)), opener(&solver));
            }
        }
    }
}
