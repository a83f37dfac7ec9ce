//! What is kept of a match: counts and a few examples, however many games there are.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::entrants::Entrants;
use super::sprt::{Decision, Sprt};
use super::statistics::Sample;
use polydle_core::game::{Game, Outcome, Rules};
use polydle_core::words::{Weights, Word, WordList};
use polydle_lua::{Forfeit, ScriptError};
use polydle_solver::Objective;

/// How many are kept of a bot's hardest games, of its kinds of forfeit, and of its partings.
const EXAMPLES: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Judging {
    /// What makes a bot the leader, and a deal hard.
    pub by: Objective,
    pub weights: Option<Arc<Weights>>,
    /// The bot that the others are compared with. Without one, that is the leader.
    pub baseline: Option<usize>,
    /// Ends the match once it has decided on each bot. It needs a baseline.
    pub sprt: Option<Sprt>,
}

impl Judging {
    /// `delta` asks for a sequential test of that gain.
    pub fn new(
        rules: &Rules,
        entrants: &Entrants,
        by: Objective,
        weights: Option<Arc<Weights>>,
        delta: Option<f64>,
    ) -> Result<Self> {
        let last = entrants.bots.len() - 1;
        if rules.adversary && (delta.is_some() || weights.is_some()) {
            bail!("an adversary is dealt no answers, so --sprt and --weights do not apply");
        } else if delta.is_some() && last == 0 {
            bail!("--sprt compares bots; name a second one, or give --baseline");
        }
        let sprt = delta.map(|delta| Sprt::new(delta, rules, by));
        // A test must know its baseline before the games show who leads.
        Ok(Self { by, weights, baseline: entrants.baseline.or(sprt.map(|_| last)), sprt })
    }

    /// A deal's weight is the product of its answers' weights.
    pub fn weight(&self, game: &Game) -> f64 {
        self.answer_weights(game).product()
    }

    fn answer_weights(&self, game: &Game) -> impl Iterator<Item = f64> {
        let weights = self.weights.iter();
        weights.flat_map(|it| game.answers().iter().map(|&word| it.as_count(it.of(word))))
    }
}

#[derive(Debug, Clone)]
pub struct GameResult {
    pub deal: u64,
    pub game: Game,
    pub forfeit: Option<Forfeit>,
    pub refusals: u64,
    pub time: Duration,
    /// If the match is being recorded.
    pub replay: Option<String>,
}

impl GameResult {
    pub fn is_won(&self) -> bool {
        self.game.outcome() == Some(Outcome::Won)
    }

    pub fn guesses(&self) -> usize {
        self.game.charged_guesses()
    }

    /// Its guesses and its score, with the measure `by` first.
    fn figures(&self, by: Objective) -> [i64; 2] {
        let (guesses, score) = (self.guesses() as i64, self.game.score() as i64);
        if by == Objective::Score { [score, guesses] } else { [guesses, score] }
    }
}

/// Two bots' games of one deal, which ended differently.
#[derive(Debug, Clone)]
pub struct Parting(pub [Arc<GameResult>; 2]);

impl Parting {
    pub fn deal(&self) -> u64 {
        self.0[0].deal
    }

    /// The first turn, from 1, on which they did not make the same guess.
    pub fn turn(&self) -> usize {
        1 + self.0[0].game.rules().prefilled + self.shared().len()
    }

    /// What each guessed then. One that forfeited has none.
    pub fn words(&self, show: fn(&WordList, Word) -> String) -> [Option<String>; 2] {
        let word = |game: &Game| Some(show(game.list(), *game.history().get(self.turn() - 1)?));
        self.0.each_ref().map(|it| word(&it.game))
    }

    /// The guesses that both made before it, without the prefilled ones.
    pub fn shared(&self) -> Vec<&str> {
        let [ours, theirs] = self.0.each_ref().map(|it| &it.game);
        let turns = ours.history().iter().zip(theirs.history()).skip(ours.rules().prefilled);
        let alike = turns.take_while(|(our_word, their_word)| our_word == their_word);
        alike.map(|(&word, _)| ours.list().text(word)).collect()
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
    pub error: Option<ScriptError>,
    pub judging: Judging,
}

/// A bot's guesses and score on each deal, or one bot's less another's.
#[derive(Debug, Clone, Default)]
pub struct Results {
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
    pub results: Results,
    /// For each bot, these results less its own, and the deals on which the two differ most.
    versus: Vec<(Results, Vec<Parting>)>,
    /// The most guesses in one game.
    pub worst: usize,
    /// How many games were won with each number of guesses, from 0.
    pub wins_by_guesses: Vec<u64>,
    /// Games lost by failing to move.
    pub forfeits: u64,
    /// A program's answers that were not played.
    pub refusals: u64,
    /// For a few kinds of forfeit, the first one's deal, that forfeit, and how many there were.
    pub failures: Vec<(u64, Forfeit, u64)>,
    /// The worst of the games that it finished, worst first.
    pub hardest: Vec<Arc<GameResult>>,
    /// Against the baseline, as it stood when it was decided.
    pub sprt: Option<Sprt>,
    /// Moves asked of it.
    pub moves: u64,
    /// The time that its games took, summed over the threads.
    pub time: Duration,
}

impl Standings {
    pub(super) fn new(bots: usize, rules: &Rules, judging: Judging) -> Self {
        let (wins_by_guesses, versus) =
            (vec![0; rules.guesses + 1], vec![Default::default(); bots]);
        let tallies = vec![Tally { wins_by_guesses, versus, ..Tally::default() }; bots];
        Self { tallies, time: Duration::ZERO, error: None, judging }
    }

