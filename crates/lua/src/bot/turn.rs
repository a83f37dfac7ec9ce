//! The state behind a `game` table: a real turn, or one that `game:after` imagines.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::Lua;

use super::arguments::ITEM_STEPS;
use crate::meter::{Lease, Meter};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::{Word, WordList};
use polydle_solver::{Solver, WordSet};

/// A view, and what has been worked out from it.
pub(super) struct Turn {
    pub view: View,
    pub solver: Arc<Solver>,
    pub meter: Rc<Meter>,
    /// For each board, how many rows have been applied, and the answers that fit those.
    answers: RefCell<Vec<(usize, WordSet)>>,
    /// The engine's move for each objective.
    pub best: [OnceCell<Option<Word>>; 2],
    /// The memory of a position that has not happened.
    pub imagined: Option<Lease>,
}

impl Turn {
    pub fn new(view: View, solver: Arc<Solver>, meter: Rc<Meter>) -> Self {
        let answers = RefCell::new(vec![(0, solver.answers()); view.boards().len()]);
        Self { view, solver, meter, answers, best: Default::default(), imagined: None }
    }

    /// The position of `view`, which has this one's rows and more.
    pub fn followed_by(&self, view: View) -> Self {
        let (solver, meter, answers) =
            (self.solver.clone(), self.meter.clone(), self.answers.clone());
        Self { view, solver, meter, answers, best: Default::default(), imagined: None }
    }

    /// Whether a guess can be made and seen. Only an imagined position has none.
    pub fn has_a_move(&self) -> bool {
        self.view.guesses_left() > 0 && self.view.open_boards().next().is_some()
    }

    /// What it costs to look through the accepted words, for a board that no answer fits.
    pub fn fallback_price(&self, board: usize) -> u64 {
        let first = self.candidates(board).words().first().copied();
        let is_listed = first.is_some_and(|word| self.list().is_answer(word));
        if is_listed { 0 } else { 2 * self.list().accepted_count() as u64 }
    }

    pub fn list(&self) -> &WordList {
        self.view.list()
    }

    /// What [`Solver::possible`] gives for `board`, with each row applied only once in a game.
    pub fn candidates(&self, board: usize) -> WordSet {
        let rows = self.view.rows(board);
        let fitting = |set: WordSet, skipped| {
            rows.clone().skip(skipped).fold(set, |set, (word, colors)| set.filter(word, colors))
        };
        let (applied, answers) = &mut self.answers.borrow_mut()[board];
        (*applied, *answers) = (rows.len(), fitting(answers.clone(), *applied));
        if answers.is_empty() { fitting(self.solver.accepted(), 0) } else { answers.clone() }
    }

    /// What it costs to test one word against the difficulty.
    pub fn legality_price(&self) -> u64 {
        match self.view.rules().difficulty {
            Difficulty::Normal => 0,
            _ => 4 * (self.view.open_boards().count() * self.view.history().len()) as u64,
        }
    }

    pub fn charge_items(&self, lua: &Lua, items: usize) -> mlua::Result<()> {
        self.meter.charge(lua, ITEM_STEPS * items as u64)
    }
}
