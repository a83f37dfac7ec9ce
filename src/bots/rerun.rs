//! Has a program play the games of replays again, for the verifier.

use super::program::Program;
use polydle_core::audit::{BotRun, OutsideBot};
use polydle_core::game::Game;
use polydle_core::words::Fingerprint;
use polydle_lua::inputs::Files;

/// A program that is given each replay as the next game of one match.
pub(crate) struct Rerun {
    program: Program,
    games: u64,
    files: Files,
}

impl Rerun {
    pub(crate) fn of(program: Program, files: Files) -> Box<dyn OutsideBot> {
        Box::new(Self { program, games: 0, files })
    }
}

impl OutsideBot for Rerun {
    fn fingerprint(&self) -> Fingerprint {
        self.program.command.fingerprint()
    }

    fn run(&mut self, game: &mut Game) -> Result<BotRun, String> {
        self.program.command.weights = self.files.weights_of(game.list())?;
        self.games += 1;
        let played = self.program.play(game, self.games - 1).map_err(|it| it.summary())?;
        // The match may have allowed more time or more retries, so a forfeit disproves nothing.
        let advice = if played.refusals > 0 { "; if it had --retries, give that" } else { "" };
        let over_budget = played.forfeit.map(|it| it.error.summary() + advice);
        Ok(BotRun { name: self.program.command.name.clone(), over_budget })
    }
}
