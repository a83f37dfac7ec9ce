//! The clock of a replay.

use std::fmt;
use std::time::Duration;

/// Time spent playing, in the tenths of a second that a replay keeps. Shown as `4.2s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayTime {
    tenths: u64,
}

impl PlayTime {
    pub(crate) fn from_tenths(tenths: u64) -> Self {
        Self { tenths }
    }

    /// The same time as a [`Duration`].
    pub fn duration(self) -> Duration {
        Duration::from_secs(self.tenths / 10) + Duration::from_millis(self.tenths % 10 * 100)
    }

    /// The same time in seconds.
    pub fn seconds(self) -> f64 {
        self.tenths as f64 / 10.0
    }
}

impl From<Duration> for PlayTime {
    /// Rounds down.
    fn from(duration: Duration) -> Self {
        Self::from_tenths(u64::try_from(duration.as_millis() / 100).unwrap_or(u64::MAX))
    }
}

impl fmt::Display for PlayTime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{}s", self.tenths / 10, self.tenths % 10)
    }
}
