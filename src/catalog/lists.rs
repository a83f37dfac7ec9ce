//! Word lists by name, path and fingerprint.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Catalog, CatalogError, Entry, Kind, Result, lock};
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

    /// The list in an entry's file.
    pub fn list_of(&self, entry: &Entry) -> Result<List> {
        if let Some(installed) = self.lists.get(self, entry) {
            return installed;
        }
        let path = entry.origin.path().unwrap_or(Path::new(""));
        let mut known = lock(&self.lists_by_path);
        if let Some((_, list)) = known.iter().find(|(known, _)| known == path) {
            return Ok(list.clone());
        }
        Ok(known.push_mut((path.to_owned(), load(self, entry)?)).1.clone())
    }

    /// The list that a replay names: one that was given by path, else an installed one.
    pub fn named_list(&self, name: &Name) -> Result<List> {
        let by_path = self.list_by_path(|list| list.name() == name);
        by_path.map_or_else(|| self.lists.named(self, name), Ok)
    }

    /// The known list with this fingerprint; among several, the one with this name.
    pub fn list_by_fingerprint(&self, wanted: Fingerprint, name: &Name) -> Option<List> {
        let is_exact = |list: &List| list.fingerprint() == wanted && list.name() == name;
        // Nearly always the name is right, and no other list has to be read.
        let namesake = || self.lists.sound(self, |entry| entry.name == *name).find(is_exact);
        self.list_by_path(is_exact).or_else(namesake).or_else(|| {
            self.load_rulesets_at_home();
            let by_path = lock(&self.lists_by_path).clone().into_iter().map(|(_, list)| list);
            let known = by_path.chain(self.lists.sound(self, |_| true));
            known.filter(|it| it.fingerprint() == wanted).min_by_key(|it| it.name() != name)
        })
    }

    /// A built-in list, even if one at home hides it.
    pub(super) fn built_in_list(&self, name: &str) -> Option<List> {
        self.lists.sound(self, |entry| entry.is_built_in() && entry.name.as_str() == name).next()
    }

    /// Whether polydle ships this list.
    pub fn ships(&self, list: &WordList) -> bool {
        self.built_in_list(list.name().as_str()).is_some_and(|it| it.hash() == list.hash())
    }

    /// The files that are read only once, so that a change to one goes unseen.
    pub(crate) fn cached_paths(&self) -> Vec<PathBuf> {
        let kinds = [Kind::List, Kind::Ruleset, Kind::Feedback].into_iter();
        let at_home = kinds.flat_map(|kind| self.entries(kind));
        let at_home = at_home.filter_map(|entry| entry.origin.path().map(Path::to_owned));
        at_home.chain(lock(&self.lists_by_path).iter().map(|(path, _)| path.clone())).collect()
    }

    fn list_by_path(&self, is_wanted: impl Fn(&List) -> bool) -> Option<List> {
        lock(&self.lists_by_path).iter().map(|(_, list)| list).find(|it| is_wanted(it)).cloned()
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