    /// Takes in one deal: a game for each bot.
    pub(super) fn add(&mut self, games: Vec<GameResult>) {
        let Judging { by, baseline, sprt, .. } = self.judging;
        // On many boards, the weight itself may be beyond a float's range.
        let log_weight = self.judging.answer_weights(&games[0].game).map(f64::ln).sum();
        let games = Vec::from_iter(games.into_iter().map(Arc::new));
        let less = |[ours, theirs]: [&Arc<GameResult>; 2], by| {
            let (ours, theirs) = (ours.figures(by), theirs.figures(by));
            [ours[0] - theirs[0], ours[1] - theirs[1]]
        };
        let gap = |parting: &Parting| less(parting.0.each_ref(), by).map(i64::abs);
        for (bot, (tally, ours)) in self.tallies.iter_mut().zip(&games).enumerate() {
            for ((difference, partings), theirs) in tally.versus.iter_mut().zip(&games) {
                difference.add(less([ours, theirs], Objective::Guesses), log_weight);
                // Of equal gaps, the earliest stay.
                let least = partings.get(EXAMPLES - 1).map_or([0, 0], gap);
                if less([ours, theirs], by).map(i64::abs) > least {
                    partings.push(Parting([ours.clone(), theirs.clone()]));
                    partings.sort_by_key(|it| Reverse(gap(it)));
                    partings.truncate(EXAMPLES);
                }
            }
            if let Some((baseline, sprt)) = baseline.filter(|&it| it != bot).zip(sprt) {
                tally.sprt.get_or_insert(sprt).add(less([&games[baseline], ours], by)[0]);
            }
            tally.results.add(ours.figures(Objective::Guesses), log_weight);
            tally.add(ours, by);
        }
    }

    /// Whether there is a sequential test, and it has decided on every bot.
    pub fn is_decided(&self) -> bool {
        let mut findings = self.tallies.iter().filter_map(|tally| tally.sprt).peekable();
        findings.peek().is_some() && findings.all(|it| it.decision != Decision::Undecided)
    }

    /// How many deals were played.
    pub fn games(&self) -> u64 {
        self.tallies.first().map_or(0, Tally::games)
    }

    /// The bot that was chosen, or else the best. A tie goes by the other measure, then by order.
    pub fn baseline(&self) -> usize {
        let means = |bot: usize| {
            let results = &self.tallies[bot].results;
            [results.by(self.judging.by), &results.guesses, &results.score].map(Sample::mean)
        };
        let best = |best, bot| if means(bot) < means(best) { bot } else { best };
        self.judging.baseline.unwrap_or_else(|| (0..self.tallies.len()).fold(0, best))
    }

    /// `bot`'s results less `other`'s.
    pub fn difference(&self, bot: usize, other: usize) -> &Results {
        &self.tallies[bot].versus[other].0
    }

    /// The deals on which the two differ most, with `bot`'s game first.
    pub fn partings(&self, bot: usize, other: usize) -> &[Parting] {
        &self.tallies[bot].versus[other].1
    }
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.results.guesses.count()
    }

    pub fn wins(&self) -> u64 {
        self.wins_by_guesses.iter().sum()
    }

    pub fn time_per_move(&self) -> Duration {
        self.time.div_f64(self.moves.max(1) as f64)
    }

    fn add(&mut self, result: &Arc<GameResult>, by: Objective) {
        let GameResult { deal, game, forfeit, refusals, time, .. } = &**result;
        self.worst = self.worst.max(result.guesses());
        self.wins_by_guesses[result.guesses()] += u64::from(result.is_won());
        self.moves += (game.history().len() - game.rules().prefilled) as u64;
        self.refusals += refusals;
        self.time += *time;
        let Some(forfeit) = forfeit else {
            self.hardest.push(Arc::clone(result));
            let score = |it: &GameResult| (by == Objective::Score).then(|| it.game.score());
            self.hardest.sort_by_key(|it| Reverse((score(it), !it.is_won(), it.figures(by))));
            return self.hardest.truncate(EXAMPLES);
        };
        self.forfeits += 1;
        self.moves += 1;
        match self.failures.iter_mut().find(|(_, known, _)| known.error.is_like(&forfeit.error)) {
            Some((.., games)) => *games += 1,
            None => self.failures.push((*deal, forfeit.clone(), 1)),
        }
        self.failures.truncate(EXAMPLES);
    }
}
