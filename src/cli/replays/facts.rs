//! A report as JSON, and as a line of text. Neither holds any word of a valid game.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::audit::{Report, Verdict};
use crate::game::{Game, Outcome, Seed};
use crate::replay::model::SourceLine;
use crate::replay::{DailyClaim, Record};
use crate::text::{Name, count};

/// The keys that every command's `--json` has for a replay. What is unknown is null.
#[derive(Serialize)]
pub(crate) struct Facts<'a> {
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
    problem: Option<ProblemFacts<'a>>,
}

#[derive(Serialize)]
struct ProblemFacts<'a> {
    line: usize,
    message: &'a str,
}

impl<'a> Facts<'a> {
    pub(crate) fn of(file: &'a str, report: &'a Report) -> Self {
        let claims = &report.claims;
        let (seed, deal) = match claims.source.as_ref().map(|source| &source.value) {
            Some(SourceLine::Seed { seed, deal }) => (Some(seed), Some(*deal)),
            _ => (None, None),
        };
        let daily = report.daily().map(|claim| &claim.daily);
        let finished = finished_game(report);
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
            problem: (report.problem.as_ref())
                .map(|problem| ProblemFacts { line: problem.line, message: &problem.message }),
        }
    }

    /// The same keys, for a command that adds its own.
    pub(crate) fn to_map(&self) -> serde_json::Map<String, serde_json::Value> {
        match serde_json::to_value(self) {
            Ok(serde_json::Value::Object(map)) => map,
            _ => unreachable!("a struct of plain values is an object"),
        }
    }
}

fn finished_game(report: &Report) -> Option<&Game> {
    report.record.as_ref().filter(|_| report.verdict == Verdict::Valid).map(Record::game)
}

/// Such as "octordle, daily 2026-12-25, by Ada, won in 11, score 60".
pub(crate) fn description(report: &Report) -> impl Display {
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
        if let Some(player) = &claims.player {
            write!(out, ", by {player}")?;
        }
        if let Some(bot) = &claims.bot {
            write!(out, ", by bot {}", bot.value.name)?;
        }
        progress(out, report)
    })
}

fn progress(out: &mut fmt::Formatter, report: &Report) -> fmt::Result {
    let Some(record) = &report.record else { return Ok(()) };
    let (game, guesses) = (record.game(), record.game().history().len());
    match finished_game(report).and_then(Game::outcome) {
        Some(Outcome::Won) => write!(out, ", won in {guesses}, score {}", game.score())?,
        Some(outcome) => write!(out, ", {outcome} after {guesses}, score {}", game.score())?,
        None => write!(out, ", {} so far", count(guesses, "guess", "guesses"))?,
    }
    match record.hints() {
        0 => Ok(()),
        hints => write!(out, ", {}", count(hints, "hint", "hints")),
    }
}

/// What a reader must be told before comparing this game with others.
pub(crate) fn caveats(report: &Report) -> Vec<String> {
    let mut caveats = Vec::new();
    if let Some(departures) = report.departures.as_ref().filter(|it| !it.is_empty()) {
        caveats.push(format!("not standard: {}", departures.join(", ")));
    }
    if let Some(started) = report.claims.started.filter(|_| report.off_day) {
        caveats.push(format!("off-day: started {started}"));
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
