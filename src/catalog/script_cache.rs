//! Finds the script that a replay refers to. Only one that the user installed or named is run.

use super::Catalog;
use polydle_core::words::Fingerprint;
use polydle_lua::{Kind, Script, ScriptError};

/// The scripts of one kind that have been loaded so far.
pub(crate) struct Scripts<T> {
    kind: Kind,
    load: fn(Script) -> Result<T, ScriptError>,
    loaded: Vec<(Fingerprint, Result<T, ScriptError>)>,
    /// A miss reads every installed script, and a file tends to ask for the same one again.
    last_miss: Option<Fingerprint>,
}

impl<T> Scripts<T> {
    pub fn new(kind: Kind, load: fn(Script) -> Result<T, ScriptError>) -> Self {
        Self { kind, load, loaded: Vec::new(), last_miss: None }
    }

    /// Loads a script that the user named.
    pub fn add(&mut self, script: Script) -> Result<(), ScriptError> {
        self.loaded.push((script.fingerprint(), Ok((self.load)(script)?)));
        Ok(())
    }

    pub fn find(
        &mut self,
        catalog: &Catalog,
        wanted: Fingerprint,
    ) -> Option<Result<&T, &ScriptError>> {
        let is_wanted = |(fingerprint, _): &(Fingerprint, _)| *fingerprint == wanted;
        if !self.loaded.iter().any(is_wanted) && self.last_miss != Some(wanted) {
            match catalog.script_by_fingerprint(self.kind, wanted) {
                Some(script) => self.loaded.push((wanted, (self.load)(script))),
                None => self.last_miss = Some(wanted),
            }
        }
        self.loaded.iter().find(|script| is_wanted(script)).map(|(_, script)| script.as_ref())
    }
}
