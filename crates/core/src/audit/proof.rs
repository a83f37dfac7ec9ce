//! Proves a `daily` line by working out its puzzle, and a `bot` line by having it play again.

use jiff::Timestamp;

use super::playback::Finding;
use super::playback::Severity::{Correctable, Fatal, Unchecked};
use super::resolver::ResolvedRules;
use super::{BotRun, Lookup, Verifier};
use crate::game::{Daily, Game, Outcome, Puzzle};
use crate::replay::model::SourceLine;
use crate::replay::transcript::Claim;
use crate::replay::{BotClaim, DailyClaim, ENGINE, Replay};
use crate::text::Name;

const DAY: i64 = 24 * 60 * 60;

/// Whether a game began more than a day outside its date, which no time zone explains.
pub(super) fn is_off_day(daily: &Daily, started: Timestamp) -> bool {
    let since_midnight = started.as_second() - daily.day_number() * DAY;
    !(-DAY..=2 * DAY).contains(&since_midnight)
}

pub(super) fn check_daily(
    lookup: &mut dyn Lookup,
    replay: &Replay,
    claim: &Claim<DailyClaim>,
    resolved: &ResolvedRules,
) -> Result<(), Finding> {
    let untrue = |message: &str| Err(Correctable.at(claim.span, message));
    let (seed, deal) = match replay.source.as_ref().map(|source| &source.value) {
        Some(SourceLine::Seed { seed, deal }) => (seed, *deal),
        Some(SourceLine::Given(_)) => return untrue("a daily cannot have given answers"),
        None if resolved.rules.adversary => return untrue("an adversary has no daily"),
        None => return Ok(()),
    };
    let DailyClaim { daily, script } = &claim.value;
    let (its_seed, its_deal) = match (script, &resolved.list) {
        (None, _) => match daily.puzzle(&resolved.rules.name) {
            Some(Puzzle::Dealt { seed, deal }) => (seed, deal),
            _ => return untrue("there is no daily before 1970"),
        },
        (Some(hash), Some(list)) => {
            let unchecked =
                |why| Unchecked.at(claim.span, format!("the daily script {hash} {why}"));
            let missing = || unchecked("is not here; give its file with --daily-script".to_owned());
            let puzzle = lookup.run_daily_script(*hash, daily, &resolved.rules, list);
            puzzle.ok_or_else(missing)?.map_err(|error| unchecked(format!("failed: {error}")))?
        }
        // The missing list is reported instead.
        (Some(_), None) => return Ok(()),
    };
    if its_seed != *seed {
        untrue(&format!("this daily's seed is {its_seed}, not {seed}"))
    } else if its_deal != deal {
        untrue(&format!("the daily of {} is deal {its_deal}, not {deal}", daily.date))
    } else {
        Ok(())
    }
}

impl Verifier<'_> {
    /// Has the replay's bot, if any, play `fresh`, which is `recorded` as it was dealt. Returns the
    /// name that the bot has here.
    pub(super) fn rerun(
        &mut self,
        replay: &Replay,
        mut fresh: Game,
        recorded: &Game,
    ) -> Result<Option<Name>, Finding> {
        let Some(Claim { value: claim, span }) = &replay.bot else { return Ok(None) };
        // An `excuse` is why a true replay may have other moves, which are then only unchecked.
        let (run, excuse) = match (self.outside_bot.as_mut(), claim.engine) {
            // Any command that repeats the moves proves them: a program can be started in many ways.
            (Some(bot), None) => {
                let excuse = "by another command, and with this one".to_owned();
                (bot.run(&mut fresh), (bot.fingerprint() != claim.fingerprint).then_some(excuse))
            }
            (_, engine) => {
                let run = self.lookup.run_bot(replay, &mut fresh);
                let excuse = |engine| format!("on engine {engine}, and on engine {ENGINE} here");
                let run = run.ok_or_else(|| Unchecked.at(*span, missing_bot(claim)))?;
                (run, engine.filter(|&engine| engine != ENGINE).map(excuse))
            }
        };
        let cannot_run = |error| Unchecked.at(*span, format!("the bot cannot be run: {error}"));
        let proven = run.map_err(cannot_run).and_then(|BotRun { name, over_budget }| {
            let finding = first_difference(replay, &fresh, recorded, over_budget.map(cannot_run));
            finding.map_or(Ok(Some(name)), Err)
        });
        proven.map_err(|it| match excuse {
            Some(excuse) => Unchecked.at(it.span, format!("it was played {excuse} {}", it.message)),
            None => it,
        })
    }
}

fn missing_bot(BotClaim { name, fingerprint, engine }: &BotClaim) -> String {
    let or_command = if engine.is_none() { ", or its command with --bot exec:…" } else { "" };
    format!(
        "the bot {name} with the fingerprint {fingerprint} is not here; give its file with --bot{or_command}"
    )
}

/// Where the game that was played `again` parts from the `recorded` one.
fn first_difference(
    replay: &Replay,
    again: &Game,
    recorded: &Game,
    over_budget: Option<Finding>,
) -> Option<Finding> {
    let capitals = |word| recorded.list().capitals(word);
    let mut own_words = again.history().iter();
    for (played, &word) in replay.moves.iter().zip(recorded.history()) {
        let message = match own_words.next() {
            Some(&own) if own == word => continue,
            Some(&own) => format!("the bot plays {}, not {}", capitals(own), capitals(word)),
            // The replay may have been played with a larger budget.
            None if over_budget.is_some() => return over_budget,
            None => format!("the bot forfeits here instead of playing {}", capitals(word)),
        };
        return Some(Fatal.at(played.word, message));
    }
    let message = match (own_words.next(), recorded.outcome()) {
        (Some(&next), _) => format!(
            "the bot does not stop here: it plays {} (if it forfeited under a smaller --budget, give that)",
            capitals(next)
        ),
        (None, Some(Outcome::GaveUp)) => "the bot forfeits here; it does not give up".to_owned(),
        (None, _) => return None,
    };
    Some(Fatal.at(replay.result.as_ref()?.outcome.span, message))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_daily_may_begin_up_to_a_day_outside_its_date() {
        let daily = Daily { date: "2026-12-25".parse().unwrap(), game: 1, league: None };
        for (started, is_off) in [
            ("2026-12-23T23:59:59Z", true),
            ("2026-12-24T00:00:00Z", false),
            ("2026-12-27T00:00:00Z", false),
            ("2026-12-27T00:00:01Z", true),
        ] {
            assert_eq!(is_off_day(&daily, started.parse().unwrap()), is_off, "{started}");
        }
    }
}
