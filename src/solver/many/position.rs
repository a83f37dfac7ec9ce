//! What is known of the unsolved boards.

use crate::game::{Difficulty, View};
use crate::solver::rank::Alike;
use crate::solver::{Solver, WordSet};
use crate::words::Word;

/// What is left to find in a game.
pub struct Doubts {
    /// The open boards.
    pub(in crate::solver) shown: Vec<Alike>,
    /// The boards that a sequence has yet to reach.
    pub(super) hidden: Option<Alike>,
    /// The guesses whose colours the hidden boards will show.
    pub(super) history: Vec<Word>,
    /// How many more guesses may solve nothing without the game being lost.
    pub(super) spare: usize,
    /// Whether every accepted word will stay legal.
    pub(super) is_free: bool,
}

impl Doubts {
    /// The position that `view` shows.
    pub fn of(solver: &Solver, view: &View) -> Doubts {
        let unsolved = view.unsolved();
        let hidden = unsolved - view.open_boards().count();
        Doubts {
            shown: solver.board_groups(view),
            hidden: (hidden > 0).then(|| Alike { set: solver.answers(), boards: hidden }),
            history: view.history().to_vec(),
            spare: view.guesses_left().saturating_sub(unsolved),
            is_free: view.rules().difficulty == Difficulty::Normal,
        }
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Alike> {
        self.shown.iter().chain(&self.hidden)
    }

    /// How many boards are unsolved.
    pub fn boards(&self) -> usize {
        self.all().map(|alike| alike.boards).sum()
    }

    /// The candidates of the only unsolved board, if there is just one.
    pub fn last_board(&self) -> Option<&WordSet> {
        self.shown.first().filter(|_| self.boards() == 1).map(|alike| &alike.set)
    }

    /// Whether `word` can neither solve a board nor rule a candidate out.
    pub fn learns_nothing_from(&self, word: Word) -> bool {
        self.all().all(|alike| !alike.set.contains(word) && alike.set.spread(word).groups == 1)
    }

    /// Words that are sure to solve a board. As answers differ, two boards that share two
    /// candidates make both certain.
    pub fn certain(&self) -> impl Iterator<Item = Word> {
        let settled = self.shown.iter().filter(|alike| alike.set.len() <= alike.boards);
        settled.flat_map(|alike| alike.set.words().iter().copied())
    }
}
