//! The installed files of one kind, each loaded on first use and then kept.

use std::sync::OnceLock;

use super::{Catalog, CatalogError, Entry, Kind, Result};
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
    files: OnceLock<Vec<File<T>>>,
}

impl<T: Clone> Cache<T> {
    pub fn new(kind: Kind, load: Load<T>, declared_name: fn(&T) -> &Name) -> Self {
        Self { kind, load, declared_name, files: OnceLock::new() }
    }

    fn files(&self, catalog: &Catalog) -> &[File<T>] {
        let file = |entry| (entry, OnceLock::new());
        self.files.get_or_init(|| catalog.entries(self.kind).into_iter().map(file).collect())
    }

    fn load(&self, catalog: &Catalog, (entry, loaded): &File<T>) -> Result<T> {
        loaded.get_or_init(|| (self.load)(catalog, entry)).clone()
    }

    /// None if the entry is not among the installed files.
    pub fn get(&self, catalog: &Catalog, entry: &Entry) -> Option<Result<T>> {
        Some(self.load(catalog, self.files(catalog).iter().find(|file| file.0 == *entry)?))
    }

    /// The wanted files in the order of lookup. A broken one must not stop the search for another.
    pub fn sound(
        &self,
        catalog: &Catalog,
        is_wanted: impl Fn(&Entry) -> bool,
    ) -> impl Iterator<Item = T> {
        self.files(catalog).iter().filter(move |file| is_wanted(&file.0)).filter_map(move |file| {
            let (origin, loaded) = (&file.0.origin, self.load(catalog, file).ok());
            if loaded.is_none() && self.kind == Kind::List {
                catalog
                    .notify(format!("{origin} cannot be loaded; `polydle check` on it says why"));
            }
            loaded
        })
    }

    /// The file that has this name, or else the one at home that declares it.
    pub fn named(&self, catalog: &Catalog, name: &Name) -> Result<T> {
        let entries = || self.files(catalog).iter().map(|file| &file.0);
        let names = entries().map(|entry| entry.name.clone());
        let unknown = || Err(CatalogError::unknown(self.kind, name.as_str(), names));
        let file = catalog.first_named(entries(), name).and_then(|it| self.get(catalog, it));
        file.or_else(|| self.declaring(catalog, name.as_str()).map(Ok)).unwrap_or_else(unknown)
    }

    /// The file at home that declares this name, whatever it was saved as.
    pub fn declaring(&self, catalog: &Catalog, name: &str) -> Option<T> {
        let name: Name = name.parse().ok()?;
        let own_file = self.sound(catalog, |it| !it.is_built_in() && it.name == name);
        let at_home = self.sound(catalog, |it| !it.is_built_in());
        own_file.chain(at_home).find(|it| *(self.declared_name)(it) == name)
    }
}
