//! Candidates, rankings and the engine's own moves. Effort is counted in work, never in time.

mod advice;
pub mod assist;
mod book;
mod evaluation;
pub mod exact;
mod groups;
pub mod kernel;
mod many;
mod math;
mod open;
mod openings;
mod rank;
pub mod review;
mod set;
mod single_board;
mod single_opener;
pub mod solve;
mod threads;
mod tree;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use serde::Serialize;

pub use book::BookStore;
pub use evaluation::Evaluation;
pub use groups::{Measure, Spread};
pub use openings::{check_fixed_opening, read_opening, split_opening};
pub use polydle_core::replay::ENGINE;
pub use rank::{Ranked, Ranking};
pub use set::{WordSet, colors};
pub use threads::{STACK_BYTES, thread_pool};
pub use tree::Tree;

use self::kernel::Lanes;
use self::single_board::LastBoard;
use self::threads::Memo;
use polydle_core::game::{Rules, View};
use polydle_core::words::{Weights, Word, WordList, weight_of};

/// Works out what is known in a game on one list, and what to play.
///
/// It remembers much of what it works out, so share one between games and threads.
/// Its methods may panic on a view or a word of another list.
#[derive(derive_more::Debug)]
#[debug("Solver({list:?})")]
pub struct Solver {
    list: Arc<WordList>,
    answers: WordSet,
    accepted: WordSet,
    /// The colours of every guess against each answer, filled a row at a time.
    table: OnceLock<Vec<OnceLock<Arc<[Lanes]>>>>,
    profiles: Memo<(WordSet, Measure), Arc<[f64]>>,
    last_moves: Memo<LastBoard, Option<Word>>,
    /// A review asks for the mean after one word several times.
    last_means: Memo<(LastBoard, Word), Option<f64>>,
    evaluations: Memo<(LastBoard, Word), Evaluation>,
    /// How likely each answer is, if not equally.
    weights: Option<Arc<Weights>>,
    /// Whether every accepted word is a candidate, as in a game that is played elsewhere.
    is_open: bool,
    open: OnceLock<Arc<Solver>>,
    book_store: Option<Arc<dyn BookStore>>,
    openers: Mutex<FxHashMap<(Rules, Objective), Option<Word>>>,
}

impl Solver {
    /// A solver for games on `list`. Its tables are built as they are needed.
    pub fn new(list: Arc<WordList>) -> Solver {
        Solver {
            answers: WordSet::new(&list, list.answers().to_vec()),
            accepted: WordSet::new(&list, list.accepted().collect()),
            table: OnceLock::new(),
            profiles: Memo::of_megabytes(64),
            last_moves: Memo::of_megabytes(16),
            last_means: Memo::of_megabytes(16),
            evaluations: Memo::of_megabytes(16),
            weights: None,
            is_open: false,
            open: OnceLock::new(),
            book_store: None,
            openers: Mutex::default(),
            list,
        }
    }

    /// A solver whose advice takes some answers to be likelier than others. It has no book.
    #[doc(hidden)]
    pub fn weighted(list: Arc<WordList>, weights: Arc<Weights>) -> Solver {
        Solver { weights: Some(weights), ..Solver::new(list) }
    }

    fn weights(&self) -> Option<&Weights> {
        self.weights.as_deref()
    }

    /// The weights, unless `words` all weigh the same. Without them a search is far quicker.
    fn weights_among(&self, words: &WordSet) -> Option<&Arc<Weights>> {
        let differ =
            |it: &&Arc<Weights>| words.words().windows(2).any(|w| it.of(w[0]) != it.of(w[1]));
        self.weights.as_ref().filter(differ)
    }

    /// The candidates of a board before any guess.
    fn all_candidates(&self) -> WordSet {
        if self.is_open { self.accepted() } else { self.answers() }
    }

    fn weight_of(&self, words: &WordSet) -> u64 {
        words.weight(self.weights())
    }

    /// Under weights, the chance that `word` is the answer among several `words`.
    fn chance(&self, word: Word, words: &WordSet) -> Option<f64> {
        let weights = self.weights().filter(|_| words.len() > 1)?;
        Some(weights.of(word) as f64 / self.weight_of(words) as f64)
    }

    /// The heaviest first, and equals as they came.
    fn likeliest_first(&self, words: &[Word]) -> Vec<Word> {
        let mut words = words.to_vec();
        words.sort_by_key(|&word| Reverse(weight_of(self.weights(), word)));
        words
    }

    /// The list that it solves.
    pub fn list(&self) -> &Arc<WordList> {
        &self.list
    }

    /// The list's answers.
    pub fn answers(&self) -> WordSet {
        self.answers.clone()
    }

    /// The list's accepted words.
    pub fn accepted(&self) -> WordSet {
        self.accepted.clone()
    }

    /// For each board, the listed answers that fit its colours. A hidden board has them all, and a
    /// solved board has its answer.
    pub fn candidates(&self, view: &View) -> Vec<WordSet> {
        (0..view.boards().len()).map(|board| self.answers.fitting(view, board)).collect()
    }

    /// As [`Solver::candidates`], but the accepted words that fit, if the solver is open or no listed
    /// answer does.
    #[doc(hidden)]
    pub fn possible(&self, view: &View) -> Vec<WordSet> {
        (0..view.boards().len()).map(|board| self.possible_on(view, board)).collect()
    }

    fn possible_on(&self, view: &View, board: usize) -> WordSet {
        let listed = (!self.is_open).then(|| self.answers.fitting(view, board));
        listed.filter(|it| !it.is_empty()).unwrap_or_else(|| self.accepted.fitting(view, board))
    }
}

/// What the engine makes as small as it can. On one board the two are the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The number of guesses in the game.
    #[default]
    Guesses,
    /// The score: the sum of the turns that solved the boards.
    Score,
}

impl Objective {
    /// As flags, settings and JSON write it.
    pub const fn name(self) -> &'static str {
        match self {
            Objective::Guesses => "guesses",
            Objective::Score => "score",
        }
    }

    /// What a guess that solves nothing costs while `boards` are unsolved.
    #[inline(always)]
    fn cost_of_miss(self, boards: usize) -> f64 {
        match self {
            Objective::Guesses => 1.0,
            Objective::Score => boards as f64,
        }
    }

    /// The guesses to go, or the final score, if every guess from here on solves a board.
    fn at_best(self, view: &View) -> f64 {
        let boards = view.unsolved();
        match self {
            Objective::Guesses => boards as f64,
            Objective::Score => {
                let settled: usize = view.boards().iter().filter_map(|it| it.solved_at()).sum();
                (settled + boards * view.history().len() + boards * (boards + 1) / 2) as f64
            }
        }
    }
}
