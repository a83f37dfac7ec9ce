//! Lua scripts by name, path and fingerprint.

use super::{Catalog, CatalogError, Entry, Kind, built_in, built_in_under};
use crate::script::{self, Budget, Script};
use crate::text::Source;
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

    /// The installed or once released script with this fingerprint. It may read every script of the kind.
    pub fn script_by_fingerprint(&self, kind: script::Kind, wanted: Fingerprint) -> Option<Script> {
        let entries = self.entries(kind.into());
        let installed = entries.iter().filter_map(|entry| self.script_of(entry).ok());
        let earlier = self.earlier_bots().filter(|_| kind == script::Kind::Bot);
        installed.chain(earlier).find(|script| script.fingerprint() == wanted)
    }

    /// The fingerprints that a built-in bot had in earlier releases.
    pub(crate) fn earlier_fingerprints(&self, bot: &Script) -> Vec<Fingerprint> {
        let is_built_in = built_in(bot.source().origin()) == Some(bot.source().text());
        let earlier = self.earlier_bots().filter(|it| is_built_in && it.name() == bot.name());
        earlier.map(|it| it.fingerprint()).collect()
    }

    /// Built-in bots as they were released, for their replays. Each is in `NAME-VERSION.lua`.
    fn earlier_bots(&self) -> impl Iterator<Item = Script> {
        const FOLDER: &str = "scripts/released/bots/";
        built_in_under(FOLDER).filter_map(|(path, text)| {
            let name = path[FOLDER.len()..].rsplit_once('-')?.0.parse().ok()?;
            Some(Script::new(name, Source::new(path, text), self.budget))
        })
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
    fn every_released_bot_is_found_by_its_fingerprint() {
        for (name, fingerprint) in [
            ("first", "6fc596eb5fd35c34"),
            ("random", "0f787cb6297dae78"),
            ("frequency", "39df78b6c6d1c351"),
            ("opening", "299c5e2b39568d52"),
            ("minimax", "101e87611bce5a30"),
            ("entropy", "ccd381242b98c63b"),
            ("best", "715d83841c5e3925"),
        ] {
            let wanted = fingerprint.parse().unwrap();
            let found = Catalog::new(None).script_by_fingerprint(script::Kind::Bot, wanted);
            assert_eq!(found.expect(name).name().as_str(), name);
        }
    }
}
