//! The installed files of one kind, each loaded on first use and then kept.

use std::sync::OnceLock;

use super::folders::Folders;
use super::{CatalogError, Entry, Kind, Origin};
use polydle_core::text::Name;

/// Verifying asks for a list and a ruleset for every replay, so neither the folder nor a file,
/// even a broken one, may be read twice.
pub(super) struct FileCache<T> {
    kind: Kind,
    files: OnceLock<Vec<CachedFile<T>>>,
}

pub(super) struct CachedFile<T> {
    pub entry: Entry,
    loaded: OnceLock<Result<T, CatalogError>>,
}

impl<T> FileCache<T> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, files: OnceLock::new() }
    }

    /// The files, in the order of lookup.
    pub fn files(&self, folders: &Folders) -> &[CachedFile<T>] {
        self.files.get_or_init(|| {
            let file = |entry| CachedFile { entry, loaded: OnceLock::new() };
            folders.entries(self.kind).into_iter().map(file).collect()
        })
    }

    pub fn at_home(&self, folders: &Folders) -> impl Iterator<Item = &CachedFile<T>> + use<'_, T> {
        self.files(folders).iter().filter(|file| file.entry.origin != Origin::BuiltIn)
    }

    /// The error for a name that is not installed.
    pub fn unknown_name(&self, folders: &Folders, name: &Name) -> CatalogError {
        let names = self.files(folders).iter().map(|file| file.entry.name.clone());
        CatalogError::unknown(self.kind, name.as_str(), names)
    }

    pub fn file_of(&self, folders: &Folders, entry: &Entry) -> Option<&CachedFile<T>> {
        self.files(folders).iter().find(|file| file.entry == *entry)
    }

    /// The file that a name stands for.
    pub fn named(&self, folders: &Folders, name: &Name) -> Option<&CachedFile<T>> {
        let entries = self.files(folders).iter().map(|file| &file.entry);
        self.file_of(folders, folders.first_named(entries, name)?)
    }
}

impl<T: Clone> CachedFile<T> {
    pub fn get(
        &self,
        load: impl FnOnce(&Entry) -> Result<T, CatalogError>,
    ) -> Result<T, CatalogError> {
        self.loaded.get_or_init(|| load(&self.entry)).clone()
    }
}
