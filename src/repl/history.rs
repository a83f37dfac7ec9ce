//! Past games: a calendar of dailies, a list, and how to go on from them.

use jiff::civil::Date;

use super::calendar::Calendar;
use super::output::paragraph;
use crate::catalog::{Catalog, CatalogError};
use crate::player::home::{PastGame, Variant};
use polydle_core::text::{count, excerpt};
use polydle_view::{Painter, Tone, capitalized};

/// How many games are listed when no month is asked for. They fit 24 rows under a calendar.
const LATEST: usize = 8;

/// Which games are asked for.
#[derive(Default)]
pub(crate) struct Query {
    pub rules: Option<String>,
    pub words: Option<String>,
    /// Its first day.
    pub month: Option<Date>,
}

/// Where the history is read, which decides the commands that it suggests.
#[derive(Clone, Copy)]
pub(crate) enum Reader<'a> {
    /// With the ruleset that is being played.
    Prompt(&'a str),
    Shell,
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
        self.asks_for(&game.variant)
            && self.month.is_none_or(|month| month == game.date.first_of_month())
    }

    fn asks_for(&self, variant: &Variant) -> bool {
        self.rules.as_ref().is_none_or(|rules| *rules == variant.rules)
            && self.words.as_ref().is_none_or(|words| words.eq_ignore_ascii_case(&variant.words))
    }
}

/// `games` is the whole history, the latest first. `usual` is how the reader would play the ruleset
/// in question, if it is installed.
pub(crate) fn report(
    painter: &Painter,
    games: &[PastGame],
    query: &Query,
    (reader, [usual, on_asked_list], today): (Reader, [Option<&Variant>; 2], Date),
    columns: usize,
) -> Vec<String> {
    let say = |tone, text: &str| paragraph(painter, tone, text, columns);
    let asked: Vec<_> = games.iter().filter(|game| query.includes(game)).collect();
    let (mut lines, last) = (Vec::new(), query.month.map_or(today, Date::last_of_month));
    if let Some(variant) = PastGame::calendar(games, on_asked_list, |it| query.asks_for(it)) {
        let calendar = Calendar { painter, games, variant, today };
        lines = calendar.draw(last, columns);
        if let Some(date) = calendar.latest_missed(last.min(today)) {
            let command = command_to_play(reader, variant, usual, date);
            lines.extend(say(Tone::Dim, &format!("To play a missed day: {command}")));
        }
        lines.push(String::new());
    }
    let Some(latest) = asked.first() else {
        let of = query.rules.as_ref().map(|rules| format!(" of {rules}")).unwrap_or_default();
        let on =
            query.words.as_ref().map(|words| format!(" on {}", excerpt(words))).unwrap_or_default();
        let when = query.month.map_or("yet".to_owned(), |it| it.strftime("in %B %Y").to_string());
        lines.extend(say(Tone::Plain, &format!("No finished games{of}{on} {when}.")));
        return lines;
    };
    let (review, month) = match reader {
        Reader::Prompt(_) => (":history ", ":history"),
        Reader::Shell => ("polydle review game:", "--month"),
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

fn command_to_play(
    reader: Reader,
    variant: &Variant,
    usual: Option<&Variant>,
    date: Date,
) -> String {
    let Variant { rules, words, is_other_list } = variant;
    let needs_list =
        usual.is_some_and(|it| (*is_other_list || it.is_other_list) && it.words != *words);
    let Reader::Prompt(current) = reader else {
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
