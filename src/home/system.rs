//! What only the system can tell: the time, and chance.

use jiff::{Timestamp, ZonedDateTime};

use crate::game::Seed;

/// The seed of a random game.
pub(crate) fn random_seed() -> std::io::Result<Seed> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| std::io::Error::other(format!("cannot make a random seed: {error}")))?;
    Ok(Seed::from_bytes(bytes))
}

#[cfg(feature = "web")]
pub(super) const TOKEN_BYTES: usize = 20;

/// A key or an id: 160 random bits in base32.
#[cfg(feature = "web")]
pub(crate) fn random_token() -> std::io::Result<String> {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes).map_err(std::io::Error::other)?;
    Ok(data_encoding::BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
}

/// The time now, in the player's time zone.
pub(crate) fn now() -> ZonedDateTime {
    pretended().map_or_else(ZonedDateTime::now, |time| {
        time.to_zoned_datetime(jiff::tz::TimeZone::system())
    })
}

/// The time that this repository's tests set. An installed program cannot be told one.
fn pretended() -> Option<Timestamp> {
    if cfg!(feature = "internals") { std::env::var("POLYDLE_NOW").ok()?.parse().ok() } else { None }
}
