//! What a player keeps: games and settings.
//!
//! Replays are the only record. A [`Library`] is their summaries, read through an index that can
//! be deleted at any time, and statistics and the place in a daily series are worked out from it.

mod early_hints;
mod guard;
mod index;
mod journal;
mod keys;
mod library;
mod listing;
mod reading;
mod settings;
mod settings_file;
mod sitting;
mod statistics;
mod summary;
mod system;

use std::path::{Path, PathBuf};

pub(crate) use guard::{Guard, Pending, SAME_SCRIPT, SPOILER, share_answers};
pub(crate) use index::Care;
pub(crate) use keys::{Keys, Series};
pub(crate) use library::Library;
pub(crate) use settings::{Mode, Setting, Settings};
pub(crate) use settings_file::check_settings;
pub(crate) use sitting::{Resumed, SaveError, Sitting};
pub(crate) use statistics::Tally;
pub(crate) use summary::Summary;
pub(crate) use system::{now, random_seed};

use crate::catalog::{Catalog, CatalogError};

/// Why the home folder could not give or keep something.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] CatalogError),
    #[error(transparent)]
    Write(#[from] std::io::Error),
    #[error("there is no `last` game yet: {} holds no replay", .0.display())]
    NoGames(PathBuf),
    #[error("{0}")]
    Setting(String),
    #[error("{0}")]
    Preview(String),
}

/// Where a replay starts.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub path: PathBuf,
    pub line: usize,
}

/// The player's home folder. Nothing is read until it is asked for, or made until it is written.
#[derive(Clone, Copy)]
pub(crate) struct Home<'a> {
    catalog: &'a Catalog,
}

impl<'a> Home<'a> {
    pub(crate) fn new(catalog: &'a Catalog) -> Self {
        Self { catalog }
    }

    /// The game that was played last.
    pub(crate) fn last(&self) -> Result<Location, Error> {
        let folder = self.replays()?;
        match self.library(Care::Thorough).games().next_back() {
            Some(game) => Ok(Location { path: folder.join(&game.file), line: game.line }),
            None => Err(Error::NoGames(folder)),
        }
    }

    /// Whether `path` is a file among the player's own games.
    pub(crate) fn keeps(&self, path: &Path) -> bool {
        let folder = self.replays().ok().and_then(|folder| folder.canonicalize().ok());
        let file = path.canonicalize().ok().filter(|file| file.is_file());
        file.zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
    }

    fn root(&self) -> Result<&'a Path, CatalogError> {
        self.catalog.home()
    }

    fn replays(&self) -> Result<PathBuf, CatalogError> {
        Ok(self.root()?.join("replays"))
    }

    /// Where the lines typed at the prompt are kept.
    pub(crate) fn history_path(&self) -> Option<PathBuf> {
        Some(self.root().ok()?.join("history.txt"))
    }
}
