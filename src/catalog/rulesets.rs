//! Rulesets by name and path.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::cache::CachedFile;
use super::entry::built_in_entries;
use super::{Catalog, CatalogError, Entry, Kind, Origin, Setup};
use polydle_core::game::{FeedbackId, Rules, Ruleset};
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
            let script = ruleset.feedback.as_ref().and_then(|name| name.get_ref().parse().ok());
            let script = script.map(|name| Entry { kind: Kind::Feedback, name, ..entry.clone() });
            let feedback = script.map(|it| self.feedback_of(&it)).transpose()?;
            self.set_up(ruleset, &list, feedback)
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
        let feedback = ruleset.feedback.as_ref().map(|script| {
            let find = |folder: &Path, text: &str| {
                self.feedback_of(&self.find_from(folder, Kind::Feedback, text)?)
            };
            named_by(entry, &source, (script.get_ref(), script.span()), find)
        });
        self.set_up(ruleset, &list, feedback.transpose()?)
    }

    fn set_up(
        &self,
        Ruleset { rules, description, .. }: Ruleset,
        list: &Arc<WordList>,
        feedback: Option<FeedbackId>,
    ) -> Result<Setup, CatalogError> {
        let list = self.with_feedback(list, feedback.as_ref())?;
        Ok(Setup { rules: Rules { feedback, ..rules }, list, description })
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
        let (mut files, mut paths) = (Vec::new(), Vec::new());
        if let Some(own) = own.filter(|it| it.origin != Origin::BuiltIn) {
            let name = format!("{}.words.toml", rules.name);
            paths.push((ruleset.words_span, name.clone()));
            files.push((name, own.read()?.text().to_owned()));
        }
        if let Some((key, id)) = ruleset.feedback.zip(rules.feedback.as_ref()) {
            // A script's name is that of its file, and is in every replay.
            let name = format!("{}.feedback/{}.lua", rules.name, id.name);
            paths.push((key.span(), name.clone()));
            files.push((name, self.feedback_script(id)?.source().text().to_owned()));
        }
        paths.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        paths.into_iter().for_each(|(span, it)| text.replace_range(span, &format!("\"./{it}\"")));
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
        named_by(entry, source, (words, span), |folder, text| self.list_from(folder, text))
    }

    /// Makes known the lists and scripts that rulesets at home give by path.
    pub(super) fn load_rulesets_at_home(&self) {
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

/// Loads what a ruleset asks for by name, or by a path from its folder.
fn named_by<T>(
    ruleset: &Entry,
    source: &Source,
    (text, span): (&str, Range<usize>),
    load: impl FnOnce(&Path, &str) -> Result<T, CatalogError>,
) -> Result<T, CatalogError> {
    let folder = ruleset.origin.path().and_then(Path::parent).unwrap_or(Path::new(""));
    // A ruleset written on Windows must find its files elsewhere too.
    load(folder, &text.replace('\\', "/")).map_err(|error| {
        if !error.is_missing() {
            return error;
        }
        Mistakes::new(source, vec![Mistake::new(span, error.to_string())]).into()
    })
}
