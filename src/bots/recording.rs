//! One player's games in a file of replays, which stand in for a bot in a match.

use std::collections::BTreeMap;

use polydle_core::game::{Game, Puzzle};

/// Verified games on the rules, the list and the seed of the match.
pub struct Recording {
    /// As it was typed.
    pub(crate) file: String,
    /// The bot or the person who played.
    pub(crate) player: String,
    /// By deal.
    pub(crate) games: BTreeMap<u64, RecordedGame>,
}

pub(crate) struct RecordedGame {
    /// Where its replay starts.
    pub line: usize,
    /// The guesses, with spaces between them.
    pub words: String,
}

impl Recording {
    /// An adversary's one game counts as deal 0.
    pub(crate) fn deal_of(game: &Game) -> u64 {
        if let Puzzle::Dealt { deal, .. } = game.puzzle() { *deal } else { 0 }
    }

    /// Makes the recorded moves. A game that was given up or forfeited ends as a forfeit.
    pub(super) fn play(&self, game: &mut Game) {
        for word in self.games[&Self::deal_of(game)]
            .words
            .split_terminator(' ')
            .skip(game.rules().prefilled)
        {
            game.guess(word).expect("the verifier has played this move");
        }
        game.forfeit().ok();
    }
}
