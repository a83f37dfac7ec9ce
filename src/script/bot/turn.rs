//! The state behind one call of a bot's `guess` hook.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{IntoLua, Lua, Value};

use super::candidates::Candidates;
use super::set::Set;
use super::words::{self, ITEM_STEPS};
use crate::game::{Difficulty, Refusal, View};
use crate::script::meter::Meter;
use crate::solver::{Solver, WordSet};
use crate::words::{Word, WordList};

/// One move's view, and what has been worked out from it.
pub(super) struct Turn {
    pub view: View,
    pub solver: Arc<Solver>,
    pub meter: Rc<Meter>,
    pub candidates: Rc<Candidates>,
    /// The engine's move for each objective.
    pub best: [OnceCell<Option<Word>>; 2],
}

impl Turn {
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

    pub fn set(&self, lua: &Lua, words: WordSet) -> mlua::Result<Value> {
        Set::new(lua, words, &self.meter)?.into_lua(lua)
    }

    pub fn charge_items(&self, lua: &Lua, items: usize) -> mlua::Result<()> {
        self.meter.charge(lua, ITEM_STEPS * items as u64)
    }
}
