//! A bot that is a function of the program in which polydle runs.

use std::path::Path;
use std::sync::Arc;

use super::Played;
use crate::catalog::name_after;
use polydle_core::game::{Game, View};
use polydle_core::text::{Name, Source, excerpt};
use polydle_core::words::Fingerprint;
use polydle_lua::{Forfeit, ScriptError};
use polydle_solver::Solver;

/// Gives a guess, or none to end the match.
type Choose = dyn Fn(View, Arc<Solver>) -> Option<String> + Send + Sync;

/// A function that plays.
#[derive(Clone)]
pub struct Function {
    /// What stands for it among the bots of a command.
    pub typed: String,
    /// What chooses its moves.
    pub choose: Arc<Choose>,
}

impl Function {
    pub(super) fn identity(&self) -> (Name, Fingerprint) {
        let name = self.typed.rsplit(':').next().unwrap_or_default();
        (name_after(Path::new(&format!("{name}.py"))), Fingerprint::of_script(&self.typed))
    }

    pub(super) fn play(
        &self,
        game: &mut Game,
        solver: &Arc<Solver>,
    ) -> Result<Played, ScriptError> {
        let error = |why: &str| ScriptError::new(&Arc::new(Source::new(&self.typed, "")), why);
        while game.outcome().is_none() {
            let typed = (self.choose)(game.view(), Arc::clone(solver));
            let typed = typed.ok_or_else(|| error("it gave no guess"))?;
            if let Err(refusal) = game.guess(&typed) {
                let why = format!("\"{}\" was refused: {refusal}", excerpt(&typed));
                return Ok(Played { forfeit: Forfeit::declare(game, error(&why)), refusals: 1 });
            }
        }
        Ok(Played { forfeit: None, refusals: 0 })
    }
}
