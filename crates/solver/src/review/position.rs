//! A position as its player sees it.

use crate::{Solver, WordSet};
use polydle_core::game::View;
use polydle_core::words::Word;

#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub solver: &'a Solver,
    pub view: &'a View,
    /// The words that fit each board. Only those of the open boards may be looked at.
    pub possible: &'a [WordSet],
}

impl<'a> Position<'a> {
    /// The open boards that some word fits, with those words.
    pub fn boards(self) -> impl Iterator<Item = (usize, &'a WordSet)> + Clone {
        let boards = self.view.open_boards().map(move |board| (board, &self.possible[board]));
        boards.filter(|(_, words)| !words.is_empty())
    }

    /// Of the boards that `word` fits, the one that it is likeliest to solve.
    pub fn likeliest_board(self, word: Word) -> Option<(usize, &'a WordSet)> {
        let fitted = self.boards().filter(|(_, words)| words.contains(word));
        fitted.min_by_key(|(_, words)| self.solver.weight_of(words))
    }

    pub fn could_solve(self, word: Word) -> bool {
        self.boards().any(|(_, words)| words.contains(word))
    }

    /// As answers differ, two boards that share two candidates make both certain.
    pub fn is_certain(self, word: Word) -> bool {
        self.boards().filter(|(_, words)| words.contains(word)).any(|(_, words)| {
            words.len() <= self.view.unsolved()
                && words.len() <= self.boards().filter(|(_, other)| *other == words).count()
        })
    }

    /// Whether `word` can solve an open board, or rule out one of its candidates.
    pub fn is_useful(self, word: Word) -> bool {
        self.could_solve(word) || self.boards().any(|(_, words)| words.split(word).len() > 1)
    }

    /// How many guesses may solve nothing; none if the game cannot be won.
    pub fn spare(self) -> Option<usize> {
        self.view.guesses_left().checked_sub(self.view.unsolved())
    }

    /// The candidates of all open boards, in list order.
    pub fn candidates(self) -> Vec<Word> {
        let mut all: Vec<_> = self.boards().flat_map(|(_, words)| words.words()).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}
