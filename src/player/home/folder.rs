//! The home folder, and the places in it.

use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::{RealSystem, System};
use crate::catalog::{Catalog, CatalogError};
use polydle_core::text::{Name, count};

/// Why the home folder could not give or keep something.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    File(#[from] CatalogError),
    #[error(transparent)]
    Write(#[from] std::io::Error),
    #[error("there is no `last` game yet: {} holds no replay", .0.display())]
    NoGames(PathBuf),
    #[error("there is no game {number} in your history, which has {}", count(*games, "game", "games"))]
    NoSuchGame { number: usize, games: usize },
    #[error("a game of {rules} is kept for {date} already")]
    Logged { rules: Name, date: Date },
    #[error("{0}")]
    Setting(String),
    #[error("{0}")]
    Preview(String),
}

/// The player's home folder. Nothing is read until it is asked for, or made until it is written.
#[derive(Clone, Copy)]
pub(crate) struct Home<'a> {
    pub catalog: &'a Catalog,
    pub system: &'a dyn System,
    pub is_read_only: bool,
}

impl<'a> Home<'a> {
    pub(crate) fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, system: &RealSystem, is_read_only: false }
    }

    /// The same folder, in which no game is resumed and nothing is written.
    pub(crate) fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    /// Whether `path` is a file among the player's own games.
    pub(crate) fn keeps(&self, path: &Path) -> bool {
        let folder = self.replays().ok().and_then(|folder| folder.canonicalize().ok());
        let file = path.canonicalize().ok().filter(|file| file.is_file());
        file.zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
    }

    pub(super) fn root(&self) -> Result<&'a Path, CatalogError> {
        self.catalog.home()
    }

    pub(super) fn replays(&self) -> Result<PathBuf, CatalogError> {
        Ok(self.root()?.join("replays"))
    }

    /// Where the lines typed at the prompt are kept.
    pub(crate) fn history_path(&self) -> Option<PathBuf> {
        Some(self.root().ok().filter(|_| !self.is_read_only)?.join("history.txt"))
    }
}
