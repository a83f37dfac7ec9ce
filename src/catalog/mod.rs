//! Finds lists, rulesets, scripts, league files and books: at home, built in, or by path.
//!
//! What a user types may be a name or a path. What a replay says is only ever a [`Name`], so a
//! stranger's replay cannot make the program open a file of its choosing.

mod books;
mod bots;
mod built_in;
mod cache;
mod chosen;
mod entry;
mod error;
mod feedback;
pub mod files;
mod folders;
pub(crate) mod import;
mod installed;
mod kind;
mod limit;
mod lists;
mod lookup;
mod packs;
mod rule_options;
mod rulesets;
mod script_cache;
mod scripts;
mod setup;
mod starters;
mod themes;

use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;

pub use built_in::{built_in, built_in_under};
pub(crate) use chosen::{OwnPuzzle, split_answers};
pub use entry::{Entry, Origin, name_after};
pub use error::CatalogError;
pub(crate) use installed::{Facts, Installed};
pub use kind::Kind;
pub(crate) use lookup::CatalogLookup;
pub(crate) use packs::{Pack, SheetOptions};
pub(crate) use rule_options::RuleOptions;
pub(crate) use script_cache::Scripts;
pub use setup::Setup;
pub(crate) use starters::{Starter, editor_files};
pub(crate) use themes::{built_in_look, load_theme};

use cache::FileCache;
use feedback::Feedbacks;
use folders::Folders;
use polydle_core::text::Name;
use polydle_core::words::WordList;
use polydle_lua::Budget;
use polydle_solver::Solver;

/// Called when a search for an opener starts. What it returns is told of each share of the work,
/// out of 1, and is dropped when the search ends.
type StartProgress = fn() -> Box<dyn Fn(f64) + Sync>;

/// Everything that is installed. Nothing is read until it is asked for, and a list or an installed
/// ruleset is read only once.
pub struct Catalog {
    folders: Folders,
    pub(crate) budget: Budget,
    lists: FileCache<Arc<WordList>>,
    rulesets: FileCache<Setup>,
    /// The built-in rulesets on their built-in lists.
    standards: FileCache<Setup>,
    lists_by_path: Mutex<Vec<(PathBuf, Arc<WordList>)>>,
    feedbacks: Feedbacks,
    solvers: Mutex<Vec<Arc<Solver>>>,
    start_progress: Option<StartProgress>,
}

impl Catalog {
    /// A catalog of the built-in files and those in `home`.
    pub fn new(home: Option<PathBuf>) -> Self {
        Self {
            folders: Folders { home, listener: None, notices_given: Mutex::default() },
            budget: Budget::default(),
            lists: FileCache::new(Kind::List),
            rulesets: FileCache::new(Kind::Ruleset),
            standards: FileCache::new(Kind::Ruleset),
            lists_by_path: Mutex::default(),
            feedbacks: Feedbacks::new(),
            solvers: Mutex::default(),
            start_progress: None,
        }
    }

    /// The user's catalog, at home in `$POLYDLE_HOME` or else in the platform's data folder.
    pub fn open() -> Self {
        let chosen = std::env::var_os("POLYDLE_HOME").filter(|folder| !folder.is_empty());
        Self::new(chosen.map(PathBuf::from).or_else(|| {
            let platform = etcetera::base_strategy::choose_native_strategy().ok()?;
            Some(platform.data_dir().join("polydle"))
        }))
    }

    /// Has `listener` told, once each, of things such as a user's file hiding a built-in one.
    pub fn on_notice(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.folders.listener = Some(Box::new(listener));
        self
    }

    /// Passes a notice on to the listener, once.
    pub(crate) fn notify(&self, notice: String) {
        self.folders.notify(notice);
    }

    /// Reports the progress of each search for an opener.
    pub(crate) fn on_progress(mut self, start: StartProgress) -> Self {
        self.start_progress = Some(start);
        self
    }

    /// The home folder, which may not exist yet.
    pub fn home(&self) -> Result<&Path, CatalogError> {
        self.folders.home.as_deref().ok_or(CatalogError::NoHome)
    }

    /// Where a file of this kind and name belongs at home.
    pub fn home_path(&self, kind: Kind, name: &Name) -> Result<PathBuf, CatalogError> {
        Ok(self.folders.folder(kind)?.join(format!("{name}.{}", kind.extension())))
    }

    /// The files of one kind in the order of lookup: those at home, then all the built-in ones.
    pub fn entries(&self, kind: Kind) -> Vec<Entry> {
        self.folders.entries(kind)
    }

    /// The names of one kind, sorted.
    pub fn names(&self, kind: Kind) -> Vec<Name> {
        let mut names: Vec<Name> = self.entries(kind).into_iter().map(|entry| entry.name).collect();
        names.sort();
        names.dedup();
        names
    }

    /// Finds a file by name or path.
    pub fn find(&self, kind: Kind, name_or_path: &str) -> Result<Entry, CatalogError> {
        self.find_from(Path::new(""), kind, name_or_path)
    }

    /// Text with a separator or the kind's extension is a path from `base`. Other text is a name,
    /// and a path only if nothing has that name.
    pub(crate) fn find_from(
        &self,
        base: &Path,
        kind: Kind,
        text: &str,
    ) -> Result<Entry, CatalogError> {
        let path = base.join(text);
        let has_folder = text.contains(path::is_separator);
        let has_extension = entry::has_extension(Path::new(text), kind);
        if has_folder || has_extension && path.exists() {
            return Ok(Entry::at(kind, &path));
        }
        let name = text.parse::<Name>().ok();
        if let Some(entry) = name.and_then(|name| self.find_name(kind, &name)) {
            return Ok(entry);
        }
        let names = self.names(kind);
        // `wordle.toml` for `wordle` deserves a suggestion; `lost.toml` is just a missing file.
        if path.is_file() || has_extension && !names.contains(&name_after(&path)) {
            return Ok(Entry::at(kind, &path));
        }
        let choices = if has_extension { vec![name_after(&path)] } else { names };
        Err(CatalogError::unknown(kind, text, choices))
    }

    /// Finds an installed file, never one by path.
    pub fn find_name(&self, kind: Kind, name: &Name) -> Option<Entry> {
        let entries = self.entries(kind);
        self.folders.first_named(entries.iter(), name).cloned()
    }
}

/// The catalog's caches are whole after every step, so a poisoned lock is harmless.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
