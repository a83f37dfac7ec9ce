//! What only the operating system can tell: the time, and chance.

use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use polydle_core::game::Seed;
use polydle_core::text::excerpt;

/// The clock and randomness, which tests replace.
pub(crate) trait System: Sync {
    /// In the player's time zone.
    fn now(&self) -> ZonedDateTime;

    /// The time since some fixed moment. It never goes back, so it times games.
    fn elapsed(&self) -> Duration;

    fn random_seed(&self) -> io::Result<Seed>;
}

pub(crate) struct RealSystem;

impl System for RealSystem {
    fn now(&self) -> ZonedDateTime {
        now()
    }

    fn elapsed(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn random_seed(&self) -> io::Result<Seed> {
        random_seed()
    }
}

/// The seed of a random game.
pub(crate) fn random_seed() -> io::Result<Seed> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| io::Error::other(format!("cannot make a random seed: {error}")))?;
    Ok(Seed::from_bytes(bytes))
}

pub(super) const TOKEN_BYTES: usize = 20;

/// A key or an id: 160 random bits in base32.
pub(crate) fn random_token() -> io::Result<String> {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(data_encoding::BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
}

/// The time now, in the player's time zone.
pub(crate) fn now() -> ZonedDateTime {
    pretended().unwrap_or_else(Timestamp::now).to_zoned_datetime(TimeZone::system())
}

/// Fails if `TZ` names no zone. The day would then be UTC's, and so would the daily.
pub(crate) fn check_time_zone() -> Result<(), String> {
    let unknown = std::env::var("TZ").ok().filter(|_| TimeZone::try_system().is_err());
    unknown.map_or(Ok(()), |zone| {
        Err(format!(
            "TZ is `{}`, which is no time zone; write one like Europe/Paris",
            excerpt(&zone)
        ))
    })
}

/// The time that this repository's tests set. An installed program cannot be told one.
fn pretended() -> Option<Timestamp> {
    if cfg!(feature = "internals") { std::env::var("POLYDLE_NOW").ok()?.parse().ok() } else { None }
}
