//! What a player keeps: games and settings.
//!
//! Replays are the only record. A [`Library`] is their summaries, read through an index that can
//! be deleted at any time, and statistics and the place in a daily series are worked out from it.

mod elsewhere;
mod game_file;
mod index;
pub mod inputs;
mod journal;
mod keys;
mod library;
mod membership;
mod reviews;
mod settings;
mod spoilers;
mod statistics;
mod summary;
mod transfer;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, io};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::catalog::{Catalog, CatalogError, files};
use polydle_core::game::Seed;
use polydle_core::text::{Name, excerpt};

pub use elsewhere::{Told, Totals};
pub use game_file::{GameFile, Resumed, SaveError};
pub use index::ScanDepth;
pub use keys::{Keys, Series, word_key};
pub use library::{Library, PastGame};
pub use membership::{key_in_use, sign_in};
pub use settings::{Mode, Setting, Settings, read_settings};
pub use spoilers::{
    SAME_SCRIPT, SPOILER, SpoilerSafeVerifier, Spoilers, UnplayedDaily, share_answers,
};
pub use statistics::Tally;
pub use summary::{Summary, Variant};
pub use transfer::Imported;

/// The refusals that a front end tells from other errors.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a game of {rules} is kept for {date} already")]
    Logged { rules: Name, date: Date },
    /// It would give away a daily that the player has yet to finish.
    #[error("{0}")]
    Spoiler(String),
}

/// The player's home folder. Nothing is read until it is asked for, or made until it is written.
#[derive(Clone, Copy)]
pub struct Home<'a> {
    pub catalog: &'a Catalog,
    pub system: &'a dyn System,
    pub is_read_only: bool,
}

impl<'a> Home<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, system: &RealSystem, is_read_only: false }
    }

    /// The same folder, in which no game is resumed and nothing is written.
    pub fn read_only(self) -> Self {
        Self { is_read_only: true, ..self }
    }

    /// Whether `path` is a file among the player's own games.
    pub fn keeps(&self, path: &Path) -> bool {
        let folder = self.replays().ok().and_then(|folder| folder.canonicalize().ok());
        let file = path.canonicalize().ok().filter(|file| file.is_file());
        file.zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
    }

    fn replays(&self) -> Result<PathBuf, CatalogError> {
        Ok(self.catalog.home()?.join("replays"))
    }

    /// Nothing if the folder cannot be read.
    fn files_in(&self, folder: &str) -> impl Iterator<Item = PathBuf> {
        let files = self.catalog.home().ok().and_then(|root| root.join(folder).read_dir().ok());
        files.into_iter().flatten().flatten().map(|file| file.path())
    }

    /// Where the lines typed at the prompt are kept.
    pub fn history_path(&self) -> Option<PathBuf> {
        Some(self.catalog.home().ok().filter(|_| !self.is_read_only)?.join("history.txt"))
    }

    /// A random key that lasts from run to run, such as the one that keeps a phone signed in to
    /// `serve`: the one of this name, or else a new one.
    pub fn kept_key(&self, name: &str) -> io::Result<String> {
        let is_token = |key: &String| {
            key.len() == TOKEN_BYTES * 8 / 5 && key.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        let kept = self.cache(&format!("{name}.key")).and_then(|it| fs::read_to_string(it).ok());
        kept.filter(is_token).map_or_else(random_token, Ok)
    }

    /// Where it cannot be kept, it lasts for this run.
    pub fn keep_key(&self, name: &str, key: &str) {
        self.cache(&format!("{name}.key")).map(|path| files::write_private(&path, key.as_bytes()));
    }

    /// The path of a file that may be deleted at any time.
    fn cache(&self, name: &str) -> Option<PathBuf> {
        Some(self.catalog.home().ok()?.join("cache").join(name))
    }
}

/// The machine's clock and randomness, which tests replace.
pub trait System: Sync {
    /// In the player's time zone.
    fn now(&self) -> ZonedDateTime {
        now()
    }

    /// The time since some fixed moment. It never goes back, so it times games.
    fn elapsed(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn random_seed(&self) -> io::Result<Seed> {
        random_seed()
    }
}

pub struct RealSystem;

impl System for RealSystem {}

fn random_bytes<const N: usize>() -> io::Result<[u8; N]> {
    let (mut bytes, failure) = ([0; N], |error| format!("cannot make a random seed: {error}"));
    getrandom::fill(&mut bytes).map(|()| bytes).map_err(|error| io::Error::other(failure(error)))
}

pub fn random_seed() -> io::Result<Seed> {
    random_bytes().map(Seed::from_bytes)
}

const TOKEN_BYTES: usize = 20;

/// A key or an id: 160 random bits in base32.
pub fn random_token() -> io::Result<String> {
    Ok(data_encoding::BASE32_NOPAD.encode(&random_bytes::<TOKEN_BYTES>()?).to_ascii_lowercase())
}

/// The time now, in the player's time zone.
pub fn now() -> ZonedDateTime {
    // This repository's tests set the time. An installed program cannot be told one.
    let set = cfg!(feature = "internals").then(|| std::env::var("POLYDLE_NOW").ok()?.parse().ok());
    set.flatten().unwrap_or_else(Timestamp::now).to_zoned_datetime(TimeZone::system())
}

/// Fails if `TZ` names no zone. The day would then be UTC's, and so would the daily.
pub fn check_time_zone() -> Result<(), String> {
    let unknown = std::env::var("TZ").ok().filter(|_| TimeZone::try_system().is_err());
    let Some(zone) = unknown else { return Ok(()) };
    Err(format!("TZ is `{}`, which is no time zone; write one like Europe/Paris", excerpt(&zone)))
}
