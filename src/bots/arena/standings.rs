//! What is kept of a match: counts and a few examples, however many games there are.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::entrants::Entrants;
use super::parting::Parting;
use super::sprt::{Decision, Sprt};
use super::statistics::Sample;
use polydle_core::game::{Game, Outcome, Rules};
use polydle_core::words::Weights;
use polydle_lua::{Forfeit, ScriptError};
use polydle_solver::Objective;

const MAX_HARDEST: usize = 3;
const MAX_FAILURES: usize = 3;

/// How the games of a match are judged.
#[derive(Debug, Clone, Default)]
pub struct Judging {
    /// What makes a bot the leader, and a deal hard.
    pub(crate) by: Objective,
    pub(crate) weights: Option<Arc<Weights>>,
    /// The bot that the others are compared with. Without one, that is the leader.
    pub(crate) baseline: Option<usize>,
    /// Ends the match once it has decided on each bot. It needs a baseline.
    pub(crate) sprt: Option<Sprt>,
}

impl Judging {
    /// `delta` asks for a sequential test of that gain.
    pub(crate) fn new(
        rules: &Rules,
        entrants: &Entrants,
        by: Objective,
        weights: Option<Arc<Weights>>,
        delta: Option<f64>,
    ) -> Result<Self> {
        let last = entrants.bots.len() - 1;
        ensure!(
            !rules.adversary || delta.is_none() && weights.is_none(),
            "an adversary is dealt no answers, so --sprt and --weights do not apply"
        );
        ensure!(
            delta.is_none() || last > 0,
            "--sprt compares bots; name a second one, or give --baseline"
        );
        let sprt = delta.map(|delta| Sprt::new(delta, rules, by));
        // A test must know its baseline before the games show who leads.
        Ok(Self { by, weights, baseline: entrants.baseline.or(sprt.map(|_| last)), sprt })
    }

    /// A deal's weight is the product of its answers' weights.
    pub(crate) fn weight(&self, game: &Game) -> f64 {
        self.answer_weights(game).product()
    }

    /// On many boards, the weight itself may be beyond a float's range.
    fn log_weight(&self, game: &Game) -> f64 {
        self.answer_weights(game).map(f64::ln).sum()
    }

    fn answer_weights(&self, game: &Game) -> impl Iterator<Item = f64> {
        let weights = self.weights.iter();
        weights.flat_map(|it| game.answers().iter().map(|&word| it.as_count(it.of(word))))
    }
}

/// One bot's game.
#[derive(Debug, Clone)]
pub struct GameResult {
    pub(crate) deal: u64,
    pub(crate) game: Game,
    pub(crate) forfeit: Option<Forfeit>,
    pub(crate) refusals: u64,
    pub(crate) time: Duration,
    /// If the match is being recorded.
    pub(crate) replay: Option<String>,
}

impl GameResult {
    pub(crate) fn is_won(&self) -> bool {
        self.game.outcome() == Some(Outcome::Won)
    }

    pub(crate) fn guesses(&self) -> usize {
        self.game.charged_guesses()
    }

    fn moves(&self) -> usize {
        let Self { game, forfeit, .. } = self;
        game.history().len() - game.rules().prefilled + usize::from(forfeit.is_some())
    }
}

/// How every bot did, and how each did against each.
#[derive(Debug)]
pub struct Standings {
    /// In the order in which the bots were given.
    pub tallies: Vec<Tally>,
    /// How long the match took.
    pub time: Duration,
    /// Why a game had no result, which ended the match.
    pub(crate) error: Option<ScriptError>,
    pub(crate) judging: Judging,
    differences: Vec<Vec<Results>>,
    partings: Vec<Vec<Vec<Parting>>>,
}

/// A bot's guesses and score on each deal, or one bot's less another's.
#[derive(Debug, Clone, Default)]
pub(crate) struct Results {
    pub guesses: Sample,
    pub score: Sample,
}

impl Results {
    pub fn by(&self, objective: Objective) -> &Sample {
        match objective {
            Objective::Guesses => &self.guesses,
            Objective::Score => &self.score,
        }
    }

    fn add(&mut self, [guesses, score]: [i64; 2], log_weight: f64) {
        self.guesses.add(guesses, log_weight);
        self.score.add(score, log_weight);
    }
}

/// One bot's results.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    pub(crate) results: Results,
    /// The most guesses in one game.
    pub worst: usize,
    /// How many games were won with each number of guesses, from 0.
    pub wins_by_guesses: Vec<u64>,
    /// Games lost by failing to move.
    pub forfeits: u64,
    /// A program's answers that were not played.
    pub refusals: u64,
    /// The first few different ways in which it forfeited.
    pub(crate) failures: Vec<Failure>,
    /// The worst of the games that it finished, worst first.
    pub(crate) hardest: Vec<Arc<GameResult>>,
    /// Against the baseline, as it stood when it was decided.
    pub(crate) sprt: Option<Sprt>,
    /// Moves asked of it.
    pub moves: u64,
    /// The time that its games took, summed over the threads.
    pub time: Duration,
}

