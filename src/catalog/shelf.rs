//! The installed files of one kind, each loaded on first use and then kept.

use std::sync::OnceLock;

use super::{Catalog, CatalogError, Entry, Kind, Origin};
use crate::text::Name;

/// Verifying asks for a list and a ruleset for every replay, so neither the folder nor a file,
/// even a broken one, may be read twice.
pub(super) struct Shelf<T> {
    kind: Kind,
    slots: OnceLock<Vec<Slot<T>>>,
}

pub(super) struct Slot<T> {
    pub entry: Entry,
    loaded: OnceLock<Result<T, CatalogError>>,
}

impl<T> Shelf<T> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, slots: OnceLock::new() }
    }

    /// The slots, in the order of lookup.
    pub fn slots(&self, catalog: &Catalog) -> &[Slot<T>] {
        self.slots.get_or_init(|| {
            let slot = |entry| Slot { entry, loaded: OnceLock::new() };
            catalog.entries(self.kind).into_iter().map(slot).collect()
        })
    }

    pub fn at_home(&self, catalog: &Catalog) -> impl Iterator<Item = &Slot<T>> + use<'_, T> {
        self.slots(catalog).iter().filter(|slot| slot.entry.origin != Origin::BuiltIn)
    }

    /// The error for a name that is not on the shelf.
    pub fn lacks(&self, catalog: &Catalog, name: &Name) -> CatalogError {
        let names = self.slots(catalog).iter().map(|slot| slot.entry.name.clone());
        CatalogError::unknown(self.kind, name.as_str(), names)
    }

    pub fn slot_of(&self, catalog: &Catalog, entry: &Entry) -> Option<&Slot<T>> {
        self.slots(catalog).iter().find(|slot| slot.entry == *entry)
    }

    /// The slot that a name stands for.
    pub fn named(&self, catalog: &Catalog, name: &Name) -> Option<&Slot<T>> {
        let entries = self.slots(catalog).iter().map(|slot| &slot.entry);
        self.slot_of(catalog, catalog.first_named(entries, name)?)
    }
}

impl<T: Clone> Slot<T> {
    pub fn get(
        &self,
        load: impl FnOnce(&Entry) -> Result<T, CatalogError>,
    ) -> Result<T, CatalogError> {
        self.loaded.get_or_init(|| load(&self.entry)).clone()
    }
}
