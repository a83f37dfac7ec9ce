//! Past games: a calendar of dailies, a list, and how to go on from them.

use jiff::ToSpan;
use jiff::civil::Date;

use super::output::{columns, padded, paragraph, wrap};
use crate::catalog::{Catalog, CatalogError};
use crate::player::GameRequest;
use crate::player::home::{Home, PastGame, Settings, Variant};
use polydle_core::game::{Color, View};
use polydle_core::text::{count, excerpt};
use polydle_view::{Painter, Tone, capitalized};

/// How many games are listed when no month is asked for. They fit 24 rows under a calendar.
const LATEST: usize = 8;
/// A day's number, its mark and a gap.
const DAY_WIDTH: usize = 5;
const MONTH_WIDTH: usize = 7 * DAY_WIDTH + 2;
const MAX_MONTHS: usize = 3;

/// Which games are asked for.
#[derive(Default)]
pub(crate) struct Query {
    pub rules: Option<String>,
    pub words: Option<String>,
    /// Its first day.
    pub month: Option<Date>,
}

/// The first day of a month that is written as `2026-12`.
pub(crate) fn read_month(text: &str) -> Result<Date, String> {
    let first = Date::strptime("%Y-%m-%d", format!("{text}-01")).ok();
    first
        .filter(|first| first.year() >= 1970)
        .ok_or_else(|| format!("`{}` is not a month; write it like 2026-12", excerpt(text)))
}

/// The name of a ruleset that is given by name or path. One that was played need not be installed.
pub(crate) fn ruleset_name<'a>(
    mut played: impl Iterator<Item = &'a str>,
    catalog: &Catalog,
    typed: &str,
) -> Result<String, CatalogError> {
    match played.find(|name| name.eq_ignore_ascii_case(typed)) {
        Some(name) => Ok(name.to_owned()),
        None => Ok(catalog.ruleset(typed)?.rules.name.to_string()),
    }
}

impl Query {
    pub fn includes(&self, game: &PastGame) -> bool {
        self.asks_for(&game.variant)
            && self.month.is_none_or(|month| month == game.date.first_of_month())
    }

    fn asks_for(&self, variant: &Variant) -> bool {
        self.rules.as_ref().is_none_or(|rules| *rules == variant.rules)
            && self.words.as_ref().is_none_or(|words| words.eq_ignore_ascii_case(&variant.words))
    }

    /// `games` is the whole history, the latest first. With a game `at_prompt`, the commands that it
    /// suggests are the prompt's, and else the shell's.
    pub fn report(
        &self,
        painter: &Painter,
        home: Home,
        settings: &Settings,
        games: &[PastGame],
        at_prompt: Option<&View>,
    ) -> Vec<String> {
        let (say, today) =
            (|text: &str| paragraph(painter, Tone::Dim, text), home.system.now().date());
        let current = at_prompt.map(|view| view.rules().name.as_str());
        let rules = self.rules.as_deref().or(current);
        let on_list = |words| GameRequest::variant(home, settings, (rules, words), &[]);
        let usual = at_prompt.filter(|_| rules == current);
        let usual = usual.map(|it| Variant::of(home.catalog, it.rules(), it.list()));
        let usual = usual.or_else(|| on_list(None));
        let asked =
            if self.words.is_some() { on_list(self.words.as_deref()) } else { usual.clone() };

        let (mut lines, last) = (Vec::new(), self.month.map_or(today, Date::last_of_month));
        if let Some(variant) = PastGame::calendar(games, asked.as_ref(), |it| self.asks_for(it)) {
            let calendar = Calendar { painter, games, variant, today };
            lines = calendar.draw(last, columns());
            if let Some(date) = calendar.latest_missed(last.min(today)) {
                let command = commands(current, variant, usual, date);
                lines.extend(say(&format!("To play a missed day: {command}")));
            }
            lines.push(String::new());
        }
        let asked: Vec<_> = games.iter().filter(|game| self.includes(game)).collect();
        let Some(latest) = asked.first() else { return [lines, self.none_found(painter)].concat() };
        let (review, month) = match at_prompt {
            Some(_) => (":history ", ":history"),
            None => ("polydle review game:", "--month"),
        };
        lines.extend(say(&format!("To review a game: {review}{}", latest.number)));
        let most = if self.month.is_some() { usize::MAX } else { LATEST };
        let (listed, earlier) = asked.split_at(asked.len().min(most));
        lines.extend(list(painter, listed, columns()));
        if let Some(next) = earlier.first() {
            let (games, its) = (count(earlier.len(), "game", "games"), next.date.strftime("%Y-%m"));
            lines.extend(say(&format!("And {games} more. To list a month: {month} {its}")));
        }
        lines
    }

