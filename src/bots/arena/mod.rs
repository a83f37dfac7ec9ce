//! Matches between bots on the same deals, their statistics and their reports.

mod entrants;
mod in_order;
pub mod json;
pub mod page;
mod sprt;
mod standings;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

pub use self::entrants::{Entrants, file_name};
pub use self::standings::{GameResult, Judging, Standings};
pub use self::summary::{Comparison, Summary};
use crate::bots::{AnyBot, Played};
use polydle_core::game::{Dealer, Game, Puzzle, Rules, Seed, SetupError};
use polydle_core::replay::{Header, Record};
use polydle_solver::Solver;

/// The games that every bot is to play.
pub struct Match {
    pub rules: Rules,
    pub solver: Arc<Solver>,
    /// Shuffles the deck. An adversary has no use for it.
    pub seed: Seed,
    /// One game for each.
    pub deals: Deals,
    /// How many threads play.
    pub jobs: usize,
}

/// Deals in rising order, at least one.
pub enum Deals {
    /// One after another.
    Run(Range<u64>),
    /// With gaps.
    Picked(Vec<u64>),
}

impl Deals {
    pub fn of(deals: BTreeSet<u64>) -> Self {
        match deals.first().zip(deals.last()) {
            Some((&low, &high)) if high - low < deals.len() as u64 => Self::Run(low..high + 1),
            _ => Self::Picked(deals.into_iter().collect()),
        }
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::Run(deals) => deals.end - deals.start,
            Self::Picked(deals) => deals.len() as u64,
        }
    }

    /// The deal of a game of the match, from 0.
    pub fn at(&self, game: u64) -> u64 {
        match self {
            Self::Run(deals) => deals.start + game,
            Self::Picked(deals) => deals[game as usize],
        }
    }

    /// Those of the first `games` games, if there are gaps.
    pub fn picked(&self, games: u64) -> Option<&[u64]> {
        if let Self::Picked(deals) = self { Some(&deals[..games as usize]) } else { None }
    }
}

impl Match {
    /// Plays each deal with each bot, and shows `take` the games of each deal, in order. They have
    /// their replays if `recording`.
    ///
    /// `should_continue` is called after each deal. Once it is false, no new deal is begun. A game
    /// with no result ends the match too: the standings have its error, and the deals before it.
    pub fn play(
        &self,
        bots: &[AnyBot],
        judging: Judging,
        recording: bool,
        take: &mut dyn FnMut(&[GameResult]) -> io::Result<()>,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Result<Standings> {
        // The last deal may be past the highest, which should not come out part of the way through.
        self.deal(&mut Dealer::default(), self.deals.at(self.deals.count() - 1))?;
        let (started, may_end_early) = (Instant::now(), judging.sprt.is_some());
        let mut standings = Standings::new(bots.len(), &self.rules, judging);
        let play_deal = |dealer: &mut Dealer, id| {
            let deal = self.deals.at(id);
            let dealt = self.deal(dealer, deal)?;
            let play = |bot: &AnyBot| {
                let (mut game, started) = (dealt.clone(), Instant::now());
                let Played { forfeit, refusals } = bot.play(&mut game, id, &self.solver)?;
                let (time, is_new) = (started.elapsed(), !matches!(bot, AnyBot::Recorded(_)));
                let replay = (recording && is_new).then(|| record(bot, game.clone()).to_string());
                Ok(GameResult { deal, game, forfeit, refusals, time, replay })
            };
            bots.iter().map(play).collect()
        };
        let gather = |games: Vec<GameResult>| {
            take(&games)?;
            standings.add(games);
            Ok(!standings.is_decided())
        };
        let ids = 0..self.deals.count();
        let played =
            in_order::map(ids, self.jobs, may_end_early, play_deal, should_continue, gather);
        standings.time = started.elapsed();
        standings.error = played.err().map(anyhow::Error::downcast).transpose()?;
        Ok(standings)
    }

    pub fn puzzle(&self, deal: u64) -> Puzzle {
        let seed = self.seed.clone();
        if self.rules.adversary { Puzzle::Adversary } else { Puzzle::Dealt { seed, deal } }
    }

    fn deal(&self, dealer: &mut Dealer, deal: u64) -> Result<Game, SetupError> {
        Game::dealt_by(self.rules.clone(), self.solver.list().clone(), self.puzzle(deal), dealer)
    }
}

/// A bot's game as a replay. It has no clock in it, so it is the same to the byte on every run.
fn record(bot: &AnyBot, game: Game) -> Record {
    let mut record = Record::new(game, Header { bot: bot.claim(), ..Header::default() });
    bot.annotate(&mut record);
    record
}
