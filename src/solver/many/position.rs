//! What is known of the unsolved boards.

use crate::game::View;
use crate::solver::rank::BoardGroup;
use crate::solver::{Solver, WordSet};
use crate::words::Word;

/// The unsolved boards of a game, and their candidates.
pub struct Position<'a> {
    pub(super) solver: &'a Solver,
    pub(in crate::solver) view: &'a View,
    /// The open boards.
    pub shown: Vec<BoardGroup>,
    /// The boards that a sequence has yet to reach.
    pub(super) hidden: Option<BoardGroup>,
}

impl<'a> Position<'a> {
    /// The position that `view` shows.
    pub fn of(solver: &'a Solver, view: &'a View) -> Position<'a> {
        let boards = view.unsolved() - view.open_boards().count();
        let hidden = (boards > 0).then(|| BoardGroup { set: solver.answers(), boards });
        Position { solver, view, shown: solver.board_groups(view), hidden }
    }

    /// How many more guesses may solve nothing without the game being lost.
    pub(super) fn spare(&self) -> usize {
        self.view.guesses_left().saturating_sub(self.view.unsolved())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &BoardGroup> {
        self.shown.iter().chain(&self.hidden)
    }

    /// How many boards are unsolved.
    pub fn boards(&self) -> usize {
        self.all().map(|group| group.boards).sum()
    }

    /// The candidates of the only unsolved board, if there is just one.
    pub fn last_board(&self) -> Option<&WordSet> {
        self.shown.first().filter(|_| self.boards() == 1).map(|group| &group.set)
    }

    /// Whether `word` can neither solve a board nor rule a candidate out.
    pub fn learns_nothing_from(&self, word: Word) -> bool {
        self.all().all(|group| !group.set.contains(word) && group.set.spread(word).groups == 1)
    }

    /// Words that are sure to solve a board. As answers differ, two boards that share two
    /// candidates make both certain.
    pub fn certain(&self) -> impl Iterator<Item = Word> {
        let settled = self.shown.iter().filter(|group| group.set.len() <= group.boards);
        settled.flat_map(|group| group.set.words().iter().copied())
    }
}
