//! A table in words: what is said above and below it, and its form for a chat.

use std::collections::BTreeMap;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Finding, RankBy, Results, Row, Scoring, Standings};
use polydle_core::text::{count, printable};

/// What fits in a message on a small phone.
const WIDTH: usize = 28;
/// The latest seasons whose winners are named.
const MAX_SEASONS: usize = 3;

pub fn title(standings: &Standings) -> String {
    let mark = if dates(standings).is_some() { ',' } else { ':' };
    format!("{}{mark} {}", standings.subject.name, subtitle(standings))
}

/// The part of the title after the table's name.
pub(super) fn subtitle(standings: &Standings) -> String {
    let dates = dates(standings).map_or(String::new(), |dates| format!("{dates}: "));
    format!("{dates}{}, {}", count(standings.rounds.len(), "puzzle", "puzzles"), standings.scoring)
}

fn dates(standings: &Standings) -> Option<String> {
    let (first, last) = (standings.date(0)?, standings.date(standings.rounds.len() - 1)?);
    Some(if first == last { first.to_string() } else { format!("{first} to {last}") })
}

/// A message without its last clause, if that advises a flag. A page has no command line.
pub fn without_flags(message: &str) -> &str {
    let advice = message.find(" --").map(|flag| &message[..flag]);
    let start = advice.and_then(|it| it.rfind("; ").max(it.rfind(" (")));
    &message[..start.unwrap_or(message.len())]
}

impl Results {
    /// How the table was made, and what it leaves out. With `is_public`, they hold no path
    /// and no flag.
    pub fn remarks(&self, is_public: bool) -> Vec<String> {
        let mut remarks = self.standings.as_ref().map_or(vec!["No game counts.".into()], about);
        let site = self.site.map(|site| site.name);
        let own = || self.findings.iter().filter(move |it| it.site == site);
        let listed = own().filter(|it| !it.is_of_other_dates);
        let reasons = listed.filter_map(|it| {
            let public = it.public_reason.as_deref().map(without_flags);
            Some((it, if is_public { public } else { it.reason.as_deref() }?))
        });
        remarks.extend(list("Left out", reasons, is_public));
        if let others @ 1.. = own().filter(|it| it.is_of_other_dates).count() {
            remarks.push(format!("{} of other dates.", count(others, "share is", "shares are")));
        }
        remarks.extend(list("Flagged", own().filter_map(|it| Some((it, it.flag?))), is_public));
        remarks.extend(self.also_found(is_public));
        remarks
    }

    fn also_found(&self, is_public: bool) -> Option<String> {
        let mut others = BTreeMap::<_, usize>::new();
        let games = self.findings.iter().filter(|it| it.is_game);
        games.for_each(|it| *others.entry(it.site).or_default() += 1);
        others.remove(&self.site.map(|site| site.name));
        let parts = Vec::from_iter(others.into_iter().map(|(site, found)| {
            let (noun, advice) = match site {
                Some(site) => (format!("claimed {site} share"), format!(" (see --site {site})")),
                None => ("replay".to_owned(), " (leave out --site)".to_owned()),
            };
            count(found, &noun, &format!("{noun}s")) + if is_public { "" } else { &advice }
        }));
        (!parts.is_empty()).then(|| format!("Also found: {}.", parts.join(", ")))
    }
}

fn list<'a>(
    heading: &str,
    games: impl Iterator<Item = (&'a Finding, &'a str)>,
    is_public: bool,
) -> Option<String> {
    let line = |(Finding { location, player, site, puzzle, .. }, text): (&Finding, &str)| {
        let location = if is_public { location.short() } else { location.to_string() };
        let puzzle = site.zip(*puzzle).map(|(site, puzzle)| format!("{site} {puzzle}"));
        let facts = Vec::from_iter(player.iter().map(ToString::to_string).chain(puzzle));
        match facts.join(", ").as_str() {
            "" => format!("\n  {location}: {text}"),
            facts => format!("\n  {location} ({facts}): {text}"),
        }
    };
    let lines: String = games.map(line).collect();
    (!lines.is_empty()).then(|| format!("{heading}:{lines}"))
}

