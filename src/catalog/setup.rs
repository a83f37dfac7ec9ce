//! A ruleset together with its word list.

use std::sync::Arc;

use polydle_core::game::{Game, Rules};
use polydle_core::words::WordList;

/// All that a game needs but its puzzle.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The rules, as a replay states them.
    pub rules: Rules,
    /// The words that they are played on, under their feedback: see [`Catalog::on_list`](super::Catalog::on_list).
    pub list: Arc<WordList>,
    /// What the game is, in its author's words.
    pub description: Option<String>,
}

impl Setup {
    /// Whether a game has these rules and this list.
    pub(crate) fn is_played_in(&self, game: &Game) -> bool {
        self.rules == *game.rules() && self.list.fingerprint() == game.list().fingerprint()
    }

    /// The rules and the list of a game.
    pub(crate) fn of(game: &Game) -> Self {
        Self { rules: game.rules().clone(), list: game.list().base().clone(), description: None }
    }
}