/// The first forfeit of a kind, and how many there were like it.
#[derive(Debug, Clone)]
pub(crate) struct Failure {
    /// The deal on which it first happened.
    pub deal: u64,
    pub forfeit: Forfeit,
    /// This game included.
    pub games: u64,
}

impl Standings {
    pub(super) fn new(bots: usize, rules: &Rules, judging: Judging) -> Self {
        let tally = Tally { wins_by_guesses: vec![0; rules.guesses + 1], ..Tally::default() };
        let differences = vec![vec![Results::default(); bots]; bots];
        let (tallies, partings) = (vec![tally; bots], vec![vec![Vec::new(); bots]; bots]);
        Self { tallies, time: Duration::ZERO, error: None, judging, differences, partings }
    }

    /// Takes in one deal: a game for each bot.
    pub(super) fn add(&mut self, games: Vec<GameResult>) {
        let log_weight = games.first().map_or(0.0, |it| self.judging.log_weight(&it.game));
        let figures = |it: &GameResult| [it.guesses() as i64, it.game.score() as i64];
        let figures: Vec<_> = games.iter().map(figures).collect();
        for (differences, ours) in self.differences.iter_mut().zip(&figures) {
            for (difference, theirs) in differences.iter_mut().zip(&figures) {
                difference.add([ours[0] - theirs[0], ours[1] - theirs[1]], log_weight);
            }
        }
        self.add_to_sprt(&figures);
        let games = Vec::from_iter(games.into_iter().map(Arc::new));
        for (partings, ours) in self.partings.iter_mut().zip(&games) {
            for (widest, theirs) in partings.iter_mut().zip(&games) {
                Parting::offer(widest, [ours, theirs], self.judging.by);
            }
        }
        for ((tally, game), figures) in self.tallies.iter_mut().zip(games).zip(figures) {
            tally.results.add(figures, log_weight);
            tally.add(game, self.judging.by);
        }
    }

    fn add_to_sprt(&mut self, figures: &[[i64; 2]]) {
        let Judging { by, baseline: Some(baseline), sprt: Some(sprt), .. } = self.judging else {
            return;
        };
        let figure = |bot: usize| figures[bot][usize::from(by == Objective::Score)];
        for (bot, tally) in self.tallies.iter_mut().enumerate().filter(|it| it.0 != baseline) {
            tally.sprt.get_or_insert(sprt).add(figure(baseline) - figure(bot));
        }
    }

    /// Whether there is a sequential test, and it has decided on every bot.
    pub(crate) fn is_decided(&self) -> bool {
        let mut findings = self.tallies.iter().filter_map(|tally| tally.sprt).peekable();
        findings.peek().is_some() && findings.all(|it| it.decision != Decision::Undecided)
    }

    /// How many deals were played.
    pub fn games(&self) -> u64 {
        self.tallies.first().map_or(0, Tally::games)
    }

    /// The bot that was chosen, or else the best. A tie goes by the other measure, then by order.
    pub(crate) fn baseline(&self) -> usize {
        let means = |bot: usize| {
            let results = &self.tallies[bot].results;
            [results.by(self.judging.by), &results.guesses, &results.score].map(Sample::mean)
        };
        let best = |best, bot| if means(bot) < means(best) { bot } else { best };
        self.judging.baseline.unwrap_or_else(|| (0..self.tallies.len()).fold(0, best))
    }

    /// `bot`'s results less `other`'s.
    pub(crate) fn difference(&self, bot: usize, other: usize) -> &Results {
        &self.differences[bot][other]
    }

    /// The deals on which the two differ most, with `bot`'s game first.
    pub(crate) fn partings(&self, bot: usize, other: usize) -> &[Parting] {
        &self.partings[bot][other]
    }
}

impl Tally {
    /// How many games it played.
    pub fn games(&self) -> u64 {
        self.results.guesses.count()
    }

    /// How many games it won.
    pub fn wins(&self) -> u64 {
        self.wins_by_guesses.iter().sum()
    }

    /// The mean time for a move.
    pub fn time_per_move(&self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }

    fn add(&mut self, result: Arc<GameResult>, by: Objective) {
        self.worst = self.worst.max(result.guesses());
        self.wins_by_guesses[result.guesses()] += u64::from(result.is_won());
        self.moves += result.moves() as u64;
        self.refusals += result.refusals;
        self.time += result.time;
        if let Some(forfeit) = result.forfeit.clone() {
            return self.add_forfeit(result.deal, forfeit);
        }
        self.hardest.push(result);
        self.hardest.sort_by_key(|it| {
            let score = it.game.score();
            Reverse(((by == Objective::Score).then_some(score), !it.is_won(), it.guesses(), score))
        });
        self.hardest.truncate(MAX_HARDEST);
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
