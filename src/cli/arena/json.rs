//! A match's results, for programs.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::{Value, json};

use super::report::ArenaReport;
use crate::arena::{Difference, Interval, Sample};
use crate::cli::output;

pub(super) fn print(report: &ArenaReport) -> io::Result<()> {
    let mut out = output::stdout();
    (0..report.bots.len()).try_for_each(|bot| output::json(&mut out, &describe(report, bot)))?;
    out.flush()
}

fn describe(report: &ArenaReport, bot: usize) -> Value {
    let ArenaReport { contest, bots, standings, time, .. } = report;
    let tally = &standings.tallies[bot];
    let games = standings.games();
    // The bots take turns on every thread, so each is given its share of the whole time.
    let busy: Duration = standings.tallies.iter().map(|tally| tally.time).sum();
    let seconds =
        time.as_secs_f64() * tally.time.div_duration_f64(busy.max(Duration::from_nanos(1)));
    let versus = (0..bots.len()).filter(|&other| other != bot).map(|other| {
        let Difference { guesses, score } = standings.difference(bot, other);
        let describe = |difference: Sample| {
            let real = report.is_significant([bot, other], &difference);
            json!({ "difference": difference.mean(), "interval": ends(difference.interval()), "real": real })
        };
        json!({ "bot": bots[other].name(), "guesses": describe(guesses), "score": describe(score) })
    });
    json!({
        "bot": bots[bot].name(),
        "rules": contest.rules.name,
        "seed": contest.seed,
        "deal": contest.deals.start,
        "games": games,
        "wins": tally.wins(),
        "win_rate_interval": ends(Some(Interval::of_proportion(tally.wins(), games))),
        "forfeits": tally.forfeits,
        "total_guesses": tally.guesses.sum(),
        "mean_guesses": tally.guesses.mean(),
        "mean_guesses_interval": ends(tally.guesses.interval()),
        "mean_score": tally.score.mean(),
        "mean_score_interval": ends(tally.score.interval()),
        "worst": tally.worst,
        "wins_by_guesses": tally.wins_by_guesses[1..],
        "hardest": tally.hardest,
        "versus": versus.collect::<Vec<_>>(),
        "seconds": seconds,
        "seconds_a_move": tally.time_per_move().as_secs_f64(),
    })
}

fn ends(interval: Option<Interval>) -> Option<[f64; 2]> {
    interval.map(|Interval { low, high }| [low, high])
}
