//! Help with the next move, from only what the player can see.

use super::{Adviser, Offer};
use crate::{Objective, Solver, WordSet};
use polydle_core::game::View;

const GUESSES_ADVISED: usize = 3;

/// Step 1 counts each board's candidates, 2 names the ripest boards, and 3 the best guesses.
pub struct Hint {
    pub step: usize,
    /// The words that fit each board.
    pub possible: Vec<WordSet>,
    /// Empty before the last step.
    pub offers: Vec<Offer>,
}

impl Hint {
    pub const STEPS: usize = 3;

    pub fn new(step: usize, view: &View, solver: &Solver, objective: Objective) -> Self {
        let offers = || Adviser::new(solver, objective).offers(view, GUESSES_ADVISED);
        let offers = if step == Self::STEPS { offers() } else { Vec::new() };
        Self { step, possible: solver.possible(view), offers }
    }
}
