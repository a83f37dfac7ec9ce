//! Rulesets by name and path.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::cache::CachedFile;
use super::entry::built_in_entries;
use super::{Catalog, CatalogError, Entry, Kind, Origin, Setup};
use polydle_core::game::Ruleset;
use polydle_core::text::{Fields, Mistake, Mistakes, Name, Source};
use polydle_core::words::WordList;

impl Catalog {
    /// A ruleset by name or path.
    pub fn ruleset(&self, name_or_path: &str) -> Result<Setup, CatalogError> {
        match self.find(Kind::Ruleset, name_or_path) {
            Ok(entry) => self.setup_of(&entry),
            Err(unknown) => {
                let name = name_or_path.parse().ok();
                name.and_then(|name| self.ruleset_by_declared_name(&name)).ok_or(unknown)
            }
        }
    }

    /// The installed ruleset that a replay names.
    pub fn named_ruleset(&self, name: &Name) -> Result<Setup, CatalogError> {
        match self.rulesets.named(&self.folders, name) {
            Some(file) => self.setup_in(file),
            None => self
                .ruleset_by_declared_name(name)
                .ok_or_else(|| self.rulesets.unknown_name(&self.folders, name)),
        }
    }

    /// The rules that count as standard under this name: the built-in ruleset on its built-in
    /// list, even if files at home hide them, or else the installed one.
    pub fn standard_ruleset(&self, name: &Name) -> Option<Setup> {
        let is_it = |entry: &Entry| entry.name == *name && entry.origin == Origin::BuiltIn;
        let Some(file) = self.standards.files(&self.folders).iter().find(|file| is_it(&file.entry))
        else {
            return self.ruleset_by_declared_name(name);
        };
        let load = |entry: &Entry| {
            let ruleset = Ruleset::from_toml(&entry.read()?)?;
            let list = self.built_in_list(&ruleset.words)?;
            Ok(Setup::new(ruleset, list))
        };
        file.get(load).ok()
    }

    /// Every built-in ruleset, on its built-in list.
    pub(crate) fn built_in_rulesets(&self) -> Vec<Setup> {
        let entries = built_in_entries(Kind::Ruleset);
        entries.iter().filter_map(|entry| self.standard_ruleset(&entry.name)).collect()
    }

    /// Reads the ruleset in an entry's file, and finds its list.
    pub fn setup_of(&self, entry: &Entry) -> Result<Setup, CatalogError> {
        let source = entry.read()?;
        let ruleset = Ruleset::from_toml(&source)?;
        let list =
            self.list_of_ruleset(entry, &source, &ruleset.words, ruleset.words_span.clone())?;
        Ok(Setup::new(ruleset, list))
    }

    /// What is wrong with the list that a ruleset asks for, whatever else is wrong with the ruleset.
    pub fn fault_in_list_of(&self, entry: &Entry) -> Option<CatalogError> {
        let source = entry.read().ok()?;
        let words = Fields::parse(&source).ok()?.optional::<String>("words")?;
        self.list_of_ruleset(entry, &source, words.get_ref(), words.span()).err()
    }

    /// The names and texts of the files that make the ruleset at `path` on any machine, when they
    /// are in one folder. The ruleset's own is first.
    #[cfg(feature = "web")]
    pub(crate) fn ruleset_files(&self, path: &Path) -> Result<Vec<(String, String)>, CatalogError> {
        let entry = Entry::at(Kind::Ruleset, path);
        let (source, Setup { rules, list, .. }) = (entry.read()?, self.setup_of(&entry)?);
        let (ruleset, mut text) = (Ruleset::from_toml(&source)?, source.text().to_owned());
        let folder = path.parent().unwrap_or(path);
        let by_path = self.find_from(folder, Kind::List, &ruleset.words.replace('\\', "/"));
        let mut entries = by_path.into_iter().chain(self.entries(Kind::List));
        let own = entries.find(|it| self.list_of(it).is_ok_and(|it| it.hash() == list.hash()));
        let mut files = Vec::new();
        if let Some(own) = own.filter(|it| it.origin != Origin::BuiltIn) {
            let name = format!("{}.words.toml", rules.name);
            text.replace_range(ruleset.words_span, &format!("\"./{name}\""));
            files.push((name, own.read()?.text().to_owned()));
        }
        files.insert(0, (format!("{}.toml", rules.name), text));
        Ok(files)
    }

    fn list_of_ruleset(
        &self,
        entry: &Entry,
        source: &Source,
        words: &str,
        span: Range<usize>,
    ) -> Result<Arc<WordList>, CatalogError> {
        let folder = entry.origin.path().and_then(Path::parent).unwrap_or(Path::new(""));
        // A ruleset written on Windows must find its list elsewhere too.
        self.list_from(folder, &words.replace('\\', "/")).map_err(|error| {
            if !error.is_missing() {
                return error;
            }
            Mistakes::new(source, vec![Mistake::new(span, error.to_string())]).into()
        })
    }

    /// Makes known the lists that rulesets at home give by path.
    pub(super) fn load_lists_of_rulesets(&self) {
        self.setups_at_home().for_each(drop);
    }

    /// A ruleset at home by the name inside it, which is the one that replays carry.
    fn ruleset_by_declared_name(&self, name: &Name) -> Option<Setup> {
        let own_file = self.rulesets.at_home(&self.folders).filter(|file| file.entry.name == *name);
        let own_file = own_file.filter_map(|file| self.setup_in(file).ok());
        own_file.chain(self.setups_at_home()).find(|setup| setup.rules.name == *name)
    }

    fn setups_at_home(&self) -> impl Iterator<Item = Setup> {
        self.rulesets.at_home(&self.folders).filter_map(|file| self.setup_in(file).ok())
    }

    fn setup_in(&self, file: &CachedFile<Setup>) -> Result<Setup, CatalogError> {
        file.get(|entry| self.setup_of(entry))
    }
}
