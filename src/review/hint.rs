//! Help with the next move, from only what the player can see.

use crate::game::View;
use crate::solver::{Advice, Solver, WordSet};

const GUESSES_ADVISED: usize = 3;

/// Step 1 counts each board's candidates, 2 names the ripest boards, and 3 the best guesses.
pub(crate) struct Hint {
    pub step: usize,
    /// The words that fit each board.
    pub possible: Vec<WordSet>,
    /// Empty before the last step.
    pub advice: Vec<Advice>,
}

impl Hint {
    pub(crate) const STEPS: usize = 3;

    pub(crate) fn new(step: usize, view: &View, solver: &Solver) -> Self {
        let advice = (step == Self::STEPS).then(|| solver.advise(view, GUESSES_ADVISED));
        Self { step, possible: solver.possible(view), advice: advice.unwrap_or_default() }
    }
}
