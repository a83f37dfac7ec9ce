//! The state behind one call of a bot's `guess` hook.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::Lua;

use super::candidates::Candidates;
use super::prepared::Prepared;
use super::words::{self, ITEM_STEPS};
use crate::game::{Difficulty, Refusal, View};
use crate::script::meter::{Lease, Meter};
use crate::solver::{Solver, WordSet};
use crate::words::{Weights, Word, WordList};

/// One position's view, and what has been worked out from it.
pub(super) struct Turn {
    pub view: View,
    pub solver: Arc<Solver>,
    pub meter: Rc<Meter>,
    pub candidates: Rc<Candidates>,
    /// The engine's move for each objective.
    pub best: [OnceCell<Option<Word>>; 2],
    pub setup: Rc<Prepared>,
    pub weights: Option<Arc<Weights>>,
    /// The memory of a position that has not happened.
    pub imagined: Option<Lease>,
}

impl Turn {
    /// The real move under way in this state.
    pub fn current(lua: &Lua) -> mlua::Result<Rc<Self>> {
        let turn = lua.app_data_ref::<Rc<Self>>().map(|turn| Rc::clone(&turn));
        turn.ok_or_else(|| mlua::Error::runtime("no move is under way"))
    }

    /// A turn for `view`, which goes on from this one's but need not be what the game does.
    pub fn imagine(&self, view: View) -> Self {
        Self {
            view,
            solver: Arc::clone(&self.solver),
            meter: Rc::clone(&self.meter),
            candidates: Rc::new((*self.candidates).clone()),
            best: Default::default(),
            setup: Rc::clone(&self.setup),
            weights: self.weights.clone(),
            imagined: None,
        }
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

    pub fn legal(&self, text: &[u8]) -> Result<Word, Refusal> {
        let word = words::find(self.list(), text)?;
        self.view.check(word).map(|()| word)
    }

    pub fn candidates(&self, board: usize) -> WordSet {
        self.candidates.of(&self.solver, &self.view, board)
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
