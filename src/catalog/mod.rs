//! Finds lists, rulesets, scripts, league files and books: at home, built in, or by path.
//!
//! What a user types may be a name or a path. What a replay says is only ever a [`Name`], so a
//! stranger's replay cannot make the program open a file of its choosing.

mod books;
mod cache;
mod chosen;
mod entry;
mod error;
pub mod files;
pub mod import;
mod installed;
mod lists;
mod lookup;
mod packs;
mod rulesets;
mod scripts;

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use parking_lot::Mutex;

pub use chosen::{OwnPuzzle, split_answers};
pub use entry::{Entry, Kind, Origin, built_in_under, editor_files, name_after};
pub use error::{CatalogError, advice};
pub use installed::Installed;
pub use lookup::CatalogLookup;
pub use packs::{Pack, SheetOptions};
pub use rulesets::{RuleOptions, Setup};
pub use scripts::{Scripts, built_in_look, load_theme};

use cache::Cache;
use polydle_core::text::Name;
use polydle_core::words::WordList;
use polydle_lua::{Budget, Script};
use polydle_solver::Solver;

type Result<T, E = CatalogError> = std::result::Result<T, E>;

/// Called when a search for an opener starts. What it returns is told of each share of the work,
/// out of 1, and is dropped when the search ends.
type StartProgress = fn() -> Box<dyn Fn(f64) + Sync>;
type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// Everything that is installed. Nothing is read until it is asked for, and a list or an installed
/// ruleset is read only once.
pub struct Catalog {
    home: Option<PathBuf>,
    pub budget: Budget,
    listener: Option<Listener>,
    notices_given: Mutex<HashSet<String>>,
    pub start_progress: Option<StartProgress>,
    lists: Cache<Arc<WordList>>,
    rulesets: Cache<Setup>,
    /// The built-in rulesets on their built-in lists.
    standards: Cache<Setup>,
    feedbacks: Cache<Script>,
    /// Not even a feedback script that fails is run twice on a list.
    pairings: Mutex<Vec<scripts::Pairing>>,
    solvers: Mutex<Vec<Arc<Solver>>>,
}

impl Catalog {
    /// A catalog of the built-in files and those in `home`.
    pub fn new(home: Option<PathBuf>) -> Self {
        Self {
            home,
            budget: Budget::default(),
            listener: None,
            notices_given: Mutex::default(),
            start_progress: None,
            lists: Cache::new(Kind::List, lists::load, |it| it.name()),
            rulesets: Cache::new(Kind::Ruleset, Self::setup_of, |it| &it.rules.name),
            standards: Cache::new(Kind::Ruleset, Self::standard_of, |it| &it.rules.name),
            feedbacks: Cache::new(Kind::Feedback, Self::script_of, Script::name),
            pairings: Mutex::default(),
            solvers: Mutex::default(),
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
    pub fn on_notice(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Passes a notice on to the listener, once.
    pub fn notify(&self, notice: String) {
        let is_new = || self.notices_given.lock().insert(notice.clone());
        if let Some(listener) = self.listener.as_ref().filter(|_| is_new()) {
            listener(&notice);
        }
    }

    /// The home folder, which may not exist yet.
    pub fn home(&self) -> Result<&Path> {
        self.home.as_deref().ok_or(CatalogError::NoHome)
    }

    pub fn folder(&self, kind: Kind) -> Result<PathBuf> {
        Ok(self.home()?.join(PathBuf::from_iter(kind.folder().split('/'))))
    }

    /// Where a file of this kind and name belongs at home.
    pub fn home_path(&self, kind: Kind, name: &Name) -> Result<PathBuf> {
        Ok(self.folder(kind)?.join(format!("{name}.{}", kind.extension())))
    }

    /// The files of one kind in the order of lookup: those at home, then all the built-in ones.
    pub fn entries(&self, kind: Kind) -> Vec<Entry> {
        let mut entries = Vec::new();
        if let Ok(folder) = self.folder(kind) {
            match folder.read_dir() {
                Ok(all) => entries.extend(all.flatten().filter_map(|it| kind.at_home(it.path()))),
                Err(it) if matches!(it.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(cause) => self.notify(CatalogError::unreadable(&folder, cause).to_string()),
            }
        }
        entries.sort();
        entries.extend(kind.built_in_entries());
        entries
    }

    /// The names of one kind, sorted.
    pub fn names(&self, kind: Kind) -> Vec<Name> {
        BTreeSet::from_iter(self.entries(kind).into_iter().map(|it| it.name)).into_iter().collect()
    }

    pub fn find(&self, kind: Kind, name_or_path: &str) -> Result<Entry> {
        self.find_from(Path::new(""), kind, name_or_path)
    }

    /// Text with a separator or the kind's extension is a path from `base`. Other text is a name,
    /// and a path only if nothing has that name.
    pub fn find_from(&self, base: &Path, kind: Kind, text: &str) -> Result<Entry> {
        let path = base.join(text);
        let has_extension = files::extension(Path::new(text)) == kind.extension();
        if text.contains(path::is_separator) || has_extension && path.exists() {
            return Ok(Entry::at(kind, &path));
        }
        if let Some(entry) = text.parse().ok().and_then(|name| self.find_name(kind, &name)) {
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

    /// Finds what another file asks for. One written on Windows must find it elsewhere too.
    pub fn find_for(&self, file: &Entry, kind: Kind, text: &str) -> Result<Entry> {
        let folder = file.origin.path().and_then(Path::parent).unwrap_or(Path::new(""));
        self.find_from(folder, kind, &text.replace('\\', "/"))
    }

    /// Finds an installed file, never one by path.
    pub fn find_name(&self, kind: Kind, name: &Name) -> Option<Entry> {
        self.first_named(self.entries(kind).iter(), name).cloned()
    }

    /// The entry that a name stands for, with a notice if it hides a built-in one.
    fn first_named<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry>,
        name: &Name,
    ) -> Option<&'a Entry> {
        let mut named = entries.filter(|entry| entry.name == *name);
        let first @ Entry { kind, origin, .. } = named.next()?;
        if named.any(Entry::is_built_in) {
            self.notify(format!("{origin} hides the built-in {} `{name}`", kind.noun()));
        }
        Some(first)
    }
}
