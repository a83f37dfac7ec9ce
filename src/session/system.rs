//! What a session is given, so that it reaches for nothing by itself.

use std::io;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::ZonedDateTime;

use crate::game::Seed;
use crate::home::{self, Home};

/// The clock and randomness.
pub(crate) trait System: Sync {
    /// In the player's time zone.
    fn now(&self) -> ZonedDateTime;

    /// The time since some fixed moment. It never goes back, so it times games.
    fn elapsed(&self) -> Duration;

    fn random_seed(&self) -> io::Result<Seed>;
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    /// Where games and settings are kept, and rulesets found.
    pub home: Home<'a>,
    pub system: &'a dyn System,
}

/// The operating system.
pub(crate) struct RealSystem;

impl System for RealSystem {
    fn now(&self) -> ZonedDateTime {
        home::now()
    }

    fn elapsed(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn random_seed(&self) -> io::Result<Seed> {
        home::random_seed()
    }
}
