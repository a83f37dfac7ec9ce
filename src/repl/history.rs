//! Past games: a calendar of dailies, a list, and how to go on from them.

use jiff::civil::Date;

use super::calendar::Calendar;
use super::output::paragraph;
use crate::catalog::{Catalog, CatalogError};
use crate::player::home::PastGame;
use polydle_core::text::{count, excerpt};
use polydle_view::{Painter, Tone, capitalized};

/// How many games are listed when no month is asked for. They fit 24 rows under a calendar.
const LATEST: usize = 8;

/// Which games are asked for.
#[derive(Default)]
pub(crate) struct Query {
    pub rules: Option<String>,
    /// Its first day.
    pub month: Option<Date>,
}

/// Where the history is read, which decides the commands that it suggests.
#[derive(Clone, Copy)]
pub(crate) enum Reader<'a> {
    /// With the ruleset that is being played.
    Prompt(&'a str),
    /// With the ruleset of the settings.
    Shell(&'a str),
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
    pub(crate) fn includes(&self, game: &PastGame) -> bool {
        self.rules.as_ref().is_none_or(|rules| *rules == game.rules)
            && self.month.is_none_or(|month| month == game.date.first_of_month())
    }
}

/// `games` is the whole history, the latest first.
pub(crate) fn report(
    painter: &Painter,
    games: &[PastGame],
    query: &Query,
    (reader, today): (Reader, Date),
    columns: usize,
) -> Vec<String> {
    let say = |tone, text: &str| paragraph(painter, tone, text, columns);
    let asked: Vec<_> = games.iter().filter(|game| query.includes(game)).collect();
    let rules = calendars_ruleset(games, query, reader);
    let calendar = Calendar { painter, games, rules, today };
    let last = query.month.map_or(today, Date::last_of_month);
    let mut lines = calendar.draw(last, columns);
    if let Some(date) = calendar.latest_missed(last.min(today)) {
        let command = match reader {
            Reader::Prompt(current) if current == rules => format!(":daily {date}"),
            Reader::Prompt(_) => format!(":rules {rules}, then :daily {date}"),
            Reader::Shell(_) => format!("polydle play {rules} --date {date}"),
        };
        lines.extend(say(Tone::Dim, &format!("To play a missed day: {command}")));
    }
    lines.push(String::new());
    let Some(latest) = asked.first() else {
        let of = query.rules.as_ref().map(|rules| format!(" of {rules}")).unwrap_or_default();
        let when = query.month.map_or("yet".to_owned(), |it| it.strftime("in %B %Y").to_string());
        lines.extend(say(Tone::Plain, &format!("No finished games{of} {when}.")));
        return lines;
    };
    let (review, month) = match reader {
        Reader::Prompt(_) => (":history ", ":history"),
        Reader::Shell(_) => ("polydle review game:", "--month"),
    };
    lines.extend(say(Tone::Dim, &format!("To review a game: {review}{}", latest.number)));
    let (listed, earlier) =
        asked.split_at(if query.month.is_some() { asked.len() } else { asked.len().min(LATEST) });
    lines.extend(list(painter, listed, columns));
    if let Some(next) = earlier.first() {
        let (games, its) = (count(earlier.len(), "game", "games"), next.date.strftime("%Y-%m"));
        lines.extend(say(Tone::Dim, &format!("And {games} more. To list a month: {month} {its}")));
    }
    lines
}

/// The one asked for; else at the prompt the current one if it has dailies; else the latest daily's.
fn calendars_ruleset<'a>(games: &'a [PastGame], query: &'a Query, reader: Reader<'a>) -> &'a str {
    let mut played = games.iter().filter(|it| it.daily.is_some()).map(|it| it.rules.as_str());
    query.rules.as_deref().unwrap_or_else(|| match reader {
        Reader::Prompt(current) if played.clone().any(|rules| rules == current) => current,
        Reader::Prompt(usual) | Reader::Shell(usual) => played.next().unwrap_or(usual),
    })
}

/// A line for each game, or two where they would not fit.
fn list(painter: &Painter, games: &[&PastGame], columns: usize) -> Vec<String> {
    let name = |game: &PastGame| match game.daily {
        Some(1) => format!("{} daily", capitalized(&game.rules)),
        Some(number) => format!("{} daily #{number}", capitalized(&game.rules)),
        None => capitalized(&game.rules),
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
