//! Finds the bot that a replay refers to, and gives it what it had when it played.

use super::{Catalog, Scripts};
use polydle_core::replay::Replay;
use polydle_core::words::{Fingerprint, WordList};
use polydle_lua::inputs::{self, Files, Inputs};
use polydle_lua::{Bot, Kind, Script, ScriptError};

/// A match's record alternates between its entries. Keeping them loaded runs each `setup` once.
const MAX_LOADED: usize = 512;

/// The bots that one verifier has loaded.
pub(crate) struct Bots {
    scripts: Scripts<Script>,
    pub files: Files,
    loaded: Vec<(Fingerprint, Inputs, Result<Bot, ScriptError>)>,
}

impl Bots {
    pub fn new() -> Self {
        Self { scripts: Scripts::new(Kind::Bot, Ok), files: Files::default(), loaded: Vec::new() }
    }

    /// Adds a script that the user named.
    pub fn add(&mut self, script: Script) -> Result<(), ScriptError> {
        // One that reads its inputs may not load without them.
        if !script.mentions("params") && !script.mentions("data") {
            Bot::new(script.clone())?;
        }
        self.scripts.add(script)
    }

    /// None if the script is not here. An error is text for the user.
    pub fn find(
        &mut self,
        catalog: &Catalog,
        replay: &Replay,
        list: &WordList,
    ) -> Option<Result<&Bot, String>> {
        let wanted = inputs::script_of(replay)?;
        let script = self.scripts.find(catalog, wanted)?.ok()?;
        let inputs = match Inputs::read(replay, list, &mut self.files) {
            Ok(inputs) => inputs,
            Err(missing) => return Some(Err(missing)),
        };
        let known = self.loaded.iter().position(|it| it.0 == wanted && it.1 == inputs);
        let place = known.unwrap_or_else(|| {
            self.loaded.truncate(MAX_LOADED - 1);
            let bot = Bot::new(script.clone().with_inputs(inputs.clone()));
            self.loaded.push((wanted, inputs, bot));
            self.loaded.len() - 1
        });
        Some(self.loaded[place].2.as_ref().map_err(ScriptError::summary))
    }
}
