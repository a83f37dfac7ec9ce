//! What luck and remarks are worked out from.

use crate::game::Game;
use crate::solver::WordSet;
use crate::words::Word;

/// One turn, with what every board allowed on each side of it. No board is hidden here.
pub(super) struct Turn<'a> {
    pub game: &'a Game,
    /// From 1.
    pub number: usize,
    pub word: Word,
    pub before: &'a [WordSet],
    pub after: &'a [WordSet],
}

impl Turn<'_> {
    pub fn solves(&self, board: usize) -> bool {
        self.game.solved_at(board) == Some(self.number)
    }

    /// The boards that took this guess.
    pub fn boards(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.before.len()).filter(|&board| self.game.colors(self.number, board).is_some())
    }
}
