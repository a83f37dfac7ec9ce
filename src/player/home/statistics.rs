//! Wins, streaks and means, worked out from the games at home.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Serialize;

use super::library::latest;
use super::{Keys, Library, Summary, Variant};
use crate::catalog::Setup;
use polydle_core::game::Daily;

type Games<'a> = Vec<&'a Summary>;

/// Games are counted apart by [`Variant`], and by this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Daily,
    Random,
    /// Not standard: other rules than the ruleset's own, or answers chosen by hand.
    Custom,
    /// Played on another site.
    Elsewhere,
}

impl Category {
    fn of(game: &Summary) -> Self {
        match (game.is_standard, &game.day) {
            _ if game.elsewhere.is_some() => Self::Elsewhere,
            (false, _) => Self::Custom,
            (true, Some(_)) => Self::Daily,
            (true, None) => Self::Random,
        }
    }
}

/// The statistics of one variant and mode. It serialises as a line of `stats --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tally {
    pub rules: String,
    pub words: String,
    /// As "wordle (es5), daily".
    #[serde(skip)]
    pub heading: String,
    pub mode: Category,
    pub played: usize,
    pub wins: usize,
    /// Wins in a row.
    pub streak: usize,
    pub best_streak: usize,
    /// For dailies and games played elsewhere: days in a row, up to today or yesterday, whose first game was won.
    pub days: Option<usize>,
    pub best_days: Option<usize>,
    /// Games in which the player took help.
    pub hinted: usize,
    /// Over the wins.
    pub mean_guesses: Option<f64>,
    /// Over all games with a result. Totals that were carried in have none.
    pub mean_score: Option<f64>,
    /// Over the wins.
    pub mean_seconds: Option<f64>,
    /// How many wins took each number of guesses.
    pub guesses: BTreeMap<u64, usize>,
    /// The guesses of the latest game, if it was won.
    #[serde(skip)]
    pub latest: Option<u64>,
}

impl Tally {
    /// Rounded down, so that 100 means every game.
    pub fn percent_won(&self) -> usize {
        100 * self.wins / self.played.max(1)
    }

    /// The streak to show first, and its best: days in a row for dailies, where a day's extra games
    /// must not break it, and otherwise wins in a row.
    pub fn main_streak(&self) -> (usize, usize) {
        self.days.zip(self.best_days).unwrap_or((self.streak, self.best_streak))
    }

    /// The games won in each number of guesses, and then those lost.
    pub fn bars(&self) -> Vec<(Option<u64>, usize)> {
        /// A chart with a wider range of guess counts leaves out those that never came up.
        const MAX_BARS: u64 = 12;
        let mut wins = self.guesses.clone();
        if let Some((&fewest, &most)) = self.guesses.keys().min().zip(self.guesses.keys().max())
            && most - fewest < MAX_BARS
        {
            (fewest..most).for_each(|guesses| _ = wins.entry(guesses).or_default());
        }
        let losses = (self.played > self.wins).then(|| (None, self.played - self.wins));
        wins.into_iter().map(|(guesses, games)| (Some(guesses), games)).chain(losses).collect()
    }
}

impl Library {
    /// A tally for each variant and mode that has a finished game.
    pub fn statistics(&self, today: Date) -> Vec<Tally> {
        let mut groups = BTreeMap::<_, Games>::new();
        groups.extend(self.totals.iter().map(|it| ((&it.0, Category::Elsewhere), Vec::new())));
        for game in self.first_attempts() {
            groups.entry((&game.variant, Category::of(game))).or_default().push(game);
        }
        let tally = |((variant, mode), games)| self.tally(variant, mode, games, today);
        groups.into_iter().map(tally).collect()
    }

    pub fn tally_elsewhere(&self, setup: &Setup, today: Date) -> Option<Tally> {
        let wanted = (Category::Elsewhere, setup.rules.name.as_str(), setup.list.name().as_str());
        self.statistics(today).into_iter().find(|it| (it.mode, &*it.rules, &*it.words) == wanted)
    }

    /// The tally that the latest game with these keys belongs to.
    pub fn tally_of(&self, keys: Keys, today: Date) -> Option<Tally> {
        let game = self.own().rfind(|game| game.keys == keys)?;
        let (variant, mode) = (&game.variant, Category::of(game));
        let is_alike = |it: &&Summary| it.variant == *variant && Category::of(it) == mode;
        let games: Vec<_> = self.first_attempts().filter(is_alike).collect();
        (!games.is_empty()).then(|| self.tally(variant, mode, games, today))
    }

