//! Adds up the games that count.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::entry::{Entry, Format, Round};
use super::{Points, Scoring};
use crate::replay::Player;

pub(crate) struct Standings {
    pub format: Format,
    /// How the games are not standard.
    pub departures: Vec<String>,
    /// The players with an off-day game in the table.
    pub off_day: BTreeSet<Player>,
    pub scoring: Scoring,
    /// By date, or else in the order of play.
    pub rounds: Vec<Round>,
    /// What a puzzle counts for a player who has no game of it.
    pub missed_score: Points,
    /// Best first.
    pub rows: Vec<Row>,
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
    /// The score and the hints of each game, by its index in [`Standings::rounds`].
    #[serde(skip)]
    pub results: BTreeMap<usize, (Points, usize)>,
}

impl Standings {
    pub(super) fn new(mut entries: Vec<Entry>, scoring: Scoring) -> Option<Self> {
        entries.sort_by_key(|entry| entry.round.day);
        let first = entries.first()?;
        let (format, departures) = (first.format.clone(), first.departures.clone());
        let missed_score = missed_score(&entries, &format, &scoring);
        let off_day = entries.iter().filter(|entry| entry.is_off_day);
        let off_day = off_day.map(|entry| entry.player.clone()).collect();

        let mut rounds = Vec::new();
        let mut round_of = HashMap::new();
        let mut rows = BTreeMap::new();
        for entry in entries {
            let round = *round_of.entry(entry.round.puzzle.clone()).or_insert_with(|| {
                rounds.push(entry.round.clone());
                rounds.len() - 1
            });
            let row = rows.entry(entry.player.clone()).or_insert_with(|| Row::blank(&entry));
            row.results.insert(round, (entry.score, entry.hints));
            row.games += 1;
            row.wins += usize::from(entry.is_won);
            row.hints += entry.hints;
        }

        let mut rows: Vec<Row> = rows.into_values().collect();
        for row in &mut rows {
            row.missed = rounds.len() - row.games;
            let played = row.results.values().map(|&(score, _)| score);
            row.score = played.chain([missed_score.times(row.missed)]).sum();
        }
        rank(&mut rows, &scoring);
        Some(Self { format, departures, off_day, scoring, rounds, missed_score, rows })
    }
}

impl Row {
    fn blank(entry: &Entry) -> Self {
        Self {
            rank: 0,
            player: entry.player.to_string(),
            games: 0,
            wins: 0,
            score: Points::default(),
            missed: 0,
            hints: 0,
            results: BTreeMap::new(),
        }
    }
}

/// Staying away must never pay, so it counts as no better than the worst game.
fn missed_score(entries: &[Entry], format: &Format, scoring: &Scoring) -> Points {
    let rules = &format.rules;
    let floor = match scoring {
        Scoring::Standard => Some(Points::new((rules.boards * (rules.guesses + 1)) as f64)),
        Scoring::Script(_) => scoring.high_wins().then(Points::default),
    };
    let scores = entries.iter().map(|entry| entry.score).chain(floor);
    scores.max_by(|&left, &right| scoring.compare(left, right)).unwrap_or_default()
}

fn rank(rows: &mut [Row], scoring: &Scoring) {
    let order = |left: &Row, right: &Row| {
        scoring.compare(left.score, right.score).then(right.games.cmp(&left.games))
    };
    rows.sort_by(order);
    let mut rank = 1;
    for level in rows.chunk_by_mut(|left, right| order(left, right).is_eq()) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
}
