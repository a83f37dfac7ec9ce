//! What is kept of a match: sums and a few examples, however many games there are.

use std::cmp::Reverse;
use std::time::Duration;

use super::Sample;
use crate::game::Rules;
use crate::script::Forfeit;

const MAX_HARDEST: usize = 3;
const MAX_FAILURES: usize = 3;

/// One bot's game, reduced to what the standings and the record need.
pub(super) struct GameResult {
    pub won: bool,
    /// A game that was not won took all the guesses, so that quitting never lowers a mean.
    pub guesses: usize,
    pub score: usize,
    pub moves: usize,
    pub time: Duration,
    pub forfeit: Option<Forfeit>,
    pub replay: Option<String>,
}

/// How every bot did, and how each did against each.
#[derive(Debug)]
pub struct Standings {
    /// In the order in which the bots were given.
    pub tallies: Vec<Tally>,
    differences: Vec<Vec<Difference>>,
}

/// One bot's results.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    /// The guesses of each game. One that was not won took them all.
    pub guesses: Sample,
    /// The score of each game.
    pub score: Sample,
    /// The most guesses in one game.
    pub worst: usize,
    /// How many games were won with each number of guesses, from 0.
    pub wins_by_guesses: Vec<u64>,
    /// Games lost by failing to move.
    pub forfeits: u64,
    /// The first few different ways in which it forfeited.
    pub failures: Vec<Failure>,
    /// The worst of the games that it finished, worst first.
    pub hardest: Vec<Deal>,
    /// Moves asked of it.
    pub moves: u64,
    /// The time that its games took, summed over the threads.
    pub time: Duration,
}

/// The first forfeit of a kind, and how many there were like it.
#[derive(Debug, Clone)]
pub struct Failure {
    /// The deal on which it first happened.
    pub deal: u64,
    /// What happened.
    pub forfeit: Forfeit,
    /// This game included.
    pub games: u64,
}

/// The result of one of a bot's hardest deals.
#[derive(Debug, Clone, Copy, serde::Serialize)]
pub struct Deal {
    pub deal: u64,
    pub won: bool,
    pub guesses: usize,
    pub score: usize,
}

/// One bot's results less another's, deal by deal.
#[derive(Debug, Clone, Copy, Default)]
pub struct Difference {
    /// In guesses.
    pub guesses: Sample,
    /// In score.
    pub score: Sample,
}

impl Standings {
    pub(super) fn new(bots: usize, rules: &Rules) -> Self {
        let tally = Tally { wins_by_guesses: vec![0; rules.guesses + 1], ..Tally::default() };
        Self {
            tallies: vec![tally; bots],
            differences: vec![vec![Difference::default(); bots]; bots],
        }
    }

    /// Takes in one deal: a game for each bot.
    pub(super) fn add(&mut self, deal: u64, games: Vec<GameResult>) {
        for (differences, ours) in self.differences.iter_mut().zip(&games) {
            for (difference, theirs) in differences.iter_mut().zip(&games) {
                difference.guesses.add(ours.guesses as i64 - theirs.guesses as i64);
                difference.score.add(ours.score as i64 - theirs.score as i64);
            }
        }
        self.tallies.iter_mut().zip(games).for_each(|(tally, game)| tally.add(deal, game));
    }

    /// How many deals were played.
    pub fn games(&self) -> u64 {
        self.tallies.first().map_or(0, |tally| tally.guesses.count())
    }

    /// The bot with the fewest guesses, then the lowest score, then the first given.
    pub fn leader(&self) -> usize {
        let totals =
            |&bot: &usize| (self.tallies[bot].guesses.sum(), self.tallies[bot].score.sum());
        (0..self.tallies.len()).min_by_key(totals).unwrap_or(0)
    }

    /// `bot`'s results less `other`'s.
    pub fn difference(&self, bot: usize, other: usize) -> Difference {
        self.differences[bot][other]
    }
}

impl Tally {
    /// How many games it won.
    pub fn wins(&self) -> u64 {
        self.wins_by_guesses.iter().sum()
    }

    /// The mean time for a move.
    pub fn time_per_move(&self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }

    fn add(
        &mut self,
        deal: u64,
        GameResult { won, guesses, score, moves, time, forfeit, .. }: GameResult,
    ) {
        self.guesses.add(guesses as i64);
        self.score.add(score as i64);
        self.worst = self.worst.max(guesses);
        self.wins_by_guesses[guesses] += u64::from(won);
        self.moves += moves as u64;
        self.time += time;
        match forfeit {
            Some(forfeit) => self.add_forfeit(deal, forfeit),
            None => {
                self.hardest.push(Deal { deal, won, guesses, score });
                self.hardest.sort_by_key(|game| (game.won, Reverse((game.guesses, game.score))));
                self.hardest.truncate(MAX_HARDEST);
            }
        }
    }

    fn add_forfeit(&mut self, deal: u64, forfeit: Forfeit) {
        self.forfeits += 1;
        let is_like = |known: &Failure| known.forfeit.error.is_like(&forfeit.error);
        match self.failures.iter().position(is_like) {
            Some(known) => self.failures[known].games += 1,
            None if self.failures.len() < MAX_FAILURES => {
                self.failures.push(Failure { deal, forfeit, games: 1 });
            }
            None => {}
        }
    }
}