fn about(standings: &Standings) -> Vec<String> {
    let seasons = String::from_iter(standings.seasons.iter().map(|it| format!("\n  {it}")));
    let mut remarks = Vec::from_iter((!seasons.is_empty()).then(|| format!("Seasons:{seasons}")));
    if standings.subject.is_claimed {
        remarks.push("These results are claimed: nothing proves a share.".to_owned());
    }
    remarks.extend(ranking(standings));
    let hinted = standings.rows.iter().filter(|row| row.hints > 0).map(|row| &*row.player);
    let hinted: Vec<_> = hinted.collect();
    if !hinted.is_empty() {
        remarks.push(format!("* Hints were taken by {}.", hinted.join(", ")));
    }
    remarks.extend(look_alikes(&standings.rows));
    remarks.extend(standings.subject.caveats.iter().cloned());
    remarks
}

/// How scores become a rank.
fn ranking(standings: &Standings) -> Vec<String> {
    let (ranking, cost) = (standings.group.ranking, standings.missed_score);
    let day = if standings.subject.is_daily { "day" } else { "puzzle" };
    let why = match standings.scoring {
        _ if ranking.missed.is_some() => "",
        Scoring::Standard if standings.group.loss.is_none() => ", as a game with no board solved",
        _ => ", no better than the worst game here",
    };
    let mut remarks = vec![match ranking.rank_by {
        RankBy::Total => format!("A missed {day} counts {cost}{why}."),
        RankBy::Average => "The score is the average of the games played.".to_owned(),
    }];
    remarks.extend(standings.group.loss.map(|loss| format!("A loss counts {loss}.")));
    remarks.extend(match ranking.drop_worst {
        0 => None,
        1 => Some(format!("Each player's worst {day} is dropped.")),
        days => Some(format!("Each player's {days} worst {day}s are dropped.")),
    });
    if ranking.least_games > 0 {
        remarks.push(format!("A rank takes {}.", count(ranking.least_games, "game", "games")));
    }
    remarks
}

/// Names that differ only in letter case may be one person, whose games the table has split.
fn look_alikes(rows: &[Row]) -> impl Iterator<Item = String> {
    let mut spellings = BTreeMap::<String, Vec<&str>>::new();
    for row in rows {
        spellings.entry(row.player.to_lowercase()).or_default().push(&row.player);
    }
    spellings.into_values().filter(|names| names.len() > 1).map(|names| {
        format!("{} count as different players: names must match exactly.", names.join(" and "))
    })
}

/// A table to post back. A chat's font is proportional, so nothing in it lines up in columns.
pub fn narrow(standings: &Standings) -> String {
    let wrap = |text: &str| textwrap::fill(&printable(text), WIDTH);
    let mut lines = vec![wrap(&standings.subject.name)];
    lines.extend(dates(standings));
    let figure = if standings.group.ranking.rank_by == RankBy::Total { "total" } else { "average" };
    let way = if standings.scoring.high_wins() { "high" } else { "low" };
    let puzzles = count(standings.rounds.len(), "puzzle", "puzzles");
    lines.extend([wrap(&format!("{puzzles}, {way} {figure} wins")), String::new()]);
    for row in &standings.rows {
        let place = if row.is_ranked() { format!("{}. ", row.rank) } else { "- ".to_owned() };
        let figures = format!(": {} ({})", row.score, row.games);
        let room = WIDTH.saturating_sub(place.len() + figures.len());
        lines.push(format!("{place}{}{figures}", shortened(&printable(&row.player), room)));
    }
    lines.push("(games played in brackets)".to_owned());
    let seasons = &standings.seasons[standings.seasons.len().saturating_sub(MAX_SEASONS)..];
    lines.extend(seasons.first().map(|_| String::new()));
    lines.extend(seasons.iter().map(|season| wrap(season)));
    lines.join("\n")
}

fn shortened(name: &str, room: usize) -> String {
    if name.width() <= room {
        return name.to_owned();
    }
    let mut used = 1;
    let fits = |letter: &&str| {
        used += letter.width();
        used <= room
    };
    name.graphemes(true).take_while(fits).chain(["…"]).collect()
}
