//! Replays: which of them count, and their table.
//!
//! Each game is first admitted on its own merits. Once all are in, one kind of game is chosen for
//! the table, and each player's first attempt at each puzzle is kept.

use std::collections::HashSet;

use anyhow::Context;
use jiff::civil::Date;

use super::attempts::{Attempt, Attempts};
use super::entry::Entry;
use super::standings::{Subject, off_day_caveat};
use super::{Filter, Finding, GameResult, Options, Standings, selection};
use polydle_core::audit::{GIVEN, Report, Verdict};
use polydle_core::replay::Record;
use polydle_core::text::count;

#[derive(Default)]
pub(super) struct Replays {
    entries: Vec<Entry>,
    attempts: Attempts,
}

impl Replays {
    /// Admits the game of `finding`, or leaves it out. Fails only if the score script does.
    pub fn add(
        &mut self,
        report: &Report,
        is_posted: bool,
        posted: Option<Date>,
        finding: &mut Finding,
        Options { filter, scoring, group, .. }: &Options,
    ) -> anyhow::Result<()> {
        let (location, player) = (finding.location.clone(), finding.player.clone());
        if let (Some(record), Some(player), None) = (&report.record, &player, &report.claims.bot)
            && is_attempt(record, filter)
        {
            let is_finished = report.verdict == Verdict::Valid || report.revealed;
            let attempt = Attempt::new(player.clone(), record, is_finished, is_posted);
            self.attempts.add(attempt, &location);
        }
        let reason = match (&report.record, player, &report.problem) {
            // What this machine lacks may be named by its path.
            (_, _, Some(problem)) if report.verdict == Verdict::Unchecked => {
                let public_reason = format!("unchecked at line {}", problem.line);
                finding.leave_out_with(format!("unchecked at {problem}"), public_reason);
                return Ok(());
            }
            (_, _, Some(problem)) => format!("{} at {problem}", report.verdict),
            _ if report.verdict != Verdict::Valid => report.verdict.to_string(),
            _ if report.claims.bot.is_some() => "played by a bot".to_owned(),
            (Some(record), ..) if is_from_elsewhere(record) => "played elsewhere".to_owned(),
            (Some(record), Some(player), None) => match filter.admit(report, record, posted) {
                Err(rejection) => rejection,
                Ok(daily) => {
                    let score = scoring
                        .score(record)
                        .with_context(|| format!("cannot score {location}"))?;
                    let result = group.with_loss(GameResult { score, ..GameResult::of(record) });
                    finding.set(result);
                    finding.date = daily.as_ref().map(|claim| claim.daily.date);
                    let attempt = (location, Attempt::new(player, record, true, is_posted));
                    self.entries.push(Entry::new(
                        attempt,
                        (report, record),
                        daily.as_ref(),
                        result,
                    ));
                    return Ok(());
                }
            },
            _ => "it names no player (see `:set player`)".to_owned(),
        };
        finding.leave_out(reason);
        Ok(())
    }

    /// None if no game counts.
    pub fn table(self, options: Options, findings: &mut [Finding]) -> Option<Standings> {
        let filter = &options.filter;
        let mut entries = selection::select(self.entries, &self.attempts, filter, findings);
        entries.sort_by_key(|entry| entry.day);
        let format = &entries.first()?.format;
        let subject = Subject {
            name: format.to_string(),
            rules: format.rules.clone(),
            is_daily: format.is_daily,
            is_claimed: false,
            caveats: caveats(&entries),
        };
        let games = entries
            .iter()
            .map(|it| (it.attempt.key.player.as_str(), it.round(filter), it.day, it.result));
        Standings::new(subject, games.collect(), options)
    }
}

/// Whether a game uses up its player's one attempt at the puzzle. A game with no guess does not,
/// nor does a filtered-out game against the adversary, which has no answer to learn. A referee
/// enforces the one attempt itself, and an unsigned game must not displace it.
fn is_attempt(record: &Record, filter: &Filter) -> bool {
    let game = record.game();
    let is_outside = || filter.rejection(record, record.header().daily.as_ref()).is_some();
    filter.referee.is_none() && game.is_begun() && !(game.rules().adversary && is_outside())
}

/// Such a game may have guesses that its list would have refused.
fn is_from_elsewhere(record: &Record) -> bool {
    let list = record.game().list();
    record.played_elsewhere().is_some() || list.takes_any() && list.has_words()
}

/// Which of the games that count are not standard, or are off-day.
fn caveats(entries: &[Entry]) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(first) = entries.first().filter(|first| !first.departures.is_empty()) {
        caveats.push(format!("These games are not standard: {}.", first.departures.join(", ")));
    }
    let puzzles = entries.iter().map(|entry| &entry.attempt.key.puzzle);
    let given = puzzles.filter(|puzzle| puzzle.is_chosen());
    if let given @ 1.. = given.collect::<HashSet<_>>().len() {
        caveats
            .push(format!("{} not standard: {GIVEN}.", count(given, "puzzle is", "puzzles are")));
    }
    let off_day = entries.iter().filter(|entry| entry.off_day.is_some());
    caveats.extend(off_day_caveat(off_day.map(|entry| &entry.attempt.key.player)));
    caveats
}
