//! Months of one variant's dailies.

use jiff::ToSpan;
use jiff::civil::Date;

use super::output::{padded, wrap};
use crate::player::home::{PastGame, Variant};
use polydle_core::game::Color;
use polydle_view::{Painter, Tone, capitalized};

/// A day's number, its mark and a gap.
const DAY_WIDTH: usize = 5;
const MONTH_WIDTH: usize = 7 * DAY_WIDTH + 2;
const MAX_MONTHS: usize = 3;

/// How a day's first game went.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Day {
    Won,
    WonLater,
    Lost,
}

impl Day {
    const ALL: [Self; 3] = [Self::Won, Self::WonLater, Self::Lost];

    fn look(self) -> (Color, char, &'static str) {
        match self {
            Self::Won => (Color::Green, '✓', "won"),
            Self::WonLater => (Color::Yellow, '+', "won later"),
            Self::Lost => (Color::Gray, '✗', "lost"),
        }
    }
}

pub(super) struct Calendar<'a> {
    pub painter: &'a Painter,
    pub games: &'a [PastGame],
    pub variant: &'a Variant,
    pub today: Date,
}

impl Calendar<'_> {
    /// The month of `last`, and as many before it as have room and a game.
    pub fn draw(&self, last: Date, columns: usize) -> Vec<String> {
        let name = format!("{} dailies", capitalized(&self.variant.to_string()));
        let mut lines = vec![self.painter.paint(Tone::Strong, &name)];
        let last = last.first_of_month();
        if self.painter.is_spoken() || columns < 7 * DAY_WIDTH {
            lines.extend(self.in_words(last).iter().flat_map(|text| wrap(text, columns)));
            return lines;
        }
        let dailies =
            self.games.iter().filter(|it| it.daily.is_some() && it.variant == *self.variant);
        let earliest = dailies.map(|game| game.date.first_of_month()).min().unwrap_or(last);
        let months = last.series(-1.month()).take_while(|&first| first >= earliest.min(last));
        let most = (columns / MONTH_WIDTH).clamp(1, MAX_MONTHS);
        let months: Vec<_> = months.take(most).map(|first| self.month(first)).collect();
        for row in 0..months.iter().map(Vec::len).max().unwrap_or(0) {
            let part =
                |it: &Vec<String>| padded(it.get(row).map_or("", String::as_str), MONTH_WIDTH);
            lines.push(months.iter().rev().map(part).collect::<String>().trim_end().to_owned());
        }
        let entry = |day: Day| {
            let (color, mark, meaning) = day.look();
            format!("{} {meaning}", self.painter.swatch(color, &format!(" {mark} ")))
        };
        lines.push(Day::ALL.map(entry).join("  "));
        lines
    }

    /// The latest day up to `last`, and before today, that has no game.
    pub fn latest_missed(&self, last: Date) -> Option<Date> {
        let mut days = last.series(-1.day()).take_while(|day| day.year() >= 1970);
        days.find(|&it| it < self.today && self.day(it).is_none())
    }

    fn day(&self, date: Date) -> Option<Day> {
        let game = PastGame::first_daily(self.games, self.variant, date)?;
        Some(match game.result.as_ref().is_some_and(|result| result.is_won) {
            true if game.is_late => Day::WonLater,
            true => Day::Won,
            false => Day::Lost,
        })
    }

    fn month(&self, first: Date) -> Vec<String> {
        let blanks = first.weekday().to_monday_zero_offset().unsigned_abs().into();
        let mut cells = vec![" ".repeat(DAY_WIDTH - 1); blanks];
        cells.extend(days_of(first).map(|date| self.cell(date)));
        let mut lines = vec![
            self.painter.paint(Tone::Accent, &first.strftime(" %B %Y").to_string()),
            self.painter.paint(Tone::Dim, " Mo   Tu   We   Th   Fr   Sa   Su"),
        ];
        lines.extend(cells.chunks(7).map(|week| week.join(" ")));
        lines
    }

    fn cell(&self, date: Date) -> String {
        let number = date.day();
        match self.day(date).map(Day::look) {
            Some((color, mark, _)) => self.painter.swatch(color, &format!("{number:>3}{mark}")),
            None if date == self.today => {
                self.painter.paint(Tone::Accent, &format!("{:>4}", format!("[{number}]")))
            }
            None if date > self.today => self.painter.paint(Tone::Dim, &format!("{number:>3} ")),
            None => format!("{number:>3} "),
        }
    }

    /// A sentence for each kind of day that the month has.
    fn in_words(&self, first: Date) -> Vec<String> {
        let kinds = Day::ALL.map(|day| (Some(day), day.look().2)).into_iter();
        let sentences = kinds.chain([(None, "not played")]).filter_map(|(kind, meaning)| {
            let days = days_of(first).filter(|&it| it <= self.today && self.day(it) == kind);
            let days: Vec<_> = days.map(|date| date.day().to_string()).collect();
            (!days.is_empty()).then(|| format!("{}: {}.", capitalized(meaning), days.join(", ")))
        });
        std::iter::once(first.strftime("%B %Y.").to_string()).chain(sentences).collect()
    }
}

fn days_of(first: Date) -> impl Iterator<Item = Date> {
    first.series(1.day()).take_while(move |day| day.month() == first.month())
}
