//! The files of one kind, each loaded on first use and then kept.

use std::sync::OnceLock;

use parking_lot::Mutex;

use super::{Catalog, CatalogError, Entry, Kind, Origin, Result};
use polydle_core::text::Name;

type Load<T> = fn(&Catalog, &Entry) -> Result<T>;
type File<T> = (Entry, OnceLock<Result<T>>);

/// Verifying asks for a list and a ruleset for every replay, so neither the folder nor a file,
/// even a broken one, may be read twice.
pub(super) struct Cache<T> {
    kind: Kind,
    load: Load<T>,
    /// The name inside a file, which is the one that replays carry.
    declared_name: fn(&T) -> &Name,
    installed: OnceLock<Vec<File<T>>>,
    /// Those that the user gave by path, which come first in every search.
    pub given: Mutex<Vec<(Entry, T)>>,
}

impl<T: Clone> Cache<T> {
    pub fn new(kind: Kind, load: Load<T>, declared_name: fn(&T) -> &Name) -> Self {
        Self { kind, load, declared_name, installed: OnceLock::new(), given: Mutex::default() }
    }

    fn installed(&self, catalog: &Catalog) -> &[File<T>] {
        let file = |entry| (entry, OnceLock::new());
        self.installed.get_or_init(|| catalog.entries(self.kind).into_iter().map(file).collect())
    }

    fn load(&self, catalog: &Catalog, (entry, loaded): &File<T>) -> Result<T> {
        loaded.get_or_init(|| (self.load)(catalog, entry)).clone()
    }

    /// None if the entry is not among the installed files.
    pub fn get(&self, catalog: &Catalog, entry: &Entry) -> Option<Result<T>> {
        Some(self.load(catalog, self.installed(catalog).iter().find(|file| file.0 == *entry)?))
    }

    /// The wanted files in the order of lookup. A broken one must not stop the search for another.
    pub fn sound(
        &self,
        catalog: &Catalog,
        wants: impl Fn(&Entry) -> bool,
    ) -> impl Iterator<Item = T> {
        let wanted = |(entry, file): &(Entry, T)| wants(entry).then(|| file.clone());
        let given = Vec::from_iter(self.given.lock().iter().filter_map(wanted));
        let installed = self.installed(catalog).iter().filter(move |file| wants(&file.0));
        given.into_iter().chain(installed.filter_map(move |file @ (Entry { origin, .. }, _)| {
            let notice = || format!("{origin} cannot be loaded; `polydle check` on it says why");
            let loaded = self.load(catalog, file).ok();
            if loaded.is_none() && self.kind == Kind::List {
                catalog.notify(notice());
            }
            loaded
        }))
    }

    /// The file that a replay names: a given one, an installed one, or one that declares the name.
    pub fn named(&self, catalog: &Catalog, name: &Name) -> Result<T> {
        if let Some(it) = self.given.lock().iter().find(|it| (self.declared_name)(&it.1) == name) {
            return Ok(it.1.clone());
        }
        let entries = || self.installed(catalog).iter().map(|file| &file.0);
        let names = entries().map(|entry| entry.name.clone());
        let unknown = || Err(CatalogError::unknown(self.kind, name.as_str(), names));
        let file = catalog.first_named(entries(), name).and_then(|it| self.get(catalog, it));
        file.or_else(|| self.declaring(catalog, name.as_str()).map(Ok)).unwrap_or_else(unknown)
    }

    /// The file at home that declares this name, whatever it was saved as.
    pub fn declaring(&self, catalog: &Catalog, name: &str) -> Option<T> {
        let name: Name = name.parse().ok()?;
        let is_at_home = |entry: &Entry| matches!(entry.origin, Origin::Home(_));
        let own_file = self.sound(catalog, |it| is_at_home(it) && it.name == name);
        own_file.chain(self.sound(catalog, is_at_home)).find(|it| *(self.declared_name)(it) == name)
    }
}
