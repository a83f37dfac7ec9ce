//! The puzzles that everyone gets on the same day.

use jiff::civil::Date;

use super::{Puzzle, Seed};
use crate::text::Name;

const EPOCH: Date = Date::constant(1970, 1, 1);

/// One game of a day's series.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Daily {
    /// The player's local date when the game starts.
    pub date: Date,
    /// Which game of the day, from 1.
    pub game: u64,
    /// The group whose series this is, if not everyone's.
    pub league: Option<Name>,
}

impl Daily {
    /// The standard seed of this game under the ruleset named `rules`.
    pub fn seed(&self, rules: &Name) -> Seed {
        let league = self.league.as_ref().map_or("", Name::as_str);
        let text = format!("{rules}\n{league}\n{}", self.game);
        let key = blake3::derive_key("polydle 1 daily", text.as_bytes());
        Seed::from_bytes(std::array::from_fn(|index| key[index]))
    }

    /// Days since 1970-01-01, negative before it.
    pub fn day_number(&self) -> i64 {
        Self::number_of(self.date)
    }

    /// The [`Daily::day_number`] of a date.
    #[doc(hidden)]
    pub fn number_of(date: Date) -> i64 {
        date.duration_since(EPOCH).as_hours() / 24
    }

    /// The date of a [`Daily::day_number`].
    #[doc(hidden)]
    pub fn date_of(number: i64) -> Option<Date> {
        EPOCH.checked_add(jiff::Span::new().try_days(number).ok()?).ok()
    }

    /// The standard puzzle of this game. There is none before 1970.
    pub fn puzzle(&self, rules: &Name) -> Option<Puzzle> {
        Some(Puzzle::Dealt { seed: self.seed(rules), deal: self.day_number().try_into().ok()? })
    }
}
