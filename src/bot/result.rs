//! How a bot's game went.

use crate::script::{Forfeit, ScriptError};

/// What a finished game does not itself record.
pub(crate) struct Played {
    pub forfeit: Option<Forfeit>,
    /// A program's answers that were not played, the one that forfeited included.
    pub refusals: u64,
}

/// Why a game has no result.
#[derive(Debug, thiserror::Error)]
pub enum Unplayed {
    /// The bot does not suit the rules, cannot be started, or was stopped by the sandbox's clock.
    #[error(transparent)]
    Failed(#[from] ScriptError),
    /// Ctrl-C came while a program was thinking.
    #[error("the game was interrupted")]
    Interrupted,
}
