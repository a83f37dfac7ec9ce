//! How likely each accepted word is to be the answer of a game that is played elsewhere.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Familiarity;
use crate::Solver;
use polydle_core::words::{Weights, Word};

/// The weight of a listed answer.
const LISTED: f64 = 1000.0;
/// What is left of a word's weight if it is too rare to have a frequency.
const RARE: f64 = 0.1;

/// The solver for games that are played elsewhere. Another site has its own answers, so every
/// accepted word is a candidate, and a listed answer is only the likelier.
pub(crate) fn open_solver(solver: &Solver) -> Arc<Solver> {
    solver.open(|| weights(solver))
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
