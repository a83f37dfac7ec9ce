//! What is said above and below a table.

use std::collections::BTreeMap;

use super::{LeftOut, Round, Row, Scoring, Standings};
use crate::audit::GIVEN;
use crate::game::Puzzle;
use crate::text::count;

pub(crate) fn title(standings: &Standings) -> String {
    let date = |round: Option<&Round>| Some(round?.day?.0);
    let dates = match date(standings.rounds.first()).zip(date(standings.rounds.last())) {
        Some((first, last)) if first == last => format!(", {first}"),
        Some((first, last)) => format!(", {first} to {last}"),
        None => String::new(),
    };
    let puzzles = count(standings.rounds.len(), "puzzle", "puzzles");
    format!("{}{dates}: {puzzles}, {}", standings.format, standings.scoring)
}

/// How the table was made, and what it leaves out.
pub(crate) fn remarks(standings: Option<&Standings>, left_out: &[LeftOut]) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(standings) = standings {
        let why = match standings.scoring {
            Scoring::Standard => "as a game with no board solved",
            Scoring::Script(_) => "no better than the worst game here",
        };
        let missed = if standings.format.is_daily { "day" } else { "puzzle" };
        remarks.push(format!("A missed {missed} counts {}, {why}.", standings.missed_score));
        let hinted: Vec<_> =
            standings.rows.iter().filter(|row| row.hints > 0).map(|row| &*row.player).collect();
        if !hinted.is_empty() {
            remarks.push(format!("* Hints were taken by {}.", hinted.join(", ")));
        }
        remarks.extend(look_alikes(&standings.rows));
        remarks.extend(caveats(standings));
    } else {
        remarks.push("No game counts.".to_owned());
    }
    if !left_out.is_empty() {
        let lines = left_out.iter().map(|LeftOut { location, player, reason }| match player {
            Some(player) => format!("\n  {location} ({player}): {reason}"),
            None => format!("\n  {location}: {reason}"),
        });
        remarks.push(format!("Left out:{}", lines.collect::<String>()));
    }
    remarks
}

/// Which of the games that count are not standard, or are off-day.
fn caveats(standings: &Standings) -> Vec<String> {
    let mut caveats = Vec::new();
    if !standings.departures.is_empty() {
        caveats.push(format!("These games are not standard: {}.", standings.departures.join(", ")));
    }
    let given = standings.rounds.iter().filter(|it| matches!(it.puzzle, Puzzle::Given(_))).count();
    if given > 0 {
        let puzzles = count(given, "puzzle is", "puzzles are");
        caveats.push(format!("{puzzles} not standard: {GIVEN}."));
    }
    if !standings.off_day.is_empty() {
        let players: Vec<_> = standings.off_day.iter().map(|player| player.as_str()).collect();
        caveats.push(format!("Off-day games count for {}.", players.join(", ")));
    }
    caveats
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
