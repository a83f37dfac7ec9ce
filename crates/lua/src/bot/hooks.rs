//! Calls a Lua bot's hooks, and reads what they return.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::arguments::find_word;
use super::frozen::{Frozen, freeze};
use super::game;
use super::turn::Turn;
use crate::sandbox::first_line;
use crate::values::describe;
use crate::{Sandbox, ScriptError};
use polydle_core::game::View;
use polydle_core::words::Word;
use polydle_solver::Solver;

/// A bot's Lua state: in one game, or in the run of its `setup` hook.
pub(super) struct LuaPlayer {
    guess: Function,
    pub sandbox: Sandbox,
    turn: Rc<Turn>,
}

impl LuaPlayer {
    pub fn new(
        sandbox: Sandbox,
        view: View,
        solver: &Arc<Solver>,
        setup: Option<Arc<Frozen>>,
    ) -> Result<Self, ScriptError> {
        // The helpers find these by their types.
        setup.map(|result| sandbox.lua.set_app_data(result));
        sandbox.script.inputs().weights.clone().map(|weights| sandbox.lua.set_app_data(weights));
        let turn = Rc::new(Turn::new(view, Arc::clone(solver), Rc::clone(&sandbox.meter)));
        Ok(Self { guess: sandbox.required_hook("guess")?, sandbox, turn })
    }

    /// Moves on to a later turn of its game.
    pub fn at(&mut self, view: View) -> &mut Self {
        self.turn = Rc::new(self.turn.followed_by(view));
        self
    }

    /// Calls `setup` if there is one, and copies its result on what is left of the budget.
    pub fn setup(&self) -> Result<Option<Frozen>, ScriptError> {
        let sandbox = &self.sandbox;
        let Some(hook) = sandbox.hook("setup")? else { return Ok(None) };
        let arguments = self.game().and_then(|game| Ok((game.get::<Value>("rules")?, game)));
        let frozen = freeze(&sandbox.lua, &sandbox.meter, &sandbox.ask(&hook, arguments)?);
        frozen.map(Some).map_err(|error| sandbox.lua_error(error).or_at(first_line(&hook)))
    }

    /// Calls `guess`, for whatever it returns.
    pub fn ask(&self) -> Result<Value, ScriptError> {
        self.sandbox.ask(&self.guess, self.game())
    }

    /// Calls `guess`, for a legal word.
    pub fn guess(&self) -> Result<Word, ScriptError> {
        let answer = self.ask()?;
        let wrong = |message| self.sandbox.wrong_result(&self.guess, message);
        let Value::String(text) = &answer else {
            let has_word = |table: &Table| matches!(table.raw_get("word"), Ok(Value::String(_)));
            let advice = if answer.as_table().is_some_and(has_word) { "; add `.word`" } else { "" };
            let got = describe(&answer);
            return Err(wrong(format!("`guess` must return a word, not {got}{advice}")));
        };
        let word = find_word(self.turn.list(), &text.as_bytes()).map_err(Into::into);
        let legal = word.and_then(|word| self.turn.view.check(word).map(|()| word));
        legal.map_err(|refusal| wrong(format!("`guess` returned {}: {refusal}", describe(&answer))))
    }

    pub fn game(&self) -> mlua::Result<Table> {
        self.sandbox.lua.set_app_data(Rc::clone(&self.turn));
        game::table(&self.sandbox.lua, &self.turn)
    }
}
