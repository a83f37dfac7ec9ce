//! Play on the last board, by exact search for as far as it can be afforded.

use super::exact::{BoardPosition, Choice, Effort, Stopped, is_symmetric};
use super::math::product;
use super::{Solver, WordSet};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::{Weights, Word, weight_of};

/// The work of one search for a move: about a tenth of a second.
const WORK_PER_MOVE: u64 = 500_000_000;

/// A proof is tried first on sets up to this size, where it nearly always finishes.
const MAX_PROVED: usize = 400;

/// Symmetries bring a proof within reach at any size, on a list of up to so many colourings, for
/// so much work on each.
const MAX_SYMMETRIC_COLORINGS: u64 = 32_000_000;
const SYMMETRIC_WORK: u64 = 1000;

/// On a list with more colourings than this, no sure win is sought from the first guess.
pub(super) const MAX_COLORINGS: u64 = 250_000_000;

/// Ever wider searches, for when a proof is out of reach.
const BREADTHS: [usize; 3] = [2, 8, 24];

/// The only unsolved board.
pub(super) struct SingleBoard<'a> {
    solver: &'a Solver,
    view: &'a View,
    candidates: &'a WordSet,
    weights: Option<&'a Weights>,
    legal: Vec<Word>,
    is_symmetric: bool,
}

/// Whether the game can always be won.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Win {
    Sure,
    /// The search gave up.
    Unknown,
    /// Every strategy loses on some answer.
    Risked,
}

impl<'a> SingleBoard<'a> {
    pub(super) fn new(solver: &'a Solver, view: &'a View, candidates: &'a WordSet) -> Self {
        let legal = solver.legal_pool(view, None);
        let legal = legal.unwrap_or_else(|| solver.accepted.words().to_vec());
        let weights = solver.weights_among(candidates).map(|weights| &**weights);
        let (list, accepted) = (view.list(), solver.accepted.words());
        let is_symmetric = product(solver.answers.len(), accepted.len()) <= MAX_SYMMETRIC_COLORINGS
            && weights.is_none()
            && is_symmetric(list, accepted);
        SingleBoard { solver, view, candidates, weights, legal, is_symmetric }
    }

    /// The guess with the least mean that the searches find, of those that always win. None if they
    /// find no way that always wins.
    pub(super) fn best(&self) -> Option<Word> {
        // Where guesses bind later ones, narrow searches often miss the best and every sure win.
        let binds = self.view.rules().difficulty != Difficulty::Normal;
        let proof_work = if self.is_symmetric {
            (SYMMETRIC_WORK * self.list_colorings()).max(self.usual_work())
        } else if binds {
            self.sure_work().min(10 * WORK_PER_MOVE)
        } else {
            self.usual_work()
        };
        if let Ok(proved) = self.prove(proof_work) {
            return proved;
        }
        let narrow = |breadth| self.search(Some(breadth), self.usual_work()).ok();
        // Of equals, the widest search's is first.
        let found: Vec<_> = BREADTHS.into_iter().map_while(narrow).flatten().collect();
        let best = found.into_iter().rev().min_by_key(|choice| choice.total);
        best.map(|choice| choice.guess).or_else(|| self.sure_guess())
    }

    /// The guess that is proved the best, or none if the game cannot always be won.
    pub(super) fn prove(&self, work: u64) -> Result<Option<Word>, Stopped> {
        if self.candidates.len() > MAX_PROVED && !self.is_symmetric {
            return Err(Stopped);
        }
        Ok(self.search(None, work)?.map(|choice| choice.guess))
    }

    fn search(&self, breadth: Option<usize>, work: u64) -> Result<Option<Choice>, Stopped> {
        let (position, effort) = self.afford(breadth, work)?;
        position.weighted(self.weights).best(effort)
    }

    /// The first guess of some strategy that always wins.
    fn sure_guess(&self) -> Option<Word> {
        // From the whole of a long list, trying openers one by one is far quicker.
        if self.view.history().is_empty() && self.candidates.len() > MAX_PROVED {
            return None;
        }
        let (position, effort) = self.afford(None, self.sure_work()).ok()?;
        position.sure_win(None, effort).ok()?
    }

    /// What a search of `work` can tell of the game after `guess`.
    pub(super) fn win_after(&self, guess: Word, work: u64) -> Win {
        match self.wins_after(guess, None, work) {
            Ok(true) => Win::Sure,
            Ok(false) => Win::Risked,
            Err(Stopped) => Win::Unknown,
        }
    }

    /// Whether a search of `breadth` finds a strategy that starts with `guess` and always wins.
    pub(super) fn wins_after(
        &self,
        guess: Word,
        breadth: Option<usize>,
        work: u64,
    ) -> Result<bool, Stopped> {
        let (position, effort) = self.afford(breadth, work)?;
        Ok(position.sure_win(Some(guess), effort)?.is_some())
    }

    /// The mean number of guesses if `guess` comes first, if a quick search can always win from it
    /// within `guesses_left`.
    pub(super) fn mean_after(&self, guess: Word, guesses_left: usize) -> Option<f64> {
        self.mean(guess, self.quick_breadth(), self.usual_work() / 2, guesses_left)
    }

    /// The mean number of guesses of the best strategy found that starts with `guess` and always
    /// wins within `guesses_left`.
    pub(super) fn mean(
        &self,
        guess: Word,
        breadth: Option<usize>,
        work: u64,
        guesses_left: usize,
    ) -> Option<f64> {
        let (position, effort) = self.afford(breadth, work).ok()?;
        let weights = self.weights;
        let position = BoardPosition { guesses_left, ..position }.weighted(weights);
        let total = position.total_after(guess, effort).ok()??;
        let weigh = |&word: &Word| weight_of(weights, word);
        Some(total as f64 / self.candidates.words().iter().map(weigh).sum::<u64>() as f64)
    }

    /// The work of one search for a move. A small list that is not soon searched never will be.
    pub(super) fn usual_work(&self) -> u64 {
        (1000 * self.list_colorings()).clamp(WORK_PER_MOVE / 10, WORK_PER_MOVE)
    }

    /// The most work that goes into finding a sure win. It is the same at every move of a game, so
    /// that a win once found is found again.
    pub(super) fn sure_work(&self) -> u64 {
        match self.list_colorings() {
            // Among all accepted words there is often no sure win, and that is slow to prove.
            _ if self.solver.is_open => self.usual_work(),
            colorings @ ..MAX_COLORINGS => (300 * colorings).max(self.usual_work()),
            _ => 2 * WORK_PER_MOVE,
        }
    }

    /// The colourings of every accepted word against every answer.
    pub(super) fn list_colorings(&self) -> u64 {
        product(self.solver.answers.len(), self.solver.accepted.len())
    }

    fn quick_breadth(&self) -> Option<usize> {
        Some(if self.candidates.len() <= MAX_PROVED { BREADTHS[1] } else { BREADTHS[0] })
    }

    /// What to search and how hard, unless one look at every guess would take all of `work`.
    fn afford(
        &self,
        breadth: Option<usize>,
        work: u64,
    ) -> Result<(BoardPosition<'_>, Effort), Stopped> {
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
        Ok((position, Effort { breadth, work: Some(work) }))
    }
}
