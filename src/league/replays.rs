//! Replays: which of them count, and their table.
//!
//! Each game is first admitted on its own merits. Once all are in, one kind of game is chosen for
//! the table, and each player's first attempt at each puzzle is kept.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use anyhow::Context;
use jiff::civil::Date;

use super::attempts::{Attempt, Attempts};
use super::standings::{Day, Subject, off_day_caveat};
use super::{Filter, Finding, GameResult, Options, Standings};
use polydle_core::audit::{GIVEN, Report, Verdict};
use polydle_core::game::{Puzzle, Rules};
use polydle_core::replay::{PAST_DAY, Record};
use polydle_core::text::{Name, count};
use polydle_core::words::Fingerprint;

/// What games must share for their scores to be added up.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Format {
    /// At normal difficulty.
    rules: Rules,
    list: blake3::Hash,
    is_daily: bool,
    league: Option<Name>,
    script: Option<Fingerprint>,
}

impl Format {
    fn name(&self) -> String {
        let kind = if self.is_daily { "dailies" } else { "challenges" };
        let mut name = format!("{} {kind}", self.rules.name);
        name.extend(self.league.as_ref().map(|league| format!(" of league {league}")));
        name.extend(self.script.map(|script| format!(" by the script {script}")));
        name
    }
}

/// What tells one puzzle of a table from another.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Round {
    Puzzle(Puzzle),
    /// A referee has one game a day, even where the puzzle is the same adversary.
    Day(Date),
}

/// A valid game that the filter takes.
struct Entry {
    attempt: Attempt,
    format: Format,
    /// How the rules or the list are not standard.
    departures: Vec<String>,
    day: Day,
    round: Round,
    /// Why it is off-day, if it is.
    off_day: Option<&'static str>,
    result: GameResult,
}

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
        let attempt = Attempt::of(report, finding, is_posted);
        if let Some((attempt, record)) = attempt.clone().zip(report.record.as_ref())
            && uses_up_attempt(record, filter)
        {
            self.attempts.add(attempt, is_posted);
        }
        let admitted = match (&report.problem, &report.record, attempt) {
            // What this machine lacks may be named by its path.
            (Some(problem), ..) if report.verdict == Verdict::Unchecked => {
                let public_reason = format!("unchecked at line {}", problem.line);
                finding.leave_out_with(format!("unchecked at {problem}"), public_reason);
                return Ok(());
            }
            (Some(problem), ..) => Err(format!("{} at {problem}", report.verdict)),
            _ if report.verdict != Verdict::Valid => Err(report.verdict.to_string()),
            _ if report.claims.bot.is_some() => Err("played by a bot".to_owned()),
            (_, Some(record), _) if is_from_elsewhere(record) => Err("played elsewhere".to_owned()),
            (_, Some(record), Some(attempt)) => {
                filter.admit(report, record, posted).map(|claim| (record, attempt, claim))
            }
            _ => Err("it names no player (see `:set player`)".to_owned()),
        };
        let Ok((record, attempt, claim)) = admitted.map_err(|why| finding.leave_out(why)) else {
            return Ok(());
        };

        let score = scoring.score(record);
        let score = score.with_context(|| format!("cannot score {}", finding.location))?;
        let result = group.with_loss(GameResult { score, ..GameResult::of(record) });
        let day = claim.as_ref().map(|claim| (claim.daily.date, claim.daily.game));
        finding.set(result);
        finding.date = day.map(|(date, _)| date);
        let format = Format {
            rules: record.game().rules().at_normal_difficulty(),
            list: *record.game().list().base().hash(),
            is_daily: claim.is_some(),
            script: claim.as_ref().and_then(|claim| claim.script),
            league: claim.and_then(|claim| claim.daily.league),
        };
        let round = match day {
            Some((date, _)) if filter.referee.is_some() => Round::Day(date),
            _ => Round::Puzzle(attempt.key.puzzle.clone()),
        };
        let departures = report.departures().filter(|&it| it != GIVEN).map(Into::into).collect();
        let off_day = report.off_day.then(|| match report.claims.note(PAST_DAY) {
            Some(_) => "it is marked as played after its date",
            None => "it began more than a day outside its date",
        });
        self.entries.push(Entry { attempt, format, departures, day, round, off_day, result });
        Ok(())
    }

    /// None if no game counts. The findings of the games that do not are given their reasons.
    pub fn table(self, options: Options, findings: &mut [Finding]) -> Option<Standings> {
        let Self { mut entries, attempts } = self;
        let format = main_format(&entries)?;
        entries.sort_by_key(|entry| entry.attempt.sort_key);
        let mut originals = HashMap::new();
        entries.retain(|entry @ Entry { attempt, round, off_day, .. }| {
            let (location, key) = (&attempt.location, (attempt.key.player.clone(), round.clone()));
            let finding = &mut findings[location.order];
            if let Some(why) = mismatch(entry, &format) {
                finding.leave_out(why);
            } else if let Some(first) = attempts.before(attempt) {
                finding.leave_out_for("not the first attempt, which is", first);
            } else if let first = originals.entry(key).or_insert_with(|| location.clone())
                && first.order != location.order
            {
                finding.leave_out_for("a duplicate of", first);
            } else if let Some(why) = off_day.filter(|_| !options.filter.off_day) {
                finding.leave_out(format!("off-day: {why} (see --off-day)"));
            }
            finding.counted
        });

        // Everyone is offered a daily, but other puzzles count only if they were shared.
        let mut players = HashMap::<Round, usize>::new();
        entries.iter().for_each(|entry| *players.entry(entry.round.clone()).or_default() += 1);
        for alone in entries.extract_if(.., |it| !format.is_daily && players[&it.round] == 1) {
            findings[alone.attempt.location.order].leave_out("nobody else played this puzzle");
        }

        entries.sort_by_key(|entry| entry.day);
        let (name, Format { rules, is_daily, .. }) = (format.name(), format);
        let subject =
            Subject { name, rules, is_daily, is_claimed: false, caveats: caveats(&entries) };
        let games =
            entries.iter().map(|it| (it.attempt.key.player.as_str(), &it.round, it.day, it.result));
        Standings::new(subject, games.collect(), options)
    }
}

