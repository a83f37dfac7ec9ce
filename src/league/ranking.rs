//! Adds up scores and ranks players, for a table made from a chat or from a referee's store.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::{Points, Scoring};
use polydle_core::game::{Outcome, Rules};
use polydle_core::replay::Record;

#[derive(Clone, Copy, Debug)]
pub struct CountedGame<'a> {
    pub player: &'a str,
    /// Which of the table's puzzles it is, from 0.
    pub round: usize,
    pub result: GameResult,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GameResult {
    pub score: Points,
    pub is_won: bool,
    pub guesses: usize,
    pub hints: usize,
}

#[derive(Serialize)]
pub struct Row {
    /// Players who are level share one.
    pub rank: usize,
    pub player: String,
    pub games: usize,
    pub wins: usize,
    /// What the rank goes by: the total with missed puzzles, or the average without them.
    pub score: Points,
    pub missed: usize,
    pub hints: usize,
    /// Whether the player has the least number of games, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub qualified: Option<bool>,
    /// The seasons that the player has won, if there are seasons.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seasons_won: Option<Vec<String>>,
    /// By round.
    #[serde(skip)]
    pub results: BTreeMap<usize, GameResult>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RankBy {
    #[default]
    Total,
    Average,
}

/// How a player's scores become the one that is ranked.
#[derive(Clone, Copy, Debug, Default)]
pub struct RankingRules {
    /// What a missed puzzle counts, if not as the worst game.
    pub missed: Option<Points>,
    pub drop_worst: usize,
    pub rank_by: RankBy,
    /// Players with fewer games are listed last.
    pub least_games: usize,
}

impl GameResult {
    /// With the standard score.
    pub fn of(record: &Record) -> Self {
        let game = record.game();
        let (score, is_won) =
            (Points::new(game.score() as f64), game.outcome() == Some(Outcome::Won));
        Self { score, is_won, guesses: game.history().len(), hints: record.hints() }
    }
}

impl Row {
    pub fn is_ranked(&self) -> bool {
        self.qualified != Some(false)
    }

    /// The rank, or a dash for too few games.
    pub fn place(&self) -> String {
        if self.is_ranked() { self.rank.to_string() } else { "-".to_owned() }
    }
}

/// The rows of a table of `rounds` puzzles, best first, and what a missed puzzle counts. The games
/// may come in any order. Of a player's games in one round, the first given counts.
pub fn rank(
    games: &[CountedGame],
    rounds: usize,
    rules: &Rules,
    (scoring, ranking): (&Scoring, RankingRules),
) -> (Vec<Row>, Points) {
    let mut by_player = HashMap::<&str, Vec<&CountedGame>>::new();
    games.iter().for_each(|game| by_player.entry(game.player).or_default().push(game));
    for games in by_player.values_mut() {
        games.sort_by_key(|game| game.round);
        games.dedup_by_key(|game| game.round);
    }
    // A missed puzzle scores no better than the worst game, so that skipping one never helps.
    let floor = match scoring {
        Scoring::Standard => Some(Points::new((rules.boards * (rules.guesses + 1)) as f64)),
        _ => scoring.high_wins().then(Points::default),
    };
    let scores = by_player.values().flatten().map(|game| game.result.score).chain(floor);
    let worst = scores.max_by(|&left, &right| scoring.compare(left, right));
    let missed_score = ranking.missed.or(worst).unwrap_or_default();
    let row = |(player, games): (&&str, &Vec<&CountedGame>)| {
        let missed = rounds.saturating_sub(games.len());
        Row {
            rank: 0,
            player: (*player).to_owned(),
            games: games.len(),
            wins: games.iter().filter(|game| game.result.is_won).count(),
            score: overall_score(games, (missed, missed_score), scoring, ranking),
            missed,
            hints: games.iter().map(|game| game.result.hints).sum(),
            qualified: (ranking.least_games > 0).then_some(games.len() >= ranking.least_games),
            seasons_won: None,
            results: games.iter().map(|game| (game.round, game.result)).collect(),
        }
    };
    let mut rows: Vec<Row> = by_player.iter().map(row).collect();
    put_in_order(&mut rows, scoring);
    (rows, missed_score)
}

/// The best day is never dropped.
fn overall_score(
    games: &[&CountedGame],
    (missed, missed_score): (usize, Points),
    scoring: &Scoring,
    ranking: RankingRules,
) -> Points {
    let played = games.iter().map(|game| game.result.score);
    if ranking.rank_by == RankBy::Total && ranking.drop_worst == 0 {
        return played.chain([missed_score.times(missed)]).sum();
    }
    let missed = if ranking.rank_by == RankBy::Total { missed } else { 0 };
    let mut scores: Vec<_> = played.chain(std::iter::repeat_n(missed_score, missed)).collect();
    scores.sort_by(|&left, &right| scoring.compare(left, right));
    scores.truncate(scores.len().saturating_sub(ranking.drop_worst).max(1));
    let total: Points = scores.iter().copied().sum();
    if ranking.rank_by == RankBy::Total { total } else { total.divided_by(scores.len()) }
}

fn put_in_order(rows: &mut [Row], scoring: &Scoring) {
    let order = |left: &Row, right: &Row| {
        let by_score = scoring.compare(left.score, right.score);
        right.qualified.cmp(&left.qualified).then(by_score).then(right.games.cmp(&left.games))
    };
    rows.sort_by(|left, right| order(left, right).then_with(|| left.player.cmp(&right.player)));
    let mut rank = 1;
    for level in rows.chunk_by_mut(|left, right| order(left, right).is_eq()) {
        level.iter_mut().for_each(|row| row.rank = rank);
        rank += level.len();
    }
}
