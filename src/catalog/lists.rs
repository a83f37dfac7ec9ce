//! Word lists by name, path and fingerprint.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::CachedFile;
use super::{Catalog, CatalogError, Entry, Kind, Origin, lock};
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, WordList};

type Loaded = Result<Arc<WordList>, CatalogError>;

impl Catalog {
    /// A list by name or path. One given by path is remembered, so that replays can name it.
    pub fn list(&self, name_or_path: &str) -> Loaded {
        self.list_from(Path::new(""), name_or_path)
    }

    pub(super) fn list_from(&self, base: &Path, name_or_path: &str) -> Loaded {
        match self.find_from(base, Kind::List, name_or_path) {
            Ok(entry) => self.list_of(&entry),
            Err(unknown) => {
                let name = name_or_path.parse().ok();
                name.and_then(|name| self.list_by_declared_name(&name)).ok_or(unknown)
            }
        }
    }

    /// The list in an entry's file.
    pub fn list_of(&self, entry: &Entry) -> Loaded {
        if let Some(file) = self.lists.file_of(&self.folders, entry) {
            return file.get(load);
        }
        let path = entry.origin.path().unwrap_or(Path::new(""));
        let mut known = lock(&self.lists_by_path);
        if let Some((_, list)) = known.iter().find(|(known, _)| known == path) {
            return Ok(list.clone());
        }
        let list = load(entry)?;
        known.push((path.to_owned(), list.clone()));
        Ok(list)
    }

    /// The list that a replay names: one that was given by path, else an installed one.
    pub fn named_list(&self, name: &Name) -> Loaded {
        if let Some(list) = self.list_by_path(|list| list.name() == name) {
            return Ok(list);
        }
        match self.lists.named(&self.folders, name) {
            Some(file) => file.get(load),
            None => self
                .list_by_declared_name(name)
                .ok_or_else(|| self.lists.unknown_name(&self.folders, name)),
        }
    }

    /// The known list with this fingerprint; among several, the one with this name.
    pub fn list_by_fingerprint(
        &self,
        fingerprint: Fingerprint,
        name: &Name,
    ) -> Option<Arc<WordList>> {
        let fits = |list: &WordList| list.fingerprint() == fingerprint;
        let is_exact = |list: &WordList| fits(list) && list.name() == name;
        let files = self.lists.files(&self.folders);
        // Nearly always the name is right, and no other list has to be read.
        let namesakes = files.iter().filter(|file| file.entry.name == *name);
        let exact = self
            .list_by_path(is_exact)
            .or_else(|| self.loaded(namesakes).find(|list| is_exact(list)));
        exact.or_else(|| {
            self.load_rulesets_at_home();
            let mut known: Vec<_> =
                lock(&self.lists_by_path).iter().map(|(_, list)| list.clone()).collect();
            known.extend(self.loaded(files.iter()));
            known.into_iter().filter(|list| fits(list)).min_by_key(|list| list.name() != name)
        })
    }

    /// A built-in list, even if one at home hides it.
    pub(super) fn built_in_list(&self, name: &str) -> Loaded {
        let name = name.parse().map_err(|_| CatalogError::unknown(Kind::List, name, []))?;
        self.list_of(&Entry { kind: Kind::List, name, origin: Origin::BuiltIn })
    }

    /// Whether polydle ships this list.
    pub fn ships(&self, list: &WordList) -> bool {
        self.built_in_list(list.name().as_str())
            .is_ok_and(|it| it.fingerprint() == list.fingerprint())
    }

    /// The files that are read only once, so that a change to one goes unseen.
    pub(crate) fn cached_paths(&self) -> Vec<PathBuf> {
        let kinds = [Kind::List, Kind::Ruleset, Kind::Feedback].into_iter();
        let at_home = kinds.flat_map(|kind| self.entries(kind));
        let at_home = at_home.filter_map(|entry| entry.origin.path().map(Path::to_owned));
        at_home.chain(lock(&self.lists_by_path).iter().map(|(path, _)| path.clone())).collect()
    }

    fn list_by_path(&self, is_wanted: impl Fn(&WordList) -> bool) -> Option<Arc<WordList>> {
        let known = lock(&self.lists_by_path);
        known.iter().map(|(_, list)| list).find(|list| is_wanted(list)).cloned()
    }

    /// A list at home whose file was saved under another name than the list's own.
    fn list_by_declared_name(&self, name: &Name) -> Option<Arc<WordList>> {
        self.loaded(self.lists.at_home(&self.folders)).find(|list| list.name() == name)
    }

    /// The lists of these files. A broken one must not stop the search for another.
    fn loaded<'a>(
        &'a self,
        files: impl Iterator<Item = &'a CachedFile<Arc<WordList>>>,
    ) -> impl Iterator<Item = Arc<WordList>> {
        files.filter_map(|file| {
            let origin = &file.entry.origin;
            let notice = || format!("{origin} cannot be loaded; `polydle check` on it says why");
            file.get(load).inspect_err(|_| self.folders.notify(notice())).ok()
        })
    }
}

fn load(entry: &Entry) -> Loaded {
    let source = entry.read()?;
    if !source.text().contains('=') {
        return Err(CatalogError::BareWords(source.origin().to_owned()));
    }
    Ok(Arc::new(WordList::from_toml(&source)?))
}
