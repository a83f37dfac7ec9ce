//! The score of a finished game, by the standard rule or by a group's own script.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::replay::{PlayTime, Record};
use crate::script::{ScoreScript, ScriptError};

/// A score. Whole ones show without a decimal point, in JSON too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Points(f64);

impl Points {
    /// Rounds to millionths, so that sums of tenths compare and print as people expect.
    pub fn new(value: f64) -> Self {
        let rounded = (value * 1e6).round() / 1e6;
        // Adding zero turns -0 into 0.
        Self(if value.abs() < 1e9 { rounded + 0.0 } else { value.clamp(f64::MIN, f64::MAX) })
    }

    pub fn times(self, count: usize) -> Self {
        Self::new(self.0 * count as f64)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| Self::new(sum.0 + score.0))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            whole.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

pub(crate) enum Scoring {
    Standard,
    Script(ScoreScript),
}

impl Scoring {
    pub fn score(&self, record: &Record) -> Result<Points, ScriptError> {
        let (game, seconds) = (record.game(), record.time().map(PlayTime::seconds));
        Ok(Points::new(match self {
            Self::Standard => game.score() as f64,
            Self::Script(script) => script.score(game, seconds, record.hints())?,
        }))
    }

    pub fn high_wins(&self) -> bool {
        matches!(self, Self::Script(script) if script.high_wins())
    }

    /// Sorts the better score first.
    pub fn compare(&self, left: Points, right: Points) -> Ordering {
        let lowest_first = left.0.total_cmp(&right.0);
        if self.high_wins() { lowest_first.reverse() } else { lowest_first }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.high_wins() { "higher" } else { "lower" };
        match self {
            Self::Standard => write!(formatter, "standard score, {way} is better"),
            Self::Script(script) => write!(formatter, "{} score, {way} is better", script.name()),
        }
    }
}