    pub fn none_found(&self, painter: &Painter) -> Vec<String> {
        let of = self.rules.as_ref().map(|rules| format!(" of {rules}")).unwrap_or_default();
        let on = self.words.as_ref().map(|it| format!(" on {}", excerpt(it))).unwrap_or_default();
        let when = self.month.map_or("yet".to_owned(), |it| it.strftime("in %B %Y").to_string());
        paragraph(painter, Tone::Plain, &format!("No finished games{of}{on} {when}."))
    }
}

/// What to type for a day of the variant `wanted`. `current` is the ruleset at the prompt, and
/// `usual` how the reader would play it.
fn commands(current: Option<&str>, wanted: &Variant, usual: Option<Variant>, date: Date) -> String {
    let Variant { rules, words, is_other_list } = wanted;
    let needs_list =
        usual.is_some_and(|it| (*is_other_list || it.is_other_list) && it.words != *words);
    let Some(current) = current else {
        let words = if needs_list { format!(" --words {words}") } else { String::new() };
        return format!("polydle play {rules}{words} --date {date}");
    };
    let rules = (current != rules).then(|| format!(":rules {rules}"));
    let words = needs_list.then(|| format!(":set words {words}"));
    Vec::from_iter(rules.into_iter().chain(words).chain([format!(":daily {date}")])).join(", then ")
}

/// A line for each game, or two where they would not fit.
fn list(painter: &Painter, games: &[&PastGame], columns: usize) -> Vec<String> {
    let name = |game: &PastGame| match game.daily {
        Some(1) => capitalized(&format!("{} daily", game.variant)),
        Some(number) => capitalized(&format!("{} daily #{number}", game.variant)),
        None if game.is_elsewhere => capitalized(&format!("{} elsewhere", game.variant)),
        None => capitalized(&game.variant.to_string()),
    };
    let widest = |text: &dyn Fn(&PastGame) -> String| {
        games.iter().map(|it| text(it).len()).max().unwrap_or(0)
    };
    let (digits, names) = (widest(&|game| game.number.to_string()), widest(&name));
    let is_stacked =
        digits + " 2026-12-25 ".len() + names + widest(&PastGame::outcome) + 4 > columns;
    let line = |game: &&PastGame| {
        let (number, date, name) = (game.number, game.date, name(game));
        let is_won = game.result.as_ref().is_some_and(|result| result.is_won);
        let outcome = painter.paint(if is_won { Tone::Good } else { Tone::Plain }, &game.outcome());
        let label = painter.paint(Tone::Accent, &format!("{number:>digits$}"));
        if painter.is_spoken() {
            vec![format!("Game {number}: {name}, {date}, {outcome}.")]
        } else if is_stacked {
            vec![format!("{label}  {date}  {name}"), format!("{:digits$}  {outcome}", "")]
        } else {
            vec![format!("{label}  {date}  {name:names$}  {outcome}")]
        }
    };
    games.iter().flat_map(line).collect()
}

/// How a day's first game went: its colour, its mark and their meaning.
type Day = (Color, char, &'static str);

const WON: Day = (Color::Green, '✓', "won");
const WON_LATER: Day = (Color::Yellow, '+', "won later");
const LOST: Day = (Color::Gray, '✗', "lost");

/// Months of one variant's dailies.
struct Calendar<'a> {
    painter: &'a Painter,
    games: &'a [PastGame],
    variant: &'a Variant,
    today: Date,
}

impl Calendar<'_> {
    /// The month of `last`, and as many before it as have room and a game.
    fn draw(&self, last: Date, columns: usize) -> Vec<String> {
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
        let entry = |(color, mark, meaning): Day| {
            format!("{} {meaning}", self.painter.swatch(color, &format!(" {mark} ")))
        };
        lines.push([WON, WON_LATER, LOST].map(entry).join("  "));
        lines
    }

    /// The latest day up to `last`, and before today, that has no game.
    fn latest_missed(&self, last: Date) -> Option<Date> {
        let mut days = last.series(-1.day()).take_while(|day| day.year() >= 1970);
        days.find(|&it| it < self.today && self.day(it).is_none())
    }

    fn day(&self, date: Date) -> Option<Day> {
        let game = PastGame::first_daily(self.games, self.variant, date)?;
        Some(match game.result.as_ref().is_some_and(|result| result.is_won) {
            true if game.is_late => WON_LATER,
            true => WON,
            false => LOST,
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
        match self.day(date) {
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
        let kinds = [WON, WON_LATER, LOST].map(|day| (Some(day), day.2)).into_iter();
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
