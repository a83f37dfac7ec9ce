//! The kinds of script, and how much work, memory and time each may use.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use polydle_core::text::thousands;

const MIB: usize = 1 << 20;

/// Each step adds this much to the time limit. A step takes 2 to 20 ns, so slow machines have room.
const NANOSECONDS_PER_STEP: u64 = 100;

/// However many steps a call has taken, it may last only this many times its base time.
const MAX_TIME_FACTOR: u32 = 4;

/// A factor on the standard limits: `--budget`.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
pub struct Budget(f64);

/// What loading a script, or one call of a hook, may use.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    /// Lua instructions, and native work priced in the same unit.
    pub steps: u64,
    /// Bytes held at any one time.
    pub memory: usize,
    /// The time limit, before the allowance for each step is added.
    pub base_time: Duration,
}

impl Limits {
    /// How long a call that has taken this many steps may have lasted.
    pub fn time_for(&self, steps: u64) -> Duration {
        let allowance = Duration::from_nanos(steps.saturating_mul(NANOSECONDS_PER_STEP));
        (self.base_time + allowance).min(self.base_time * MAX_TIME_FACTOR)
    }
}

/// The limit that a script ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Work(u64),
    Memory(usize),
    /// The only one that depends on the machine.
    Time,
    /// Ctrl-C at the Lua prompt.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let budget = match *self {
            Self::Work(steps) => format!("{} steps", thousands(steps)),
            Self::Memory(bytes) => format!("{} MiB of memory", bytes / MIB),
            Self::Time => return write!(out, "the script ran past its time limit and was stopped"),
            Self::Interrupted => return write!(out, "stopped by Ctrl-C"),
        };
        write!(out, "the script used up its budget of {budget}")
    }
}

impl Budget {
    pub(super) fn limits(self, kind: Kind) -> Limits {
        let (steps, mebibytes, seconds) = match kind {
            Kind::Bot => (1e9, 128, 5.0),
            Kind::Daily | Kind::Score => (1e8, 32, 3.0),
            // It is for all of the calls, of which there may be 59,049.
            Kind::Feedback => (5e8, 32, 3.0),
            // A theme's hooks run while someone waits for the screen.
            Kind::Theme => (1e7, 16, 2.0),
        };
        Limits {
            steps: (steps * self.0).round() as u64,
            // Lua itself needs some memory, so a factor below 1 lowers only the steps.
            memory: ((mebibytes * MIB) as f64 * self.0.max(1.0)) as usize,
            base_time: Duration::from_secs_f64(seconds * self.0.max(1.0)),
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(1.0)
    }
}

impl FromStr for Budget {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let factor = text.trim().parse().ok().filter(|factor| (1e-4..=1e4).contains(factor));
        factor.map(Self).ok_or(
            "expected a factor from 0.0001 to 10000, such as 10 for ten times the standard budget",
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bot,
    Theme,
    Daily,
    Score,
    Feedback,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Bot, Self::Theme, Self::Daily, Self::Score, Self::Feedback];

    /// The hook that a script of this kind cannot do without. Some kinds have none.
    pub(super) fn hook(self) -> Option<&'static str> {
        match self {
            Self::Bot => Some("guess"),
            Self::Theme | Self::Feedback => None,
            Self::Daily => Some("daily"),
            Self::Score => Some("score"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_factor_raises_every_limit_and_lowers_only_work() {
        let limits = |text: &str| text.parse::<Budget>().unwrap().limits(Kind::Bot);
        let (more, less) = (limits("2"), limits("0.001"));
        assert_eq!(
            (more.steps, more.memory, more.base_time.as_secs()),
            (2_000_000_000, 256 * MIB, 10)
        );
        assert_eq!((less.steps, less.memory, less.base_time.as_secs()), (1_000_000, 128 * MIB, 5));
    }

    #[test]
    fn only_sensible_factors_are_taken() {
        for text in ["0", "-1", "nan", "inf", "1e9", "lots", ""] {
            assert!(text.parse::<Budget>().is_err(), "{text}");
        }
    }
}
