//! Matches between bots on the same deals, and their statistics.

mod in_order;
mod standings;
mod statistics;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use self::standings::GameResult;
pub use self::standings::{Difference, Failure, Standings, Tally};
pub use self::statistics::{Interval, Sample};
use crate::game::{Dealer, Game, Outcome, Puzzle, Rules, Seed, SetupError};
use crate::replay::{BotClaim, Header, Record};
use crate::script::{Bot, ScriptError};
use crate::solver::{ENGINE, Solver};

/// The games that every bot is to play.
pub struct Match {
    /// The rules of every game.
    pub rules: Rules,
    /// The solver of the word list.
    pub solver: Arc<Solver>,
    /// Shuffles the deck. An adversary has no use for it.
    pub seed: Seed,
    /// One game for each.
    pub deals: Range<u64>,
    /// How many threads play.
    pub jobs: usize,
}

/// Why a match has no result.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// The rules and the deals make no game.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A bot does not suit the rules, or the clock stopped it.
    #[error(transparent)]
    Bot(#[from] ScriptError),
    /// The record could not be written, or a thread started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Match {
    /// Plays each deal with each bot, and writes the games to `record` in that order.
    ///
    /// `should_continue` is called after each deal. Once it is false, no new deal is begun.
    pub fn play(
        &self,
        bots: &[Bot],
        mut record: Option<&mut dyn Write>,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Result<Standings, MatchError> {
        self.check(bots)?;
        let recording = record.is_some();
        let mut standings = Standings::new(bots.len(), &self.rules);
        let play_deal = |dealer: &mut Dealer, deal| {
            let game = self.deal(dealer, deal)?;
            bots.iter().map(|bot| self.play_game(bot, game.clone(), recording)).collect()
        };
        let gather = |deal, games: Vec<GameResult>| -> Result<(), MatchError> {
            if let Some(record) = &mut record {
                let mut replays = games.iter().filter_map(|game| game.replay.as_ref());
                replays.try_for_each(|replay| record.write_all(replay.as_bytes()))?;
            }
            standings.add(deal, games);
            Ok(())
        };
        in_order::map(self.deals.clone(), self.jobs, play_deal, should_continue, gather)?;
        Ok(standings)
    }

    /// Finds what would stop the match part of the way through, short of playing it.
    fn check(&self, bots: &[Bot]) -> Result<(), MatchError> {
        self.deal(&mut Dealer::default(), self.deals.end.saturating_sub(1))?;
        Ok(bots.iter().try_for_each(|bot| bot.suits(&self.rules, self.solver.list()))?)
    }

    /// The puzzle of one of the deals.
    pub fn puzzle(&self, deal: u64) -> Puzzle {
        if self.rules.adversary {
            Puzzle::Adversary
        } else {
            Puzzle::Dealt { seed: self.seed.clone(), deal }
        }
    }

    fn deal(&self, dealer: &mut Dealer, deal: u64) -> Result<Game, SetupError> {
        let puzzle = self.puzzle(deal);
        Game::dealt_by(self.rules.clone(), Arc::clone(self.solver.list()), puzzle, dealer)
    }

    fn play_game(
        &self,
        bot: &Bot,
        mut game: Game,
        recording: bool,
    ) -> Result<GameResult, MatchError> {
        let started = Instant::now();
        let forfeit = bot.play(&mut game, &self.solver)?;
        let won = game.outcome() == Some(Outcome::Won);
        Ok(GameResult {
            won,
            guesses: if won { game.history().len() } else { self.rules.guesses },
            score: game.score(),
            moves: game.history().len() - self.rules.prefilled + usize::from(forfeit.is_some()),
            time: started.elapsed(),
            forfeit,
            replay: recording.then(|| record(bot, game).to_string()),
        })
    }
}

/// A bot's game as a replay. It has no clock in it, so it is the same to the byte on every run.
pub fn record(bot: &Bot, game: Game) -> Record {
    let (name, fingerprint) = (bot.name().clone(), bot.fingerprint());
    let claim = BotClaim { name, fingerprint, engine: Some(ENGINE) };
    Record::new(game, Header { bot: Some(claim), ..Header::default() })
}
