//! A report as JSON, without a valid game's guesses or answers.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Report, Verdict};
use crate::game::{Game, Outcome, Seed};
use crate::replay::model::SourceLine;
use crate::replay::{Attestation, Problem, Record};
use crate::text::Name;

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
