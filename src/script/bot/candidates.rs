//! Each board's candidates, carried from turn to turn so that a row is applied only once.

use std::cell::RefCell;

use crate::game::View;
use crate::solver::{Solver, WordSet};

/// For one game: the set that each board last had, and how many rows it allowed for.
#[derive(Clone, Default)]
pub(super) struct Candidates(RefCell<Vec<Option<(usize, WordSet)>>>);

impl Candidates {
    /// What [`Solver::possible`] gives for `board`. The view may be from any turn of the game.
    pub fn of(&self, solver: &Solver, view: &View, board: usize) -> WordSet {
        let mut known = self.0.borrow_mut();
        known.resize(view.boards().len(), None);
        let rows = view.rows(board);
        let (applied, earlier) =
            (known[board].take().filter(|(applied, _)| *applied <= rows.len()))
                .unwrap_or_else(|| (0, solver.answers()));
        let fitting = |set: WordSet, skipped| {
            rows.clone().skip(skipped).fold(set, |set, (word, colors)| set.filter(word, colors))
        };
        let listed = fitting(earlier, applied);
        known[board] = Some((rows.len(), listed.clone()));
        if listed.is_empty() { fitting(solver.accepted(), 0) } else { listed }
    }
}
