//! A Lua bot's state: in one game, or in the run of its `setup` hook.

use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::candidates::Candidates;
use super::freeze::freeze;
use super::game;
use super::prepared::{Outcome, Prepared};
use super::turn::Turn;
use crate::game::{Rules, View};
use crate::script::values::describe;
use crate::script::{Kind, Sandbox, Script, ScriptError};
use crate::solver::Solver;
use crate::words::{Weights, Word};

pub(super) struct State {
    guess: Function,
    sandbox: Sandbox,
    candidates: Rc<Candidates>,
    setup: Rc<Prepared>,
    weights: Option<Arc<Weights>>,
}

impl State {
    /// `seed` is that of `math.random`.
    pub fn new(script: &Script, seed: [i64; 2], setup: Outcome) -> Result<Self, ScriptError> {
        let sandbox = Sandbox::seeded(script, Kind::Bot, seed)?;
        Ok(Self {
            guess: sandbox.required_hook("guess")?,
            sandbox,
            candidates: Rc::default(),
            setup: Rc::new(Prepared::new(setup)),
            weights: script.inputs().weights.clone(),
        })
    }

    /// A state that belongs to no game.
    pub fn apart(script: &Script) -> Result<Self, ScriptError> {
        Self::new(script, [0, 0], Ok(None))
    }

    pub fn has_setup(&self) -> bool {
        matches!(self.sandbox.hook("setup"), Ok(Some(_)))
    }

    pub fn used_its_seed(&self) -> bool {
        self.sandbox.used_its_seed()
    }

    /// Calls `setup`, and copies its result on what is left of the budget.
    pub fn set_up(&self, rules: &Rules, solver: &Arc<Solver>) -> Outcome {
        let (sandbox, lua) = (&self.sandbox, self.sandbox.lua());
        let hook = sandbox.required_hook("setup")?;
        let blank = View::seen(rules.clone(), Arc::clone(solver.list()), Vec::new(), &[]);
        let arguments = game::table(lua, &self.begin_turn(blank, solver))
            .and_then(|game| Ok((game.get::<Value>("rules")?, game)))
            .map_err(|error| sandbox.lua_error(error))?;
        let result = sandbox.call(&hook, arguments)?.pop_front().unwrap_or_default();
        match freeze(lua, sandbox.meter(), &result) {
            Ok(frozen) => Ok(Some(Arc::new(frozen))),
            Err(error) => Err(sandbox.failed_result(&hook, error)),
        }
    }

    /// Calls `guess`, for a legal word.
    pub fn guess(&self, view: View, solver: &Arc<Solver>) -> Result<Word, ScriptError> {
        let word = ask(&self.sandbox, &self.guess, &self.begin_turn(view, solver));
        word.map_err(|error| self.setup.failure().cloned().unwrap_or(error))
    }

    fn begin_turn(&self, view: View, solver: &Arc<Solver>) -> Rc<Turn> {
        let turn = Rc::new(Turn {
            view,
            solver: Arc::clone(solver),
            meter: Rc::clone(self.sandbox.meter()),
            candidates: Rc::clone(&self.candidates),
            best: Default::default(),
            setup: Rc::clone(&self.setup),
            weights: self.weights.clone(),
            imagined: None,
        });
        self.sandbox.lua().set_app_data(Rc::clone(&turn));
        turn
    }
}

fn ask(sandbox: &Sandbox, guess: &Function, turn: &Rc<Turn>) -> Result<Word, ScriptError> {
    let table = game::table(sandbox.lua(), turn).map_err(|error| sandbox.lua_error(error))?;
    let answer = sandbox.call(guess, table)?.pop_front().unwrap_or_default();
    let Value::String(text) = &answer else {
        let has_word = |table: &Table| matches!(table.raw_get("word"), Ok(Value::String(_)));
        let advice = if answer.as_table().is_some_and(has_word) { "; add `.word`" } else { "" };
        let message = format!("`guess` must return a word, not {}{advice}", describe(&answer));
        return Err(sandbox.wrong_result(guess, message));
    };
    turn.legal(&text.as_bytes()).map_err(|refusal| {
        sandbox.wrong_result(guess, format!("`guess` returned {}: {refusal}", describe(&answer)))
    })
}
