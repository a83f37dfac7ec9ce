//! Matches between bots on the same deals, and their statistics.

mod in_order;
mod sprt;
mod standings;
mod statistics;
#[cfg(test)]
mod tests;

use std::io;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;
use std::time::Instant;

use self::in_order::Ending;
pub(crate) use self::sprt::{Decision, Sprt};
pub(crate) use self::standings::{Failure, Results};
pub use self::standings::{GameResult, Judging, Standings, Tally};
pub use self::statistics::{Interval, Sample};
use crate::bot::{AnyBot, Played, Unplayed};
use crate::game::{Dealer, Game, Puzzle, Rules, Seed, SetupError};
use crate::replay::{Header, Record};
use crate::solver::Solver;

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
    /// A game has no result.
    #[error(transparent)]
    Bot(#[from] Unplayed),
    /// The record could not be written, or a thread started.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Match {
    /// Plays each deal with each bot, and shows `take` the games of each deal, in order. They have
    /// their replays if `recording`.
    ///
    /// `should_continue` is called after each deal. Once it is false, no new deal is begun.
    pub fn play(
        &self,
        bots: &[AnyBot],
        judging: &Judging,
        recording: bool,
        take: &mut dyn FnMut(&[GameResult]) -> io::Result<()>,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Result<Standings, MatchError> {
        self.check(bots)?;
        let mut standings = Standings::new(bots.len(), &self.rules, judging.clone());
        let play_deal = |dealer: &mut Dealer, deal| {
            let game = self.deal(dealer, deal)?;
            bots.iter().map(|bot| self.play_game(bot, deal, game.clone(), recording)).collect()
        };
        let gather = |_, games: Vec<GameResult>| -> Result<_, MatchError> {
            take(&games)?;
            standings.add(games);
            Ok(if standings.is_decided() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        };
        let ending = if judging.sprt.is_some() { Ending::Early } else { Ending::Planned };
        match in_order::map(
            self.deals.clone(),
            self.jobs,
            ending,
            play_deal,
            should_continue,
            gather,
        ) {
            Ok(()) | Err(MatchError::Bot(Unplayed::Interrupted)) => Ok(standings),
            Err(error) => Err(error),
        }
    }

    /// Finds what would stop the match part of the way through, short of playing it.
    fn check(&self, bots: &[AnyBot]) -> Result<(), MatchError> {
        self.deal(&mut Dealer::default(), self.deals.end.saturating_sub(1))?;
        let suit = bots.iter().try_for_each(|bot| bot.suits(&self.rules, self.solver.list()));
        Ok(suit.map_err(Unplayed::from)?)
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
        bot: &AnyBot,
        deal: u64,
        mut game: Game,
        recording: bool,
    ) -> Result<GameResult, MatchError> {
        let (started, id) = (Instant::now(), deal - self.deals.start);
        let Played { forfeit, refusals } = bot.play(&mut game, id, &self.solver)?;
        let time = started.elapsed();
        let replay = recording.then(|| record(bot, game.clone()).to_string());
        Ok(GameResult { deal, game, forfeit, refusals, time, replay })
    }
}

/// A bot's game as a replay. It has no clock in it, so it is the same to the byte on every run.
pub fn record(bot: &AnyBot, game: Game) -> Record {
    let mut record = Record::new(game, Header { bot: Some(bot.claim()), ..Header::default() });
    bot.annotate(&mut record);
    record
}
