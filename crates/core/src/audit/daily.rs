//! Checks a `daily` line against its game's seed and start time.

use jiff::Timestamp;

use super::Lookup;
use super::findings::Finding;
use super::resolver::ResolvedRules;
use crate::game::{Daily, Puzzle};
use crate::replay::model::SourceLine;
use crate::replay::transcript::Claim;
use crate::replay::{DailyClaim, Replay};

const DAY: i64 = 24 * 60 * 60;

/// Whether a game began more than a day outside its date, which no time zone explains.
pub(super) fn is_off_day(daily: &Daily, started: Timestamp) -> bool {
    let since_midnight = started.as_second() - daily.day_number() * DAY;
    !(-DAY..=2 * DAY).contains(&since_midnight)
}

pub(super) fn check(
    lookup: &mut dyn Lookup,
    replay: &Replay,
    claim: &Claim<DailyClaim>,
    resolved: &ResolvedRules,
) -> Result<(), Finding> {
    let untrue = |message: &str| Err(Finding::correctable(claim.span, message));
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
        (Some(fingerprint), Some(list)) => {
            let unchecked = |why: String| {
                Finding::unchecked(claim.span, format!("the daily script {fingerprint} {why}"))
            };
            let missing = || unchecked("is not here; give its file with --daily-script".to_owned());
            let puzzle = lookup.run_daily_script(*fingerprint, daily, &resolved.rules, list);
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
