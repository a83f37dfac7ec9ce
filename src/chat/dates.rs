//! Dates whose day and month may come in either order.

use std::str::FromStr;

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

impl DateOrder {
    pub(super) fn read(self, fields: Fields) -> Option<Date> {
        let [year, month, day] = match (self, fields) {
            (Self::Dmy, [day, month, year]) | (Self::Mdy, [month, day, year]) => [year, month, day],
            (Self::Ymd, fields) => fields,
        };
        let year = match year {
            ..100 => year + 2000,
            // Thai phones count from the Buddha.
            2500..2700 => year - 543,
            _ => year,
        };
        Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
    }
}

/// The orders in which every date of a file so far is a date.
pub(super) struct Orders {
    possible: Vec<DateOrder>,
    last: Fields,
}

impl Default for Orders {
    fn default() -> Self {
        Self { possible: vec![DateOrder::Dmy, DateOrder::Mdy, DateOrder::Ymd], last: [0; 3] }
    }
}

impl Orders {
    /// A date that fits no order left was typed or pasted, and changes nothing.
    pub fn see(&mut self, fields: Fields) {
        let fits = |order: &DateOrder| order.read(fields).is_some();
        if std::mem::replace(&mut self.last, fields) != fields && self.possible.iter().any(fits) {
            self.possible.retain(fits);
        }
    }

    pub fn allow(&self, order: DateOrder) -> bool {
        self.possible.contains(&order)
    }

    /// The order that puts the most games near the day of their puzzle. `games` has the date of
    /// each one's message, and of its puzzle. Fails with a date that could be read in two ways.
    pub fn settle(&self, games: &[(Fields, Option<Date>)]) -> Result<DateOrder, Fields> {
        let agreement = |order: DateOrder| {
            let is_near = |&&(fields, day): &&(Fields, Option<Date>)| {
                order
                    .read(fields)
                    .zip(day)
                    .is_some_and(|(sent, day)| sent.duration_since(day).as_hours().abs() <= 48)
            };
            // Hardly any phone puts a year of two digits first.
            (games.iter().filter(is_near).count(), order != DateOrder::Ymd)
        };
        let best = self.possible.iter().copied().map(agreement).max();
        let mut leaders =
            self.possible.iter().copied().filter(|&order| Some(agreement(order)) == best);
        let (first, second) = (leaders.next().unwrap_or(DateOrder::Dmy), leaders.next());
        let differs = |fields: &Fields| {
            second.is_some_and(|other| other.read(*fields) != first.read(*fields))
        };
        games.iter().map(|game| game.0).find(differs).map_or(Ok(first), Err)
    }
}
