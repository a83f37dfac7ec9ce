//! Matches between bots on the same deals, their statistics and their reports.

mod chart;
mod deals;
mod entrants;
mod in_order;
pub(crate) mod json;
pub(crate) mod page;
mod parting;
mod sprt;
mod standings;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;

use std::io;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

pub use self::deals::Deals;
pub(crate) use self::entrants::{Entrants, file_name};
pub use self::standings::{GameResult, Judging, Standings};
pub(crate) use self::summary::{Comparison, Summary};
use crate::bots::{AnyBot, Played};
use crate::catalog::Setup;
use polydle_core::game::{Dealer, Game, Puzzle, Rules, Seed, SetupError};
use polydle_core::replay::{Header, Record};
use polydle_solver::Solver;

/// The games that every bot is to play.
pub struct Match {
    /// The rules of every game.
    pub rules: Rules,
    /// The solver of the word list.
    pub solver: Arc<Solver>,
    /// Shuffles the deck. An adversary has no use for it.
    pub seed: Seed,
    /// One game for each.
    pub deals: Deals,
    /// How many threads play.
    pub jobs: usize,
}

/// How many deals a match has unless the user says. `all` asks for one pass through the deck.
pub(crate) fn default_games(Setup { rules, list, .. }: &Setup, all: bool, has_sprt: bool) -> u64 {
    match (all, has_sprt) {
        // An adversary has no deals, so a second game would only repeat the first.
        _ if rules.adversary => 1,
        (true, _) => (list.answers().len() / rules.hand()).max(1) as u64,
        (_, true) => 1_000_000,
        _ => 1000,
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
        self.deal(&mut Dealer::default(), self.deals.at(self.deals.len() - 1))?;
        let (started, may_end_early) = (Instant::now(), judging.sprt.is_some());
        let mut standings = Standings::new(bots.len(), &self.rules, judging);
        let play_deal = |dealer: &mut Dealer, id| {
            let game = self.deal(dealer, self.deals.at(id))?;
            bots.iter().map(|bot| self.play_game(bot, id, game.clone(), recording)).collect()
        };
        let gather = |games: Vec<GameResult>| {
            take(&games)?;
            standings.add(games);
            Ok(!standings.is_decided())
        };
        let ids = 0..self.deals.len();
        let played =
            in_order::map(ids, self.jobs, may_end_early, play_deal, should_continue, gather);
        standings.time = started.elapsed();
        standings.error = played.err().map(anyhow::Error::downcast).transpose()?;
        Ok(standings)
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
        id: u64,
        mut game: Game,
        recording: bool,
    ) -> Result<GameResult> {
        let (started, deal) = (Instant::now(), self.deals.at(id));
        let Played { forfeit, refusals } = bot.play(&mut game, id, &self.solver)?;
        let time = started.elapsed();
        let is_new = !matches!(bot, AnyBot::Recorded(_));
        let replay = (recording && is_new).then(|| record(bot, game.clone()).to_string());
        Ok(GameResult { deal, game, forfeit, refusals, time, replay })
    }
}

/// A bot's game as a replay. It has no clock in it, so it is the same to the byte on every run.
pub fn record(bot: &AnyBot, game: Game) -> Record {
    let mut record = Record::new(game, Header { bot: bot.claim(), ..Header::default() });
    bot.annotate(&mut record);
    record
}
