//! A game that a bot failed to finish.

use std::fmt;

use crate::ScriptError;
use polydle_core::game::{Game, Puzzle};

/// Why a bot lost a game without finishing it.
#[derive(Debug, Clone)]
pub struct Forfeit {
    /// The turn that it failed to play, from 1.
    pub turn: usize,
    /// What went wrong.
    pub error: ScriptError,
    puzzle: Puzzle,
}

impl Forfeit {
    /// Ends `game` as a forfeit, unless it is over.
    pub fn declare(game: &mut Game, error: ScriptError) -> Option<Self> {
        let turn = game.history().len() + 1;
        game.forfeit().ok().map(|()| Self { turn, error, puzzle: game.puzzle().clone() })
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nThe bot forfeits at {}.", self.error, describe_turn(&self.puzzle, self.turn))
    }
}

pub(super) fn describe_turn(puzzle: &Puzzle, turn: usize) -> String {
    match puzzle {
        Puzzle::Dealt { seed, deal } => format!("turn {turn} of seed {seed}, deal {deal}"),
        _ => format!("turn {turn}"),
    }
}
