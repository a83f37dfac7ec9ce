//! Dates whose day and month may come in either order, in any of a phone's calendars.

use std::cmp::Reverse;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::Date;

/// The three numbers of a date, as they are written.
pub(super) type Fields = [u16; 3];

/// The order of day, month and year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// 25/12/26.
    Dmy,
    /// 12/25/26.
    Mdy,
    /// 26/12/25.
    Ymd,
}

impl FromStr for DateOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "dmy" => Ok(Self::Dmy),
            "mdy" => Ok(Self::Mdy),
            "ymd" => Ok(Self::Ymd),
            _ => Err("the order of a date is dmy, mdy or ymd"),
        }
    }
}

/// How a calendar counts its months.
#[derive(Clone, Copy, PartialEq)]
enum Months {
    Gregorian,
    Persian,
    Hijri,
    Ethiopian,
}

/// Each calendar, the commonest first, with the number that it gives the year 2000.
const CALENDARS: [(Months, i32); 7] = [
    (Months::Gregorian, 2000),
    (Months::Gregorian, 2543), // Buddhist
    (Months::Persian, 1379),
    (Months::Hijri, 1421),
    (Months::Gregorian, -18), // Japanese
    (Months::Gregorian, 89),  // Minguo
    (Months::Ethiopian, 1992),
];

#[derive(Clone, Copy)]
pub(super) struct DateFormat {
    order: DateOrder,
    /// An index in [`CALENDARS`].
    calendar: usize,
}

impl DateFormat {
    /// None unless it is a date of this century.
    pub fn read(self, fields: Fields) -> Option<Date> {
        let [year, month, day] = match (self.order, fields.map(i32::from)) {
            (DateOrder::Dmy, [day, month, year]) => [year, month, day],
            (DateOrder::Mdy, [month, day, year]) => [year, month, day],
            (DateOrder::Ymd, fields) => fields,
        };
        let (kind, year_2000) = CALENDARS[self.calendar];
        let age = year - year_2000;
        let age = if year < 100 { age.rem_euclid(100) } else { age };
        let months = if kind == Months::Ethiopian { 13 } else { 12 };
        if !((0..100).contains(&age) && (1..=months).contains(&month) && (1..=31).contains(&day)) {
            return None;
        }
        let (year, earlier) = (year_2000 + age, month - 1);
        // The day before the month's first, counted from 1970.
        let eve = match kind {
            Months::Persian => {
                365 * year + (8 * year + 21) / 33 + 30 * earlier + earlier.min(6) - 492_634
            }
            // By the mean moon, which is within a day of the official calendar.
            Months::Hijri => (f64::from(12 * year + month) * 29.530_589 - 492_533.27) as i32,
            Months::Ethiopian => 365 * year + year / 4 + 30 * earlier - 716_733,
            Months::Gregorian => return Date::new(2000 + age as i16, month as i8, day as i8).ok(),
        };
        let since_1970 = SignedDuration::from_hours(24 * i64::from(eve + day));
        Date::constant(1970, 1, 1).checked_add(since_1970).ok()
    }
}

/// The formats in which every date of a file so far is a date. There is always one.
pub(super) struct DateFormats {
    possible: Vec<DateFormat>,
    last: Fields,
}

impl Default for DateFormats {
    fn default() -> Self {
        let orders = [DateOrder::Dmy, DateOrder::Mdy, DateOrder::Ymd];
        let formats = |calendar| orders.map(|order| DateFormat { order, calendar });
        Self { possible: (0..CALENDARS.len()).flat_map(formats).collect(), last: [0; 3] }
    }
}

impl DateFormats {
    /// A date that fits no format left was typed or pasted, and changes nothing.
    pub fn see(&mut self, fields: Fields) {
        let fits = |format: &DateFormat| format.read(fields).is_some();
        if std::mem::replace(&mut self.last, fields) != fields && self.possible.iter().any(fits) {
            self.possible.retain(fits);
        }
    }

    /// The format that puts the most games near the day of their puzzle, and warnings. `games` has
    /// the date of each one's message, and of its puzzle.
    pub fn settle(
        mut self,
        games: &[(Fields, Option<Date>)],
        wanted: Option<DateOrder>,
    ) -> (DateFormat, Vec<String>) {
        let rank = |format: &DateFormat| {
            let days = games.iter().filter_map(|&(fields, day)| format.read(fields).zip(day));
            let near = days.filter(|(sent, day)| sent.duration_since(*day).as_hours().abs() <= 48);
            let ends = [games.first(), games.last()].map(|game| format.read(game?.0));
            // With day and month swapped, a week looks like half a year.
            let span = ends[0].zip(ends[1]).map(|(first, last)| first.duration_until(last).abs());
            // Hardly any phone puts a year of two digits first.
            (Reverse(near.count()), format.calendar, format.order == DateOrder::Ymd, span)
        };
        self.possible.sort_by_cached_key(rank);
        let (best, mut warnings) = (self.possible[0], Vec::new());
        let mut rivals = self.possible.iter().filter(|it| it.calendar == best.calendar);
        let shown = |[first, second, third]: Fields| format!("{first}/{second}/{third}");
        if let Some(&chosen) = rivals.clone().find(|it| Some(it.order) == wanted) {
            return (chosen, warnings);
        } else if wanted.is_some() {
            warnings.push("its dates cannot be in the order given, so that is not used".to_owned());
        }
        if let Some(&(fields, _)) = games.first().filter(|it| best.read(it.0).is_none()) {
            let date = shown(fields);
            warnings.push(format!("{date} is in no known calendar, so no game is off-day by it"));
        } else if let Some(rival) = rivals.nth(1).filter(|rival| rank(rival) == rank(&best))
            && let Some(game) = games.iter().find(|it| rival.read(it.0) != best.read(it.0))
        {
            let choice = "its first number is taken for the day; give --date-order dmy or mdy";
            warnings.push(format!("the date {} is ambiguous, and {choice}", shown(game.0)));
        }
        (best, warnings)
    }
}
