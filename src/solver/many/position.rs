//! What is known of the unsolved boards.

use crate::game::{Difficulty, View};
use crate::solver::rank::BoardGroup;
use crate::solver::{Solver, WordSet};
use crate::words::Word;

/// The unsolved boards of a game, and their candidates.
pub struct Position {
    /// The open boards.
    pub shown: Vec<BoardGroup>,
    /// The boards that a sequence has yet to reach.
    pub(super) hidden: Option<BoardGroup>,
    /// The guesses whose colours the hidden boards will show.
    pub(super) history: Vec<Word>,
    /// How many more guesses may solve nothing without the game being lost.
    pub(super) spare: usize,
    /// Whether every accepted word will stay legal.
    pub(super) is_normal_mode: bool,
}

impl Position {
    /// The position that `view` shows.
    pub fn of(solver: &Solver, view: &View) -> Position {
        let unsolved = view.unsolved();
        let hidden = unsolved - view.open_boards().count();
        Position {
            shown: solver.board_groups(view),
            hidden: (hidden > 0).then(|| BoardGroup { set: solver.answers(), boards: hidden }),
            history: view.history().to_vec(),
            spare: view.guesses_left().saturating_sub(unsolved),
            is_normal_mode: view.rules().difficulty == Difficulty::Normal,
        }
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
