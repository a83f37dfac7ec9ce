//! Lua scripts by name, path and fingerprint.

use super::{Catalog, CatalogError, Entry, Kind};
use crate::script::{self, Budget, Script};
use crate::words::Fingerprint;

impl From<script::Kind> for Kind {
    fn from(kind: script::Kind) -> Self {
        match kind {
            script::Kind::Bot => Self::Bot,
            script::Kind::Theme => Self::Theme,
            script::Kind::Daily => Self::Daily,
            script::Kind::Score => Self::Score,
        }
    }
}

impl Catalog {
    /// Gives every script that it loads this budget.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// A script by name or path. It is read afresh each time, so edits are picked up.
    pub fn script(&self, kind: script::Kind, name_or_path: &str) -> Result<Script, CatalogError> {
        self.script_of(&self.find(kind.into(), name_or_path)?)
    }

    /// The installed script with this fingerprint. It may read every script of the kind.
    pub fn script_by_fingerprint(&self, kind: script::Kind, wanted: Fingerprint) -> Option<Script> {
        let entries = self.entries(kind.into());
        let mut scripts = entries.iter().filter_map(|entry| self.script_of(entry).ok());
        scripts.find(|script| script.fingerprint() == wanted)
    }

    /// The script in an entry's file.
    pub fn script_of(&self, entry: &Entry) -> Result<Script, CatalogError> {
        Ok(Script::new(entry.name.clone(), entry.read()?, self.budget))
    }
}
