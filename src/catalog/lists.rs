//! Word lists by name, path and fingerprint.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Catalog, CatalogError, Entry, Kind, Origin, Result};
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, WordList};

type List = Arc<WordList>;

impl Catalog {
    /// A list by name or path. One given by path is remembered, so that replays can name it.
    pub fn list(&self, name_or_path: &str) -> Result<List> {
        self.list_or_declared(self.find(Kind::List, name_or_path), name_or_path)
    }

    /// The list that was `found`, or else the one at home that declares `name`.
    pub(super) fn list_or_declared(&self, found: Result<Entry>, name: &str) -> Result<List> {
        let declared = |unknown| self.lists.declaring(self, name).ok_or(unknown);
        found.map_or_else(declared, |entry| self.list_of(&entry))
    }

    pub fn list_of(&self, entry: &Entry) -> Result<List> {
        if let Some(installed) = self.lists.get(self, entry) {
            return installed;
        }
        let mut given = self.lists.given.lock();
        if let Some((_, list)) = given.iter().find(|(known, _)| known == entry) {
            return Ok(list.clone());
        }
        Ok(given.push_mut((entry.clone(), load(self, entry)?)).1.clone())
    }

    /// The list that a replay names: one that was given by path, else an installed one.
    pub fn named_list(&self, name: &Name) -> Result<List> {
        self.lists.named(self, name)
    }

    /// The known list with this fingerprint; among several, the one with this name.
    pub fn list_by_fingerprint(&self, wanted: Fingerprint, name: &Name) -> Option<List> {
        let fits = |list: &List| list.fingerprint() == wanted;
        // Nearly always the name is right, and no other list has to be read.
        let is_likely = |it: &Entry| it.name == *name || matches!(it.origin, Origin::Path(_));
        self.lists.sound(self, is_likely).find(|it| fits(it) && it.name() == name).or_else(|| {
            self.load_rulesets_at_home();
            self.lists.sound(self, |_| true).filter(fits).min_by_key(|it| it.name() != name)
        })
    }

    /// Whether polydle ships this list, even if one at home hides it.
    pub fn ships(&self, list: &WordList) -> bool {
        let entry = Entry::built_in(Kind::List, list.name().clone());
        self.list_of(&entry).is_ok_and(|shipped| shipped.hash() == list.hash())
    }

    /// The files that are read only once, so that a change to one goes unseen.
    pub fn cached_paths(&self) -> Vec<PathBuf> {
        let kinds = [Kind::List, Kind::Ruleset, Kind::Feedback];
        let mut entries = kinds.map(|kind| self.entries(kind)).concat();
        entries.extend(self.lists.given.lock().iter().map(|(entry, _)| entry.clone()));
        entries.iter().filter_map(|entry| entry.origin.path().map(Path::to_owned)).collect()
    }
}

pub(super) fn load(_: &Catalog, entry: &Entry) -> Result<List> {
    let source = entry.read()?;
    if !source.text().contains('=') {
        let help = "`polydle words import` makes one from a file of words";
        let message = format!("{} is not a list's TOML file; {help}", entry.origin);
        return Err(CatalogError::Invalid(message));
    }
    Ok(Arc::new(WordList::from_toml(&source)?))
}
