//! Adds up scores and ranks players, for a table made from replays or from a referee's store.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::{Points, Scoring};
use crate::game::Rules;

/// A finished game that counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counted<'a> {
    pub player: &'a str,
    /// Which of the table's puzzles it is, from 0.
    pub round: usize,
    pub score: Points,
    pub is_won: bool,
    pub hints: usize,
}

#[derive(Serialize)]
pub(crate) struct Row {
    /// Players who are level share one.
    pub rank: usize,
    pub player: String,
    pub games: usize,
    pub wins: usize,
    /// Missed puzzles included.
    pub score: Points,
    pub missed: usize,
    pub hints: usize,
    /// The score and the hints of each game, by its round.
    #[serde(skip)]
    pub results: BTreeMap<usize, (Points, usize)>,
}

/// The rows of a table of `rounds` puzzles, best first, and what a missed puzzle counts. The games
/// may come in any order. Of a player's games in one round, the first given counts.
pub(crate) fn rank(
    games: &[Counted],
    rounds: usize,
    rules: &Rules,
    scoring: &Scoring,
) -> (Vec<Row>, Points) {
    let mut by_player = HashMap::<&str, Vec<&Counted>>::new();
    games.iter().for_each(|game| by_player.entry(game.player).or_default().push(game));
    for games in by_player.values_mut() {
        games.sort_by_key(|game| game.round);
        games.dedup_by_key(|game| game.round);
    }
    let scores = by_player.values().flatten().map(|game| game.score);
    let missed_score = missed_score(scores, rules, scoring);
    let rows = by_player.iter().map(|(player, games)| row(player, games, rounds, missed_score));
    let mut rows: Vec<Row> = rows.collect();
    put_in_order(&mut rows, scoring);
    (rows, missed_score)
}

fn row(player: &str, games: &[&Counted], rounds: usize, missed_score: Points) -> Row {
    let missed = rounds.saturating_sub(games.len());
    Row {
        rank: 0,
        player: player.to_owned(),
        games: games.len(),
        wins: games.iter().filter(|game| game.is_won).count(),
        score: games.iter().map(|game| game.score).chain([missed_score.times(missed)]).sum(),
        missed,
        hints: games.iter().map(|game| game.hints).sum(),
        results: games.iter().map(|game| (game.round, (game.score, game.hints))).collect(),
    }
}

/// Staying away must never pay, so it counts as no better than the worst game.
fn missed_score(scores: impl Iterator<Item = Points>, rules: &Rules, scoring: &Scoring) -> Points {
    let floor = match scoring {
        Scoring::Standard => Some(Points::new((rules.boards * (rules.guesses + 1)) as f64)),
        Scoring::Script(_) => scoring.high_wins().then(Points::default),
    };
    scores.chain(floor).max_by(|&left, &right| scoring.compare(left, right)).unwrap_or_default()
}

fn put_in_order(rows: &mut [Row], scoring: &Scoring) {
    let order = |left: &Row, right: &Row| {
        scoring.compare(left.score, right.score).then(right.games.cmp(&left.games))
    };
    rows.sort_by(|left, right| order(left, right).then_with(|| left.player.cmp(&right.player)));
    let mut rank = 1;
    for level in rows.chunk_by_mut(|left, right| order(left, right).is_eq()) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
}
