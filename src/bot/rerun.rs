//! Has a program play the games of replays again, for the verifier.

use std::sync::Arc;

use super::program::Program;
use super::result::Unplayed;
use crate::audit::{BotRun, OutsideBot};
use crate::game::Game;
use crate::words::{Fingerprint, Weights, WordList};

type WeightsReader = dyn Fn(&WordList) -> anyhow::Result<Option<Arc<Weights>>> + Send + Sync;

/// The replays that are run are the games of its match.
pub(crate) struct Rerun {
    program: Program,
    games: u64,
    read_weights: Box<WeightsReader>,
    /// The list that the program's weights are for.
    weighed: Option<Fingerprint>,
}

impl Rerun {
    /// Weights are read once a replay names its list.
    pub(crate) fn of(program: Program, read_weights: Box<WeightsReader>) -> Box<dyn OutsideBot> {
        Box::new(Self { program, games: 0, read_weights, weighed: None })
    }
}

impl OutsideBot for Rerun {
    fn fingerprint(&self) -> Fingerprint {
        self.program.command().fingerprint()
    }

    fn run(&mut self, game: &mut Game) -> Result<BotRun, String> {
        let list = game.list();
        if self.weighed != Some(list.fingerprint()) {
            let weights = (self.read_weights)(list).map_err(|why| format!("{why:#}"))?;
            weights.inspect(|weights| self.program.set_weights(weights, list));
            self.weighed = Some(list.fingerprint());
        }
        self.games += 1;
        let played = self.program.play(game, self.games - 1).map_err(|why| match why {
            Unplayed::Failed(error) => error.summary(),
            Unplayed::Interrupted => why.to_string(),
        })?;
        // The match may have allowed more time or more retries, so a forfeit disproves nothing.
        let advice = if played.refusals > 0 { "; if it had --retries, give that" } else { "" };
        let over_budget = played.forfeit.map(|it| it.error.summary() + advice);
        Ok(BotRun { name: self.program.command().name().clone(), over_budget })
    }
}