    fn tally(&self, variant: &Variant, mode: Category, mut games: Games, today: Date) -> Tally {
        // Totals that were carried in stand for every game up to their date.
        let totals = self.totals.iter().find(|it| it.0 == *variant && mode == Category::Elsewhere);
        let (totals, today) = (totals.map(|it| &it.1), Daily::number_of(today));
        let until = totals.map(|it| Daily::number_of(it.date));
        games.retain(|game| until.is_none() || game.elsewhere > until);
        games.sort_by_key(|game| game.elsewhere);
        let wins = || games.iter().filter_map(|game| game.win());
        let on_time = || games.iter().filter(|game| game.is_on_time());

        let so_far = totals.map_or((0, 0), |it| (it.streak as usize, it.best as usize));
        let carried = until.map(|day| (day, so_far));
        let (streak, best_streak) = runs(so_far, on_time().map(|game| game.win().is_some()));
        let day = |game: &Summary| game.elsewhere.or(game.day.as_ref().map(|day| day.number));
        let days = on_time().filter_map(|game| Some((day(game)?, game.win().is_some())));
        let has_days = matches!(mode, Category::Daily | Category::Elsewhere);
        let (days, best_days) = has_days.then(|| day_runs(carried, days, today)).unzip();
        let carried_wins =
            totals.iter().flat_map(|it| (1..).zip(it.wins.iter().map(|&it| it as usize)));
        let mut guesses: BTreeMap<u64, usize> =
            carried_wins.filter(|&(_, wins)| wins > 0).collect();
        let before = guesses.values().sum::<usize>() + totals.map_or(0, |it| it.lost as usize);
        wins().for_each(|win| *guesses.entry(win.guesses).or_default() += 1);
        let won: usize = guesses.values().sum();
        let taken: f64 = guesses.iter().map(|(&guesses, &wins)| guesses as f64 * wins as f64).sum();
        let scores = games.iter().filter_map(|game| Some(game.ending()?.score as f64));
        Tally {
            rules: variant.rules.clone(),
            words: variant.words.clone(),
            heading: format!("{variant}, {}", format!("{mode:?}").to_lowercase()),
            mode,
            played: before + games.len(),
            wins: won,
            streak,
            best_streak,
            days,
            best_days,
            hinted: games.iter().filter(|game| game.has_hints).count(),
            mean_guesses: (won > 0).then(|| taken / won as f64),
            mean_score: mean(scores).filter(|_| totals.is_none()),
            mean_seconds: mean(wins().filter_map(|win| win.seconds)),
            guesses,
            latest: latest(games.iter().copied()).and_then(Summary::win).map(|win| win.guesses),
        }
    }
}

/// The last run of wins, and the longest.
fn runs(so_far: (usize, usize), results: impl Iterator<Item = bool>) -> (usize, usize) {
    results.fold(so_far, |(run, best), is_won| {
        let run = if is_won { run + 1 } else { 0 };
        (run, best.max(run))
    })
}

/// As [`runs`], over each day's first game. A missed day ends a run, but today is not over yet.
/// `carried` is the last day of earlier totals, with their runs.
fn day_runs(
    carried: Option<(i64, (usize, usize))>,
    games: impl Iterator<Item = (i64, bool)>,
    today: i64,
) -> (usize, usize) {
    let mut first_games = BTreeMap::new();
    for (day, is_won) in games {
        first_games.entry(day).or_insert(is_won);
    }
    let is_followed = |day: i64| day + 1 >= today || first_games.contains_key(&(day + 1));
    let so_far =
        carried.map_or((0, 0), |(day, (run, best))| (if is_followed(day) { run } else { 0 }, best));
    let results =
        |(&day, &is_won)| std::iter::once(is_won).chain((!is_followed(day)).then_some(false));
    runs(so_far, first_games.iter().flat_map(results))
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(games: &[(i64, bool)], today: i64) -> (usize, usize) {
        day_runs(None, games.iter().copied(), today)
    }

    #[test]
    fn a_run_of_days_lives_until_a_day_is_missed() {
        let week = [(1, true), (2, true), (3, true), (5, true), (6, true)];
        assert_eq!(days(&week, 6), (2, 3));
        assert_eq!(days(&week, 7), (2, 3));
        assert_eq!(days(&week, 8), (0, 3));
    }

    #[test]
    fn only_a_days_first_game_decides_it() {
        assert_eq!(days(&[(1, true), (1, false), (2, true)], 2), (2, 2));
        assert_eq!(days(&[(1, true), (2, false), (2, true)], 2), (0, 1));
    }

    #[test]
    fn flying_west_over_the_date_line_keeps_the_run() {
        assert_eq!(days(&[(1, true), (3, true), (2, true)], 2), (3, 3));
    }
}
