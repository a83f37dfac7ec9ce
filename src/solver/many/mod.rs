//! Play on several boards.
//!
//! A game takes one guess for each board, plus the guesses that solve nothing: its *waste*. A
//! certain answer wastes nothing and must be played some time, so it is played at once. Otherwise
//! a shortlist of guesses is raced over sampled deals, and the one that wastes least is chosen.

mod deals;
mod endgame;
mod layout;
mod look_alikes;
mod opener;
mod race;
mod rollout;
mod shortlist;
mod stall;

pub(super) use opener::choose_opener;
pub(super) use race::Effort;

use super::rank::Alike;
use super::{Solver, WordSet};
use crate::game::{Difficulty, View};
use crate::words::Word;

/// What is left to find in a game.
pub(super) struct Doubts {
    /// The open boards.
    pub(super) shown: Vec<Alike>,
    /// The boards that a sequence has yet to reach.
    hidden: Option<Alike>,
    /// The guesses whose colours the hidden boards will show.
    history: Vec<Word>,
    /// How many more guesses may solve nothing without the game being lost.
    spare: usize,
    /// Whether every accepted word will stay legal.
    is_free: bool,
}

impl Doubts {
    pub(super) fn of(solver: &Solver, view: &View) -> Doubts {
        let shown = Alike::gather(view.open_boards().map(|board| solver.possible_on(view, board)));
        let unsolved = view.unsolved();
        let hidden = unsolved - view.open_boards().count();
        Doubts {
            shown,
            hidden: (hidden > 0).then(|| Alike { set: solver.answers(), boards: hidden }),
            history: view.history().to_vec(),
            spare: view.guesses_left().saturating_sub(unsolved),
            is_free: view.rules().difficulty == Difficulty::Normal,
        }
    }

    fn all(&self) -> impl Iterator<Item = &Alike> {
        self.shown.iter().chain(&self.hidden)
    }

    /// How many boards are unsolved.
    pub(super) fn boards(&self) -> usize {
        self.all().map(|alike| alike.boards).sum()
    }

    /// The candidates of the only unsolved board, if there is just one.
    pub(super) fn last_board(&self) -> Option<&WordSet> {
        self.shown.first().filter(|_| self.boards() == 1).map(|alike| &alike.set)
    }

    /// Whether `word` can neither solve a board nor rule a candidate out.
    pub(super) fn learns_nothing_from(&self, word: Word) -> bool {
        self.all().all(|alike| !alike.set.contains(word) && alike.set.spread(word).groups == 1)
    }

    /// Words that are sure to solve a board. As answers differ, two boards that share two
    /// candidates make both certain.
    pub(super) fn certain(&self) -> impl Iterator<Item = Word> {
        let settled = self.shown.iter().filter(|alike| alike.set.len() <= alike.boards);
        settled.flat_map(|alike| alike.set.words().iter().copied())
    }
}

/// A guess, and how many guesses from now on are expected to solve nothing if it is played.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Estimate {
    pub(super) word: Word,
    pub(super) waste: f64,
}

impl Solver {
    /// A few good guesses, best first.
    pub(super) fn search(&self, view: &View, doubts: &Doubts, effort: Effort) -> Vec<Estimate> {
        let mut guesses: Vec<Word> = doubts.certain().take(effort.finalists).collect();
        if guesses.is_empty() {
            guesses =
                shortlist::draw_up(self, doubts, self.legal_pool(view, None), effort.entrants);
        }
        let mut finalists = race::run(doubts, &guesses, effort);
        endgame::refine(doubts, &mut finalists);
        finalists
    }
}

/// Estimates for `guesses` on the same deals, in their order.
pub(super) fn compare(doubts: &Doubts, guesses: &[Word]) -> Vec<Estimate> {
    let effort = Effort { entrants: guesses.len(), finalists: guesses.len(), ..Effort::COMPARISON };
    let estimates = race::run(doubts, guesses, effort);
    guesses
        .iter()
        .filter_map(|&word| estimates.iter().find(|it| it.word == word).copied())
        .collect()
}
