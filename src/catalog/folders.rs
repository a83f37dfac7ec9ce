//! Lists the installed files, and tells the user of anything odd among them.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::{CatalogError, Entry, Kind, Origin, entry};
use polydle_core::text::Name;

type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// The folders at home and the built-in ones.
pub(super) struct Folders {
    pub home: Option<PathBuf>,
    pub listener: Option<Listener>,
    pub notices_given: Mutex<HashSet<String>>,
}

impl Folders {
    pub fn entries(&self, kind: Kind) -> Vec<Entry> {
        let at_home = self.folder(kind).ok().and_then(|folder| {
            let entries = entry::home_entries(kind, &folder).map_err(|cause| {
                if !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
                    self.notify(CatalogError::unreadable(&folder, cause).to_string());
                }
            });
            entries.ok()
        });
        at_home.into_iter().flatten().chain(entry::built_in_entries(kind)).collect()
    }

    /// The entry that a name stands for, with a notice if it hides a built-in one.
    pub fn first_named<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry>,
        name: &Name,
    ) -> Option<&'a Entry> {
        let mut named = entries.filter(|entry| entry.name == *name);
        let first = named.next()?;
        if named.any(|entry| entry.origin == Origin::BuiltIn) {
            self.notify(format!(
                "{} hides the built-in {} `{name}`",
                first.origin,
                first.kind.noun()
            ));
        }
        Some(first)
    }

    pub fn folder(&self, kind: Kind) -> Result<PathBuf, CatalogError> {
        let mut folder = self.home.clone().ok_or(CatalogError::NoHome)?;
        folder.extend(kind.folder().split('/'));
        Ok(folder)
    }

    pub fn notify(&self, notice: String) {
        let given = || self.notices_given.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(listener) = self.listener.as_ref().filter(|_| given().insert(notice.clone())) {
            listener(&notice);
        }
    }
}
