//! What a player keeps: games and settings.
//!
//! Replays are the only record. A [`Library`] is their summaries, read through an index that can
//! be deleted at any time, and statistics and the place in a daily series are worked out from it.

mod early_hints;
mod elsewhere;
mod folder;
mod game_file;
mod history;
mod index;
pub(crate) mod inputs;
mod journal;
mod kept_key;
mod keys;
mod library;
mod listing;
mod lock;
mod membership;
mod reading;
mod reviews;
mod settings;
mod settings_file;
mod signed_games;
mod spoilers;
mod statistics;
mod summary;
mod system;
mod totals;
#[cfg(feature = "web")]
mod transfer;
mod unsaved;
mod variant;
mod verifier;

pub(crate) use elsewhere::Told;
pub(crate) use folder::{Error, Home};
pub(crate) use game_file::{GameFile, Resumed, SaveError};
pub(crate) use history::PastGame;
pub(crate) use index::ScanDepth;
pub(crate) use keys::{Keys, Series, word_key};
pub(crate) use library::{Library, Location};
pub(crate) use membership::Membership;
pub(crate) use settings::{Mode, Setting, Settings};
pub(crate) use settings_file::check_settings;
pub(crate) use spoilers::{SAME_SCRIPT, SPOILER, Spoilers, UnplayedDaily, share_answers};
pub(crate) use statistics::Tally;
pub(crate) use summary::Summary;
#[cfg(feature = "web")]
pub(crate) use system::random_token;
pub(crate) use system::{RealSystem, System, check_time_zone, now, random_seed};
pub(crate) use totals::Totals;
#[cfg(feature = "web")]
pub(crate) use transfer::Imported;
pub(crate) use variant::Variant;
pub(crate) use verifier::SpoilerSafeVerifier;
