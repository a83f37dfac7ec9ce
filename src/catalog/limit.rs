//! Limits on the size of a file.

use std::fmt;

use polydle_lua::Script;

/// The largest file of some kind that is read.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    what: &'static str,
    mebibytes: u64,
}

impl Limit {
    pub const TOML: Self = Self::new("a TOML file", 64);
    pub const SCRIPT: Self = Self::new("a script", Script::MAX_BYTES as u64 >> 20);

    /// `what` completes "the limit for …".
    pub const fn new(what: &'static str, mebibytes: u64) -> Self {
        Self { what, mebibytes }
    }

    pub const fn bytes(self) -> u64 {
        self.mebibytes << 20
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {} MiB", self.what, self.mebibytes)
    }
}
