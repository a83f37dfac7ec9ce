//! A match's results, for programs.

use std::time::Duration;

use serde_json::{Value, json};

use super::standings::Results;
use super::statistics::{Sample, wilson_interval};
use super::summary::Summary;
use polydle_lua::Script;

/// One bot's object.
pub fn describe(summary: &Summary, bot: usize) -> Value {
    let Summary { contest, entrants, standings, .. } = summary;
    let (tally, judging, bots) = (&standings.tallies[bot], &standings.judging, &entrants.bots);
    let Results { guesses, score } = &tally.results;
    // The bots take turns on every thread, so each is given its share of the whole time.
    let busy: Duration = standings.tallies.iter().map(|tally| tally.time).sum();
    let share = tally.time.div_duration_f64(busy.max(Duration::from_nanos(1)));
    let versus = (0..bots.len()).filter(|&other| other != bot).map(|other| {
        let Results { guesses, score } = standings.difference(bot, other);
        let describe = |difference: &Sample| {
            let real = summary.is_real([bot, other], difference);
            json!({ "difference": difference.mean(), "interval": difference.interval(), "real": real })
        };
        let partings = standings.partings(bot, other).iter().map(|it| {
            json!({
                "deal": it.deal(),
                "guesses": it.0.each_ref().map(|it| it.guesses()),
                "score": it.0.each_ref().map(|it| it.game.score()),
                "turn": it.turn(),
                "words": it.words(|list, word| list.text(word).to_owned()),
            })
        });
        json!({
            "bot": entrants.names[other],
            "guesses": describe(guesses),
            "score": describe(score),
            "differ_most": Vec::from_iter(partings),
        })
    });
    let hardest = tally.hardest.iter().map(|it| {
        json!({ "deal": it.deal, "won": it.is_won(), "guesses": it.guesses(), "score": it.game.score() })
    });
    let sprt = tally.sprt.map(|it| {
        json!({ "delta": it.delta, "decision": it.decision, "games": it.games, "ratios": it.ratios() })
    });
    let profile = bots[bot].lua().and_then(Script::profile).map(|it| {
        let line = |(line, steps)| json!({ "line": line, "steps": steps });
        let helper = |(name, steps)| json!({ "name": name, "steps": steps });
        json!({
            "steps": it.total(),
            "costliest_call": it.costliest_call,
            "lines": Vec::from_iter(it.lines().into_iter().map(line)),
            "helpers": Vec::from_iter(it.helpers().into_iter().map(helper)),
        })
    });
    json!({
        "bot": entrants.names[bot],
        "params": bots[bot].inputs().params_as_json(),
        "given": entrants.typed[bot],
        "rules": contest.rules.name,
        "seed": contest.seed,
        "deal": contest.deals.at(0),
        "deals": contest.deals.picked(tally.games()),
        "games": tally.games(),
        "weighted": judging.weights.is_some(),
        "effective_games": summary.effective_games(),
        "wins": tally.wins(),
        "win_rate_interval": wilson_interval(tally.wins(), tally.games()),
        "forfeits": tally.forfeits,
        "refusals": tally.refusals,
        "total_guesses": guesses.sum(),
        "mean_guesses": guesses.mean(),
        "mean_guesses_interval": guesses.interval(),
        "mean_score": score.mean(),
        "mean_score_interval": score.interval(),
        "worst": tally.worst,
        "wins_by_guesses": tally.wins_by_guesses[1..],
        "hardest": hardest.collect::<Vec<_>>(),
        "by": judging.by,
        "baseline": entrants.names[standings.baseline()],
        "versus": versus.collect::<Vec<_>>(),
        "sprt": sprt,
        "profile": profile,
        "seconds": standings.time.as_secs_f64() * share,
        "seconds_a_move": tally.time_per_move().as_secs_f64(),
    })
}
