//! Decides which of the admitted games can be compared with each other.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::attempts::Attempts;
use super::entry::{Entry, Format};
use super::{Filter, Finding};

/// Returns the games that count, and gives the findings of the others their reasons.
pub(super) fn select(
    mut entries: Vec<Entry>,
    attempts: &Attempts,
    filter: &Filter,
    findings: &mut [Finding],
) -> Vec<Entry> {
    let Some(format) = main_format(&entries) else { return entries };
    leave_out(&mut entries, findings, |entry| mismatch(entry, &format));

    entries.sort_by_key(|entry| entry.attempt.sort_key(&entry.location));
    let mut originals = HashMap::new();
    entries.retain(|entry| {
        let finding = &mut findings[entry.location.order];
        if let Some(first) = attempts.before(&entry.attempt, &entry.location) {
            finding.leave_out_for("not the first attempt, which is", first);
            return false;
        }
        let key = (entry.attempt.key.player.clone(), entry.round(filter));
        let first = originals.entry(key).or_insert_with(|| entry.location.clone());
        if first.order != entry.location.order {
            finding.leave_out_for("a duplicate of", first);
        }
        finding.counted
    });

    if !filter.allows_off_day {
        leave_out(&mut entries, findings, |entry| {
            entry.off_day.map(|why| format!("off-day: {why} (see --off-day)"))
        });
    }

    // Everyone is offered a daily, but other puzzles count only if they were shared.
    if !format.is_daily {
        let mut players = HashMap::<_, usize>::new();
        entries.iter().for_each(|entry| *players.entry(entry.round(filter)).or_default() += 1);
        leave_out(&mut entries, findings, |entry| {
            (players[&entry.round(filter)] == 1)
                .then(|| "nobody else played this puzzle".to_owned())
        });
    }
    entries
}

fn leave_out(
    entries: &mut Vec<Entry>,
    findings: &mut [Finding],
    mut rejection: impl FnMut(&Entry) -> Option<String>,
) {
    entries.retain(|entry| {
        let Some(reason) = rejection(entry) else { return true };
        findings[entry.location.order].leave_out(reason);
        false
    });
}

/// Dailies before challenges and standard games before others; then the most players and puzzles.
fn main_format(entries: &[Entry]) -> Option<Format> {
    let mut groups = HashMap::<_, Vec<&Entry>>::new();
    entries.iter().for_each(|entry| groups.entry(&entry.format).or_default().push(entry));
    let main = groups.into_iter().max_by_key(|(format, group)| {
        let games: HashSet<_> = group.iter().map(|entry| &entry.attempt.key).collect();
        let players: HashSet<_> = games.iter().map(|game| &game.player).collect();
        let is_standard = group.iter().any(|entry| entry.departures.is_empty());
        (format.is_daily, is_standard, players.len(), games.len(), Reverse(group[0].location.order))
    });
    main.map(|(format, _)| format.clone())
}

fn mismatch(entry: &Entry, table: &Format) -> Option<String> {
    let own = &entry.format;
    let option = if own.rules.name != table.rules.name {
        "--rules"
    } else if (&own.rules, own.list) != (&table.rules, table.list) {
        return Some(match entry.departures.as_slice() {
            [] => "standard, unlike the games of this table".to_owned(),
            departures => format!("not standard: {}", departures.join(", ")),
        });
    } else if own.is_daily != table.is_daily {
        return Some("not a daily (see --challenges)".to_owned());
    } else if own.league != table.league {
        "--league"
    } else {
        return (own != table).then(|| format!("one of the {own}, not of the {table}"));
    };
    Some(format!("one of the {own}, not of the {table} (see {option})"))
}
