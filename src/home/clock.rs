//! The one place that asks what day and time it is.

use jiff::{Timestamp, ZonedDateTime};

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
