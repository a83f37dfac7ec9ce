//! What is said above and below a table.

use std::collections::BTreeMap;

use super::{Finding, RankBy, Results, Row, Scoring, Standings};
use polydle_core::text::{count, thousands};

pub(crate) fn title(standings: &Standings) -> String {
    let mark = if dates(standings).is_some() { ',' } else { ':' };
    format!("{}{mark} {}", standings.subject.name, subtitle(standings))
}

/// The part of the title after the table's name.
pub(super) fn subtitle(standings: &Standings) -> String {
    let dates = dates(standings).map_or(String::new(), |dates| format!("{dates}: "));
    format!("{dates}{}, {}", count(standings.rounds.len(), "puzzle", "puzzles"), standings.scoring)
}

pub(super) fn dates(standings: &Standings) -> Option<String> {
    let (first, last) = (standings.date(0)?, standings.date(standings.rounds.len() - 1)?);
    Some(if first == last { first.to_string() } else { format!("{first} to {last}") })
}

/// A message without its last clause, if that advises a flag. A page has no command line.
pub(crate) fn without_flags(message: &str) -> &str {
    let advice = message.find(" --").map(|flag| &message[..flag]);
    let start = advice.and_then(|it| it.rfind("; ").max(it.rfind(" (")));
    &message[..start.unwrap_or(message.len())]
}

impl Results {
    /// How the table was made, and what it leaves out. With `is_public`, they hold no path
    /// and no flag.
    pub(crate) fn remarks(&self, is_public: bool) -> Vec<String> {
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
        let is_other = |it: &&Finding| it.is_game && it.site != self.site.map(|site| site.name);
        self.findings
            .iter()
            .filter(is_other)
            .for_each(|it| *others.entry(it.site).or_default() += 1);
        let parts = others.into_iter().map(|(site, found)| match site {
            Some(site) => {
                let noun = if found == 1 { "share" } else { "shares" };
                format!("{} claimed {site} {noun} (see --site {site})", thousands(found))
            }
            None => format!("{} (leave out --site)", count(found, "replay", "replays")),
        });
        let parts: Vec<_> =
            parts.map(|it| if is_public { without_flags(&it).to_owned() } else { it }).collect();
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
        match facts.is_empty() {
            true => format!("\n  {location}: {text}"),
            false => format!("\n  {location} ({}): {text}", facts.join(", ")),
        }
    };
    let lines: String = games.map(line).collect();
    (!lines.is_empty()).then(|| format!("{heading}:{lines}"))
}

fn about(standings: &Standings) -> Vec<String> {
    let mut remarks = Vec::new();
    if !standings.seasons.is_empty() {
        let lines = standings.seasons.iter().map(|season| format!("\n  {season}"));
        remarks.push(format!("Seasons:{}", lines.collect::<String>()));
    }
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
