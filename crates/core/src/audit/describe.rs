//! Describes a report in words or as JSON, without giving away a valid game's guesses or answers.

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Report, Verdict};
use crate::game::{Game, Outcome, Seed};
use crate::replay::model::SourceLine;
use crate::replay::{Attestation, DailyClaim, Flaw, Problem, Record, RefereeClaim};
use crate::text::{Name, count};

/// Such as "octordle, daily 2026-12-25, by Ada, won in 11, score 60".
pub fn description(report: &Report) -> impl Display {
    fmt::from_fn(|out| {
        let claims = &report.claims;
        out.write_str(claims.rules.as_ref().map_or("unknown rules", |it| it.value.name.as_str()))?;
        if let Some(difficulty) = claims.rules.as_ref().and_then(|rules| rules.value.difficulty) {
            write!(out, " ({difficulty})")?;
        }
        if let Some(DailyClaim { daily, script }) = report.daily() {
            write!(out, ", daily {}", daily.date)?;
            if daily.game > 1 {
                write!(out, " #{}", daily.game)?;
            }
            if let Some(league) = &daily.league {
                write!(out, " of league {league}")?;
            }
            if script.is_some() {
                out.write_str(" (scripted)")?;
            }
        }
        if let Some(RefereeClaim { league, date, .. }) = report.signed() {
            write!(out, ", signed for {date} of league {league}")?;
        }
        if let Some(player) = &claims.player {
            write!(out, ", by {player}")?;
        }
        if let Some(bot) = &claims.bot {
            write!(out, ", by bot {}", bot.value.name)?;
        }

        let Some(record) = &report.record else { return Ok(()) };
        let (game, guesses) = (record.game(), record.game().history().len());
        match report.finished_game().and_then(Game::outcome) {
            Some(Outcome::Won) => write!(out, ", won in {guesses}, score {}", game.score())?,
            Some(outcome) => write!(out, ", {outcome} after {guesses}, score {}", game.score())?,
            None => write!(out, ", {} so far", count(guesses, "guess", "guesses"))?,
        }
        match record.hints() {
            0 => Ok(()),
            hints => write!(out, ", {}", count(hints, "hint", "hints")),
        }
    })
}

/// What a reader must be told before comparing this game with others.
pub fn caveats(report: &Report) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(departures) = report.departures.as_ref().filter(|it| !it.is_empty()) {
        caveats.push(format!("not standard: {}", departures.join(", ")));
    }
    if report.off_day {
        let when = report.claims.started.map(|started| format!("started {started}"));
        caveats.push(format!("off-day: {}", when.as_deref().unwrap_or("played after its date")));
    }
    match report.attestation.as_ref().and_then(|it| it.flaw) {
        Some(Flaw::NotValid) if report.verdict == Verdict::Unchecked => {
            caveats.push("its signature cannot be checked either".to_owned());
        }
        Some(flaw) => caveats.push(format!("bad signature: {flaw}")),
        None => {}
    }
    if let Some((here, claim)) = report.rerun_as.as_ref().zip(report.claims.bot.as_ref())
        && *here != claim.value.name
    {
        caveats.push(format!("its script is the bot {here}, under another name"));
    }
    if report.cut.is_some() && report.verdict == Verdict::Unfinished {
        caveats.push("its last line was cut off".to_owned());
    }
    caveats
}

/// What the clean replay of a rescored game does not show.
pub fn rescoring_notes(report: &Report) -> Vec<String> {
    let mut notes = caveats(report);
    if report.verdict == Verdict::Unfinished {
        notes.insert(0, "unfinished".to_owned());
    }
    if let Some(left_out @ 1..) = report.record.as_ref().map(Record::asides_left_out) {
        let lines = count(left_out, "hint or x- line is", "hint or x- lines are");
        notes.push(format!("{lines} left out, as the limit for a replay is 8 MiB"));
    }
    notes
}

type Object = Map<String, Value>;

/// The keys that every command's `--json` has for a replay. What is unknown is null.
#[derive(Serialize)]
pub struct Facts<'a> {
    file: &'a str,
    line: usize,
    verdict: Verdict,
    standard: Option<bool>,
    departures: &'a [String],
    rules: Option<&'a Name>,
    seed: Option<&'a Seed>,
    deal: Option<u64>,
    daily: Option<String>,
    game: Option<u64>,
    league: Option<&'a Name>,
    off_day: bool,
    player: Option<&'a str>,
    bot: Option<&'a Name>,
    hints: Option<usize>,
    outcome: Option<Outcome>,
    guesses: Option<usize>,
    score: Option<usize>,
    seconds: Option<f64>,
    problem: Option<Value>,
    referee: Option<Value>,
}

fn referee(Attestation { claim, flaw }: &Attestation) -> Option<Value> {
    let (claim, signature) = (claim.as_ref()?, if flaw.is_none() { "good" } else { "bad" });
    let (key, league, date) = (claim.key, &claim.league, claim.date.to_string());
    Some(json!({"key": key, "league": league, "date": date, "signature": signature}))
}

fn problem(problem: &Problem) -> Value {
    json!({"line": problem.line, "message": problem.message})
}

impl<'a> Facts<'a> {
    pub fn of(file: &'a str, report: &'a Report) -> Self {
        let claims = &report.claims;
        let (seed, deal) = match claims.source.as_ref().map(|source| &source.value) {
            Some(SourceLine::Seed { seed, deal }) => (Some(seed), Some(*deal)),
            _ => (None, None),
        };
        let daily = report.daily().map(|claim| &claim.daily);
        let finished = report.finished_game();
        let is_readable = claims.unreadable.is_none() && claims.rules.is_some();
        Self {
            file,
            line: report.line,
            verdict: report.verdict,
            standard: report.departures.as_ref().map(Vec::is_empty),
            departures: report.departures.as_deref().unwrap_or_default(),
            rules: claims.rules.as_ref().map(|rules| &rules.value.name),
            seed,
            deal,
            daily: daily.map(|daily| daily.date.to_string()),
            game: daily.map(|daily| daily.game),
            league: daily.and_then(|daily| daily.league.as_ref()),
            off_day: report.off_day,
            player: claims.player.as_ref().map(|player| player.as_str()),
            bot: claims.bot.as_ref().map(|bot| &bot.value.name),
            hints: is_readable.then(|| claims.hints()),
            outcome: finished.and_then(Game::outcome),
            guesses: report.record.as_ref().map(|record| record.game().history().len()),
            score: finished.map(Game::score),
            seconds: report.record.as_ref().and_then(Record::time).map(|time| time.seconds()),
            problem: report.problem.as_ref().map(problem),
            referee: report.attestation.as_deref().and_then(referee),
        }
    }

    /// The same keys, for a command that adds its own.
    pub fn to_map(&self) -> Object {
        match serde_json::to_value(self) {
            Ok(Value::Object(map)) => map,
            _ => unreachable!("a struct of plain values is an object"),
        }
    }

    /// Those of a rescored game, with a score script's `score` in place of the standard one.
    pub fn rescored(&self, corrections: &[Problem], score: Option<impl Serialize>) -> Object {
        let mut facts = self.to_map();
        facts.insert("corrections".to_owned(), corrections.iter().map(problem).collect());
        if let Some(score) = score {
            let standard = facts.insert("score".to_owned(), json!(score));
            facts.insert("standard_score".to_owned(), standard.into());
        }
        facts
    }
}
