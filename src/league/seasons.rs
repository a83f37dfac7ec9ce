//! Weeks or months, each with its winners.

use std::fmt;

use jiff::civil::Date;
use serde::Deserialize;

use super::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Period {
    /// From Monday to Sunday.
    Week,
    Month,
}

pub(crate) struct Season {
    /// Such as `2026-W46` or `2026-11`.
    pub name: String,
    /// Several if they are level, and none if nobody has the least number of games.
    pub winners: Vec<String>,
    pub score: Points,
    pub is_over: bool,
}

impl Period {
    pub(super) fn name(self, date: Date) -> String {
        date.strftime(if self == Self::Week { "%G-W%V" } else { "%Y-%m" }).to_string()
    }
}

impl fmt::Display for Season {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, winners, score, is_over } = self;
        let so_far = if *is_over { "" } else { " so far" };
        match winners.as_slice() {
            [] => write!(formatter, "{name}{so_far}: nobody has enough games"),
            _ => write!(formatter, "{name}{so_far}: {}, with {score}", winners.join(" and ")),
        }
    }
}
