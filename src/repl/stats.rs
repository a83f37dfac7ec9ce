//! Statistics in words and bars.

use std::time::Duration;

use anyhow::Result;

use super::history::{Query, ruleset_name};
use super::output::{columns, wrap};
use crate::player::home::{Home, Library, Tally};
use polydle_core::text::{count, thousands};
use polydle_solver::Objective;
use polydle_solver::review::coach::Coaching;
use polydle_view::{Painter, Tone, capitalized, clock};

/// The longest bar of a chart.
const MAX_BAR_WIDTH: usize = 40;

/// Every tally, or only those of a ruleset that is `typed` by name or path, with its name.
pub fn tallies(
    home: Home,
    library: &Library,
    typed: Option<&str>,
) -> Result<(Vec<Tally>, Option<String>)> {
    let mut tallies = library.statistics(home.system.now().date());
    let played = tallies.iter().map(|tally| tally.rules.as_str());
    let name = typed.map(|typed| ruleset_name(played, home.catalog, typed)).transpose()?;
    tallies.retain(|tally| name.as_ref().is_none_or(|name| tally.rules == *name));
    Ok((tallies, name))
}

pub fn coach(home: Home, all: &Library, rules: Option<&str>, by: Objective) -> Vec<Coaching> {
    let games = home.games_to_coach(all, rules);
    home.coach(&games, by, &super::reviewing(games.iter().map(Vec::len).sum()))
}

/// Some tallies in full, or that there are none. `rules` is the ruleset that was asked about.
pub fn report(painter: &Painter, tallies: &[Tally], rules: Option<&str>) -> Vec<String> {
    if tallies.is_empty() {
        return Query { rules: rules.map(Into::into), ..Query::default() }.none_found(painter);
    }
    Vec::from_iter(tallies.iter().map(|it| in_full(painter, it, columns()))).join(&String::new())
}

/// One line, for the end of a game.
pub fn in_brief(tally: &Tally) -> String {
    format!("{}, {}.", record(tally), streak(tally).to_lowercase())
}

fn record(tally: &Tally) -> String {
    let rate = tally.percent_won();
    format!("Played {}, won {} ({rate}%)", thousands(tally.played), thousands(tally.wins))
}

fn streak(tally: &Tally) -> String {
    let (streak, best) = tally.main_streak();
    let streak = match tally.days {
        Some(_) => format!("{} in a row", count(streak, "day", "days")),
        None => thousands(streak),
    };
    format!("Streak {streak} (best {})", thousands(best))
}

fn in_full(painter: &Painter, tally: &Tally, columns: usize) -> Vec<String> {
    let mut games = vec![record(tally)];
    games.extend((tally.hinted > 0).then(|| format!("{} with hints", thousands(tally.hinted))));
    let mut streaks = vec![streak(tally)];
    streaks.extend(tally.days.map(|_| {
        let wins = count(tally.streak, "win", "wins");
        format!("{wins} in a row (best {})", thousands(tally.best_streak))
    }));
    let time = tally.mean_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let means = [
        tally.mean_score.map(|score| format!("Mean score {score:.1}")),
        tally.mean_guesses.map(|guesses| format!("a win takes {guesses:.2} guesses")),
    ];
    let mut means = capitalized(&means.into_iter().flatten().collect::<Vec<_>>().join("; "));
    means.extend(time.map(|time| format!(" and {}", clock(time))));

    let mut lines = vec![painter.paint(Tone::Strong, &tally.heading)];
    for text in [games.join(", "), streaks.join(", "), means].iter().filter(|it| !it.is_empty()) {
        lines.extend(wrap(text, columns));
    }
    lines.extend(chart(painter, tally, columns));
    lines
}

/// A bar for each number of guesses and one for losses. The latest game's stands out.
fn chart(painter: &Painter, tally: &Tally, columns: usize) -> Vec<String> {
    let bars = tally.bars();
    let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(1);
    let room = columns.saturating_sub("lost 10,000 ".len() + 1).min(MAX_BAR_WIDTH);
    let line = |(guesses, games): (Option<u64>, usize)| {
        if painter.is_spoken() {
            let label = guesses.map_or("Lost".to_owned(), |guesses| format!("Won in {guesses}"));
            return format!("{label}: {}.", count(games, "game", "games"));
        }
        let label = guesses.map_or("lost".to_owned(), |guesses| guesses.to_string());
        let bar = painter.bar((games * room).div_ceil(tallest), guesses == tally.latest);
        format!("{label:>4} {bar}{}{}", if games > 0 { " " } else { "" }, thousands(games))
    };
    bars.into_iter().map(line).collect()
}
