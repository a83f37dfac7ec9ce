//! The table of the games that count.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;
use std::ops::Range;

use jiff::civil::Date;

use super::group::Period;
use super::{CountedGame, GameResult, Group, Options, Points, RankingRules, Row, Scoring, rank};
use polydle_core::game::Rules;
use polydle_core::replay::Player;

/// A daily's date, and its number in that day's series. None for another puzzle.
pub type Day = Option<(Date, u64)>;

pub struct Subject {
    /// Such as "wordle dailies".
    pub name: String,
    pub rules: Rules,
    pub is_daily: bool,
    /// Whether the results are shares, which nothing proves.
    pub is_claimed: bool,
    /// How the games that count fall short of standard ones.
    pub caveats: Vec<String>,
}

/// Names the players whose off-day games count.
pub(super) fn off_day_caveat<'a>(players: impl Iterator<Item = &'a Player>) -> Option<String> {
    let players = Vec::from_iter(BTreeSet::from_iter(players.map(Player::as_str)));
    (!players.is_empty()).then(|| format!("Off-day games count for {}.", players.join(", ")))
}

pub struct Standings {
    pub subject: Subject,
    pub scoring: Scoring,
    pub group: Group,
    /// By date, or else in the order of play.
    pub rounds: Vec<Day>,
    /// What a puzzle counts for a player who has no game of it.
    pub missed_score: Points,
    /// Best first.
    pub rows: Vec<Row>,
    /// A line for each, with its winners.
    pub seasons: Vec<String>,
}

impl Standings {
    /// Each game is a player, a key for its puzzle, its day and its result. None if
    /// there is no game.
    pub(super) fn new<K: Eq + Hash>(
        subject: Subject,
        mut games: Vec<(&str, K, Day, GameResult)>,
        Options { filter, scoring, group, .. }: Options,
    ) -> Option<Self> {
        games.sort_by_key(|game| game.2);
        let (mut rounds, mut round_of) = (Vec::new(), HashMap::new());
        let games = Vec::from_iter(games.into_iter().map(|(player, key, day, result)| {
            let round = *round_of.entry(key).or_insert(rounds.len());
            rounds.extend((round == rounds.len()).then_some(day));
            CountedGame { player, round, result }
        }));
        let (rows, missed_score) =
            rank(&games, rounds.len(), &subject.rules, (&scoring, group.ranking));
        let mut table =
            Self { subject, scoring, group, rounds, missed_score, rows, seasons: Vec::new() };
        table.add_seasons(filter.today);
        (!games.is_empty()).then_some(table)
    }

    /// Puzzles that have no date are in no season.
    fn add_seasons(&mut self, today: Date) {
        let Some(period) = self.group.seasons else { return };
        let pattern = if period == Period::Week { "%G-W%V" } else { "%Y-%m" };
        let name_of = |date: Date| date.strftime(pattern).to_string();
        let names = self.rounds.iter().map(|day| day.map(|(date, _)| name_of(date)));
        let (names, current, mut start) = (Vec::from_iter(names), name_of(today), 0);
        self.rows.iter_mut().for_each(|row| row.seasons_won = Some(Vec::new()));
        for rounds in names.chunk_by(|one, other| one == other) {
            let rows = self.rank_rounds(start..start + rounds.len());
            start += rounds.len();
            let Some(name) = &rounds[0] else { continue };
            let winners = rows.iter().filter(|row| row.rank == 1 && row.is_ranked());
            let winners = Vec::from_iter(winners.map(|row| row.player.as_str()));
            let is_over = *name < current;
            for row in self.rows.iter_mut().filter(|it| is_over && winners.contains(&&*it.player)) {
                row.seasons_won.get_or_insert_default().push(name.clone());
            }
            let so_far = if is_over { "" } else { " so far" };
            self.seasons.push(match winners[..] {
                [] => format!("{name}{so_far}: nobody has enough games"),
                _ => format!("{name}{so_far}: {}, with {}", winners.join(" and "), rows[0].score),
            });
        }
    }

    /// The table of some of the rounds, by the same rules.
    pub(super) fn rank_rounds(&self, rounds: Range<usize>) -> Vec<Row> {
        let games = self.rows.iter().flat_map(|row| {
            let results = row.results.range(rounds.clone());
            results.map(|(&round, &result)| CountedGame { player: &row.player, round, result })
        });
        let ranking = RankingRules { missed: Some(self.missed_score), ..self.group.ranking };
        rank(&Vec::from_iter(games), rounds.len(), &self.subject.rules, (&self.scoring, ranking)).0
    }

    pub(super) fn date(&self, round: usize) -> Option<Date> {
        Some(self.rounds.get(round).copied()??.0)
    }
}