/// Whether a game uses up its player's one attempt at the puzzle. A game with no guess does not,
/// nor does a filtered-out game against the adversary, which has no answer to learn. A referee
/// enforces the one attempt itself, and an unsigned game must not displace it.
fn uses_up_attempt(record: &Record, filter: &Filter) -> bool {
    let game = record.game();
    let is_outside = || filter.rejection(record, record.header().daily.as_ref()).is_some();
    filter.referee.is_none() && game.is_begun() && !(game.rules().adversary && is_outside())
}

/// Such a game may have guesses that its list would have refused.
fn is_from_elsewhere(record: &Record) -> bool {
    let list = record.game().list();
    record.played_elsewhere().is_some() || list.takes_any() && list.has_words()
}

/// Dailies before challenges and standard games before others; then the most players and puzzles.
fn main_format(entries: &[Entry]) -> Option<Format> {
    let mut groups = HashMap::<_, Vec<&Entry>>::new();
    entries.iter().for_each(|entry| groups.entry(&entry.format).or_default().push(entry));
    let main = groups.into_iter().max_by_key(|(format, group)| {
        let games: HashSet<_> = group.iter().map(|entry| &entry.attempt.key).collect();
        let players: HashSet<_> = games.iter().map(|game| &game.player).collect();
        let is_standard = group.iter().any(|entry| entry.departures.is_empty());
        let earliness = Reverse(group[0].attempt.location.order);
        (format.is_daily, is_standard, players.len(), games.len(), earliness)
    });
    main.map(|(format, _)| format.clone())
}

/// Why a game cannot be compared with those of the table.
fn mismatch(Entry { format: own, departures, .. }: &Entry, table: &Format) -> Option<String> {
    let other = |advice| format!("one of the {}, not of the {}{advice}", own.name(), table.name());
    let is_same_game = (&own.rules, own.list) == (&table.rules, table.list);
    (own != table).then(|| match (is_same_game, &departures[..]) {
        _ if own.rules.name != table.rules.name => other(" (see --rules)"),
        (false, []) => "standard, unlike the games of this table".to_owned(),
        (false, _) => format!("not standard: {}", departures.join(", ")),
        _ if own.is_daily != table.is_daily => "not a daily (see --challenges)".to_owned(),
        _ if own.league != table.league => other(" (see --league)"),
        _ => other(""),
    })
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
        let puzzles = count(given, "puzzle is", "puzzles are");
        caveats.push(format!("{puzzles} not standard: {GIVEN}."));
    }
    let off_day = entries.iter().filter(|entry| entry.off_day.is_some());
    caveats.extend(off_day_caveat(off_day.map(|entry| &entry.attempt.key.player)));
    caveats
}
