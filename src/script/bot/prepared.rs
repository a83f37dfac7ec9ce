//! What the `setup` hook came to, as one game sees it.

use std::cell::Cell;
use std::sync::Arc;

use mlua::Value;

use super::frozen::Frozen;
use crate::script::ScriptError;

/// None for a bot without the hook.
pub(super) type Outcome = Result<Option<Arc<Frozen>>, ScriptError>;

/// A failure counts only if the game reads `game.setup`: a script
/// for the first release may have a helper of its own under that name.
pub(super) struct Prepared {
    outcome: Outcome,
    was_read: Cell<bool>,
}

impl Prepared {
    pub fn new(outcome: Outcome) -> Self {
        Self { outcome, was_read: Cell::new(false) }
    }

    pub fn read(
        &self,
        show: impl FnOnce(&Arc<Frozen>) -> mlua::Result<Value>,
    ) -> mlua::Result<Value> {
        self.was_read.set(true);
        match &self.outcome {
            Ok(Some(frozen)) => show(frozen),
            Ok(None) => Ok(Value::Nil),
            Err(_) => Err(mlua::Error::runtime("`setup` failed")),
        }
    }

    /// The hook's failure, if this game has run into it.
    pub fn failure(&self) -> Option<&ScriptError> {
        self.outcome.as_ref().err().filter(|_| self.was_read.get())
    }
}
