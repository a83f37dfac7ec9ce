//! What a guess is worth in any position: the guesses to come, and the chance of winning.

mod search;

use serde::Serialize;

use self::search::{MAX_PROVED, Search};
use crate::exact::Stopped;
use crate::many::{self, Position};
use crate::math::product;
use crate::{LastBoard, Objective, Solver, WordSet};
use polydle_core::game::View;
use polydle_core::words::Word;

/// A board with more colourings than this is judged by rollouts.
const MAX_COLORINGS: u64 = 500_000_000;
/// The work of a proof: about a tenth of a second.
const PROOF_WORK: u64 = 500_000_000;

/// A guess and the best play after it, which wins as often as it can, and then as soon as it can.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Evaluation {
    /// The guesses still to come, this one included. A lost game takes all that are left.
    pub expected: f64,
    /// The chance of winning in the guesses left.
    pub win: f64,
    /// Whether both are proven.
    pub exact: bool,
}

impl Solver {
    /// What to expect of `word`, which is legal. None if the game is over, or if no word fits.
    #[doc(hidden)]
    pub fn evaluate(&self, view: &View, word: Word) -> Option<Evaluation> {
        let (position, left) = (Position::of(self, view), view.guesses_left());
        if left == 0 || position.shown.is_empty() {
            return None;
        }
        if view.unsolved() > left {
            return Some(Evaluation { expected: left as f64, win: 0.0, exact: true });
        }
        let found = match position.last_board() {
            Some(candidates) if view.rules().adversary => {
                let (_, length) = self.shortest_win(view, candidates, Some(word))?;
                let (expected, win) = (length.min(left) as f64, f64::from(length <= left));
                Evaluation { expected, win, exact: length <= 2 || left <= 2 }
            }
            Some(candidates) if self.can_search(candidates) => {
                let key = (LastBoard::of(view, candidates), word);
                let search = || self.evaluate_on_board(view, candidates, word);
                self.evaluations.get(key, LastBoard::bytes(candidates), search)
            }
            _ => {
                let estimate = *many::compare(&position, &[word]).first()?;
                let expected = (view.unsolved() as f64 + estimate.waste).min(left as f64);
                Evaluation { expected, win: (1.0 - estimate.loss).clamp(0.0, 1.0), exact: false }
            }
        };
        Some(Evaluation { exact: found.exact && !position.is_partial, ..found })
    }

    /// The guess that is likeliest to win the only unsolved board, if that can be searched.
    #[doc(hidden)]
    pub fn likeliest_win(&self, view: &View) -> Option<(Word, Evaluation)> {
        let position = Position::of(self, view);
        let candidates = position.last_board().filter(|it| self.can_search(it))?;
        let (mut search, legal) = (Search::new(self, view), self.legal_pool(view, None));
        let (cost, word) = search.best(candidates, legal.as_deref(), view.guesses_left());
        Some((word, search.evaluation(cost, candidates)))
    }

    fn can_search(&self, candidates: &WordSet) -> bool {
        product(candidates.len(), self.accepted.len()) <= MAX_COLORINGS
    }

    fn evaluate_on_board(&self, view: &View, candidates: &WordSet, word: Word) -> Evaluation {
        let (mut search, legal) = (Search::new(self, view), self.legal_pool(view, None));
        let (legal, left) = (legal.as_deref(), view.guesses_left());
        let sure = |expected, exact| Evaluation { expected, win: 1.0, exact };
        // Three guesses are as quick to work out directly.
        if left > 3 {
            let proof = match candidates.spread(word).largest <= MAX_PROVED {
                true => search.proved_total(candidates, legal, left, word, PROOF_WORK),
                false => Err(Stopped),
            };
            if let Ok(Some(total)) = proof {
                return sure(total as f64 / self.weight_of(candidates) as f64, true);
            }
            if proof.is_err()
                && let (Some(means), true) = self.analyse(view, Objective::Guesses).lengths(&[word])
            {
                return sure(means[0], false);
            }
        }
        let cost = search.after(candidates, legal, left, word, None);
        search.evaluation(cost, candidates)
    }
}
