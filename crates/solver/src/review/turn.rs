//! What luck and remarks are worked out from.

use crate::{Solver, WordSet};
use polydle_core::game::{Colors, View};
use polydle_core::words::Word;

/// One turn, with what every board allowed on each side of it. No board is hidden here.
pub(super) struct Turn<'a> {
    pub solver: &'a Solver,
    /// The whole game.
    pub game: &'a View,
    /// From 1.
    pub number: usize,
    pub word: Word,
    /// The turn at which this word was first played, if that was earlier.
    pub repeats: Option<usize>,
    pub before: &'a [WordSet],
    pub after: &'a [WordSet],
    /// What the boards allowed at the end of the game.
    pub last: &'a [WordSet],
}

impl Turn<'_> {
    pub fn colors(&self, board: usize) -> Option<Colors> {
        self.game.boards()[board].colors().get(self.number - 1).copied()
    }

    pub fn solves(&self, board: usize) -> bool {
        self.colors(board).is_some_and(Colors::is_win)
    }

    /// The boards that took this guess.
    pub fn boards(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.before.len()).filter(|&board| self.colors(board).is_some())
    }

    /// Whether it solved no board and ruled no word out.
    pub fn is_futile(&self) -> bool {
        self.boards().all(|board| !self.solves(board) && self.before[board] == self.after[board])
    }
}
