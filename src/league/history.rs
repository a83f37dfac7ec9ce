//! What a table's games show beyond its totals.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use super::{Row, Standings};

/// Wins on days in a row. A loss or a missed day ends one.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Streaks {
    /// It may end on the day before the last, which is perhaps still being played.
    pub current: usize,
    pub best: usize,
}

impl Standings {
    /// Everyone's rank after some of the rounds, evenly spread and with the last among them.
    pub(super) fn ranks_over_time(&self, most: usize) -> Vec<(usize, HashMap<String, usize>)> {
        let (rounds, steps) = (self.rounds.len(), self.rounds.len().min(most));
        let ranks_after = |round: usize| {
            (
                round,
                self.rank_rounds(0..round + 1)
                    .into_iter()
                    .map(|row| (row.player, row.rank))
                    .collect(),
            )
        };
        (0..steps).map(|step| ranks_after(step * (rounds - 1) / (steps - 1).max(1))).collect()
    }

    pub(super) fn streaks(&self, row: &Row) -> Streaks {
        let follows = |earlier: usize, later: usize| {
            let days = self.date(earlier).zip(self.date(later));
            later == earlier + 1
                && days.is_none_or(|(one, next)| one.duration_until(next).as_hours() <= 24)
        };
        let (mut streaks, mut last) = (Streaks::default(), None);
        for (&round, result) in &row.results {
            let before =
                if last.is_some_and(|last| follows(last, round)) { streaks.current } else { 0 };
            streaks.current = if result.is_won { before + 1 } else { 0 };
            (streaks.best, last) = (streaks.best.max(streaks.current), Some(round));
        }
        let newest = self.rounds.len().saturating_sub(1);
        if !last.is_some_and(|last| last == newest || follows(last, newest)) {
            streaks.current = 0;
        }
        streaks
    }

    /// On the puzzles that both played, how often `one` did better, the same and worse.
    pub(super) fn head_to_head(&self, one: &Row, other: &Row) -> [usize; 3] {
        let orders = one.results.iter().filter_map(|(round, own)| {
            Some(self.scoring.compare(own.score, other.results.get(round)?.score))
        });
        [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .map(|wanted| orders.clone().filter(|&order| order == wanted).count())
    }
}

impl Row {
    /// The wins in each number of guesses.
    pub(super) fn distribution(&self) -> BTreeMap<usize, usize> {
        let mut wins = BTreeMap::new();
        let won = self.results.values().filter(|result| result.is_won);
        won.for_each(|result| *wins.entry(result.guesses).or_default() += 1);
        wins
    }
}
