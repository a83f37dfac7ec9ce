//! Candidates, rankings and the engine's own moves. Effort is counted in work, never in time.

mod adversary;
mod advice;
pub mod assist;
mod board_group;
mod book;
mod evaluation;
pub mod exact;
mod groups;
pub mod kernel;
mod many;
mod math;
mod memo;
mod objective;
mod open;
mod openings;
mod profile;
mod random;
mod rank;
pub mod review;
mod risk;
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

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

pub use advice::{Advice, Analysis, Appraisal};
pub use evaluation::Evaluation;
pub use groups::Spread;
pub(crate) use many::COST_OF_LOSING;
pub use objective::Objective;
pub use openings::{check_fixed_opening, read_opening, split_opening};
pub use rank::{Measure, Ranked, Ranking};
pub use set::Outcome;
pub use set::{WordSet, colors};
pub use threads::{STACK_BYTES, thread_pool};
pub use tree::Tree;

use self::groups::Statistic;
use self::kernel::Lanes;
use self::memo::Memo;
use polydle_core::game::{Difficulty, Rules, View};
use polydle_core::words::{Weights, Word, WordList, weight_of};

pub use polydle_core::replay::ENGINE;

/// Works out what is known in a game on one list, and what to play.
///
/// It remembers much of what it works out, so share one between games and threads.
/// Its methods may panic on a view or a word of another list.
pub struct Solver {
    list: Arc<WordList>,
    answers: WordSet,
    accepted: WordSet,
    /// The colours of every guess against each answer, filled a row at a time.
    table: OnceLock<Vec<OnceLock<Arc<[Lanes]>>>>,
    profiles: Memo<(WordSet, Statistic), Arc<[f64]>>,
    last_moves: Memo<LastBoard, Option<Word>>,
    /// A review asks for the mean after one word several times.
    last_means: Memo<(LastBoard, Word), Option<f64>>,
    evaluations: Memo<(LastBoard, Word), Evaluation>,
    /// How likely each answer is, if not equally.
    weights: Option<Arc<Weights>>,
    /// Whether every accepted word is a candidate, and not only the listed answers.
    is_open: bool,
    open: OnceLock<Arc<Solver>>,
    book_store: Option<Arc<dyn BookStore>>,
    openers: Mutex<FxHashMap<(Rules, Objective), Option<Word>>>,
}

/// Where openers are kept between runs. The solver itself touches no file.
pub trait BookStore: Send + Sync {
    /// What is stored under `key`. The first that is a word counts.
    fn look_up(&self, key: &str) -> Vec<String>;

    /// Stores an opener. A failure only costs time later.
    fn keep(&self, key: &str, opener: &str);

    /// Shows that an opener is being worked out, for as long as the result is held. Calling it
    /// reports that a share of the work, out of 1, has just been done.
    fn progress(&self) -> Box<dyn Fn(f64) + Sync>;
}

/// All that the move on a last board depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
struct LastBoard {
    candidates: WordSet,
    guesses_left: usize,
    is_adversary: bool,
    difficulty: Difficulty,
    /// Empty where earlier guesses do not bind later ones.
    history: Vec<Word>,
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

    /// The weights that it was made with.
    #[doc(hidden)]
    pub fn weights(&self) -> Option<&Weights> {
        self.weights.as_deref()
    }

    /// The weights, unless `words` all weigh the same. Without them a search is far quicker.
    fn weights_among(&self, words: &WordSet) -> Option<&Arc<Weights>> {
        let differ =
            |it: &&Arc<Weights>| words.words().windows(2).any(|w| it.of(w[0]) != it.of(w[1]));
        self.weights.as_ref().filter(differ)
    }

    /// Whether every accepted word is a candidate: see [`Solver::open`].
    #[doc(hidden)]
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The candidates of a board before any guess.
    pub(crate) fn all_candidates(&self) -> WordSet {
        if self.is_open { self.accepted() } else { self.answers() }
    }

    /// The sum of the words' weights, or without weights their number.
    pub(crate) fn weight_of(&self, words: &WordSet) -> u64 {
        let sum = |weights: &Weights| words.words().iter().map(|&word| weights.of(word)).sum();
        self.weights().map_or(words.len() as u64, sum)
    }

    /// Under weights, the chance that `word` is the answer among several `words`.
    pub(crate) fn chance(&self, word: Word, words: &WordSet) -> Option<f64> {
        let weights = self.weights().filter(|_| words.len() > 1)?;
        Some(weights.of(word) as f64 / self.weight_of(words) as f64)
    }

    /// The heaviest first, and equals as they came.
    pub(crate) fn likeliest_first(&self, words: &[Word]) -> Vec<Word> {
        let mut words = words.to_vec();
        words.sort_by_key(|&word| std::cmp::Reverse(weight_of(self.weights(), word)));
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
        (0..view.boards().len()).map(|board| self.candidates_of(view, board)).collect()
    }

    /// As [`Solver::candidates`], for one board.
    pub(crate) fn candidates_of(&self, view: &View, board: usize) -> WordSet {
        fitting(&self.answers, view, board)
    }

    /// As [`Solver::candidates`], but the accepted words that fit, if the solver is open or no listed
    /// answer does.
    #[doc(hidden)]
    pub fn possible(&self, view: &View) -> Vec<WordSet> {
        (0..view.boards().len()).map(|board| self.possible_on(view, board)).collect()
    }

    fn possible_on(&self, view: &View, board: usize) -> WordSet {
        let listed = (!self.is_open).then(|| self.candidates_of(view, board));
        listed.filter(|it| !it.is_empty()).unwrap_or_else(|| fitting(&self.accepted, view, board))
    }
}

fn fitting(words: &WordSet, view: &View, board: usize) -> WordSet {
    match view.rows(board).last() {
        Some((word, colors)) if colors.is_win() && words.contains(word) => {
            WordSet::new(words.list(), vec![word])
        }
        _ => view.rows(board).fold(words.clone(), |set, (word, colors)| set.filter(word, colors)),
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.list).finish()
    }
}
