//! Lua scripts by name, path and fingerprint.

use super::{Catalog, CatalogError, Entry};
use polydle_core::words::Fingerprint;
use polydle_lua::{Budget, Script};

impl Catalog {
    /// Gives every script that it loads this budget.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// A script by name or path. It is read afresh each time, so edits are picked up.
    pub fn script(
        &self,
        kind: polydle_lua::Kind,
        name_or_path: &str,
    ) -> Result<Script, CatalogError> {
        self.script_of(&self.find(kind.into(), name_or_path)?)
    }

    /// The installed script with this fingerprint. It may read every script of the kind.
    pub fn script_by_fingerprint(
        &self,
        kind: polydle_lua::Kind,
        wanted: Fingerprint,
    ) -> Option<Script> {
        let entries = self.entries(kind.into());
        let mut scripts = entries.iter().filter_map(|entry| self.script_of(entry).ok());
        scripts.find(|script| script.fingerprint() == wanted)
    }

    /// The script in an entry's file.
    pub fn script_of(&self, entry: &Entry) -> Result<Script, CatalogError> {
        Ok(Script::new(entry.name.clone(), entry.read()?, self.budget))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shipped_bot_is_found_by_its_fingerprint() {
        for (name, fingerprint) in [
            ("first", "6fc596eb5fd35c34"),
            ("random", "0f787cb6297dae78"),
            ("opening", "299c5e2b39568d52"),
            ("minimax", "101e87611bce5a30"),
            ("entropy", "ccd381242b98c63b"),
            ("best", "715d83841c5e3925"),
        ] {
            let wanted = fingerprint.parse().unwrap();
            let found = Catalog::new(None).script_by_fingerprint(polydle_lua::Kind::Bot, wanted);
            assert_eq!(found.expect(name).name().as_str(), name);
        }
    }
}
