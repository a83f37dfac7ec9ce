//! The table of the replays that count.

use std::collections::{BTreeSet, HashMap};

use super::entry::{Entry, Format, Round};
use super::{Counted, Points, Row, Scoring, rank};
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

impl Standings {
    pub(super) fn new(
        mut entries: Vec<Entry>,
        scoring: Scoring,
        is_refereed: bool,
    ) -> Option<Self> {
        entries.sort_by_key(|entry| entry.round.day);
        let first = entries.first()?;
        let (format, departures) = (first.format.clone(), first.departures.clone());
        let off_day = entries.iter().filter(|entry| entry.is_off_day);
        let off_day = off_day.map(|entry| entry.player.clone()).collect();

        let mut rounds = Vec::new();
        let mut round_of = HashMap::new();
        let games = entries.iter().map(|entry| Counted {
            player: entry.player.as_str(),
            round: *round_of.entry(entry.round.key(is_refereed)).or_insert_with(|| {
                rounds.push(entry.round.clone());
                rounds.len() - 1
            }),
            score: entry.score,
            is_won: entry.is_won,
            hints: entry.hints,
        });
        let games: Vec<_> = games.collect();
        let (rows, missed_score) = rank(&games, rounds.len(), &format.rules, &scoring);
        Some(Self { format, departures, off_day, scoring, rounds, missed_score, rows })
    }
}
