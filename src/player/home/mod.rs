//! What a player keeps: games and settings.
//!
//! Replays are the only record. A [`Library`] is their summaries, read through an index that can
//! be deleted at any time, and statistics and the place in a daily series are worked out from it.

mod elsewhere;
mod folder;
mod game_file;
mod index;
pub(crate) mod inputs;
mod journal;
mod keys;
mod library;
mod membership;
mod reviews;
mod settings;
mod spoilers;
mod statistics;
mod summary;
mod totals;
mod transfer;

pub(crate) use elsewhere::Told;
pub(crate) use folder::{
    Error, Home, RealSystem, System, check_time_zone, now, random_seed, random_token,
};
pub(crate) use game_file::{GameFile, Resumed, SaveError};
pub(crate) use index::ScanDepth;
pub(crate) use keys::{Keys, Series, word_key};
pub(crate) use library::{Library, PastGame};
pub(crate) use membership::{key_in_use, sign_in};
pub(crate) use settings::{Mode, Setting, Settings, check_settings};
pub(crate) use spoilers::{
    SAME_SCRIPT, SPOILER, SpoilerSafeVerifier, Spoilers, UnplayedDaily, share_answers,
};
pub(crate) use statistics::Tally;
pub(crate) use summary::{Summary, Variant};
pub(crate) use totals::Totals;
pub(crate) use transfer::Imported;
