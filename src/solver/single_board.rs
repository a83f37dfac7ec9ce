//! Play on the last board, by exact search for as far as it can be afforded.

use super::exact::{BoardPosition, Effort, Stopped};
use super::math::product;
use super::{Solver, WordSet};
use crate::game::View;
use crate::words::Word;

/// The work of one search for a move: about a tenth of a second.
pub(super) const WORK_PER_MOVE: u64 = 500_000_000;

/// A proof is tried first on sets up to this size, where it nearly always finishes.
const MAX_PROVED: usize = 400;

/// Ever wider searches, for when a proof is out of reach.
const BREADTHS: [usize; 3] = [2, 8, 24];

/// The only unsolved board.
pub(super) struct SingleBoard<'a> {
    view: &'a View,
    candidates: &'a WordSet,
    legal: Vec<Word>,
}

impl<'a> SingleBoard<'a> {
    pub(super) fn new(solver: &Solver, view: &'a View, candidates: &'a WordSet) -> SingleBoard<'a> {
        let legal = solver.legal_pool(view, None);
        SingleBoard {
            view,
            candidates,
            legal: legal.unwrap_or_else(|| solver.accepted.words().to_vec()),
        }
    }

    /// The best guess that searches of `work` each can find, and its mean number of guesses.
    /// None if they find no way that always wins. `after_step` is called up to three times.
    pub(super) fn best(&self, work: u64, after_step: impl Fn()) -> Option<(Word, f64)> {
        let search = |breadth| self.search(breadth, work, BoardPosition::best);
        let mut best = None;
        if self.candidates.len() <= MAX_PROVED
            && let Ok(proved) = search(None)
        {
            best = proved;
        } else {
            for found in BREADTHS.into_iter().map_while(|breadth| search(Some(breadth)).ok()) {
                best = found.into_iter().chain(best).min_by_key(|choice| choice.total);
                after_step();
            }
        }
        best.map(|choice| (choice.guess, self.mean(choice.total)))
    }

    /// The mean number of guesses if `guess` comes first, if a quick search can always win from it.
    pub(super) fn mean_after(&self, guess: Word) -> Option<f64> {
        let breadth = if self.candidates.len() <= MAX_PROVED { BREADTHS[1] } else { BREADTHS[0] };
        let total_after = |position: BoardPosition, effort| position.total_after(guess, effort);
        let total = self.search(Some(breadth), WORK_PER_MOVE / 2, total_after).ok()??;
        Some(self.mean(total))
    }

    fn search<'s, T>(
        &'s self,
        breadth: Option<usize>,
        work: u64,
        task: impl FnOnce(BoardPosition<'s>, Effort) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        if product(self.candidates.len(), self.legal.len()) > work {
            return Err(Stopped);
        }
        let position = BoardPosition {
            list: self.view.list(),
            candidates: self.candidates.words(),
            legal: &self.legal,
            difficulty: self.view.rules().difficulty,
            guesses_left: self.view.guesses_left(),
        };
        task(position, Effort { breadth, work: Some(work) })
    }

    fn mean(&self, total: u32) -> f64 {
        f64::from(total) / self.candidates.len() as f64
    }
}
