//! The opening book: the first guess for each kind of game, which is too slow to find each time.

use std::sync::Arc;

use crate::{ENGINE, Objective, Solver, many, single_opener};
use polydle_core::game::{Difficulty, Rules, View};
use polydle_core::words::Word;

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

/// Called with each share of the work, out of 1, that has been done.
pub(super) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[doc(hidden)]
impl Solver {
    /// Has the solver find and keep its openers in `book_store`.
    pub fn with_book_store(mut self, book_store: Arc<dyn BookStore>) -> Solver {
        self.book_store = Some(book_store);
        self
    }

    /// All that an opener depends on, as a line of text. None for rules that need no opener.
    pub fn book_key(&self, rules: &Rules, objective: Objective) -> Option<String> {
        #[rustfmt::skip]
        let Rules { name: _, boards, guesses, difficulty, sequence, prefilled, adversary, feedback: _ } =
            *rules;
        if adversary || prefilled > 0 {
            return None;
        }
        let game = match (boards, objective) {
            (1, _) => format!("guesses={guesses} difficulty={difficulty}"),
            (_, Objective::Guesses) => format!("sequence={sequence}"),
            (_, Objective::Score) => format!("objective=score sequence={sequence}"),
        };
        let feedback = self.list.feedback().id().map(|it| format!(" feedback={}", it.fingerprint));
        let (list, feedback) = (self.list.fingerprint(), feedback.unwrap_or_default());
        // Two lists can be made to share a fingerprint.
        let hash = self.list.base().hash();
        Some(format!("{list}{feedback} engine={ENGINE} boards={boards} {game} hash={hash}"))
    }

    /// The first guess, if `view` is the start of a game and the book has one. For the score, the
    /// opener for the fewest guesses is still better than a quick search's.
    pub(super) fn known_opener(&self, view: &View, objective: Objective) -> Option<Word> {
        self.opener(view, objective, false).or_else(|| self.opener(view, Objective::Guesses, false))
    }

    /// The first guess, if `view` is the start of a game. One that the book lacks is worked out if
    /// `may_wait`, with the lock held, so that threads which start together share one search.
    pub(super) fn opener(&self, view: &View, objective: Objective, may_wait: bool) -> Option<Word> {
        let rules = view.history().is_empty().then(|| view.rules())?;
        let mut openers = self.openers.lock();
        let opener = openers.entry((rules.clone(), objective)).or_insert_with(|| {
            let (store, key) = (self.book_store.as_ref()?, self.book_key(rules, objective)?);
            store.look_up(&key).iter().find_map(|text| self.list.find(text).ok())
        });
        *opener = opener.or_else(|| may_wait.then(|| self.work_out_opener(rules, objective))?);
        *opener
    }

    /// Searches for the opener whatever the book says, and stores it.
    pub fn work_out_opener(&self, rules: &Rules, objective: Objective) -> Option<Word> {
        let key = self.book_key(rules, objective)?;
        let book_store = self.book_store.as_ref();
        let progress = book_store.map_or_else(|| Box::new(|_| ()) as _, |it| it.progress());
        let start = |rules| View::blank(rules, Arc::clone(&self.list));
        let exact = || single_opener::choose(self, &start(rules.clone()), &progress);
        let opener = (rules.boards == 1).then(exact).flatten().or_else(|| {
            // Only what the key holds may count, so this assumes normal mode and ample guesses.
            let (difficulty, guesses) = (Difficulty::Normal, 2 * rules.boards + 20);
            let start = start(Rules { difficulty, guesses, ..rules.clone() });
            many::opener::choose(self, &start, objective, &progress)
        })?;
        if let Some(book_store) = book_store.filter(|_| !self.list.has_added_words()) {
            book_store.keep(&key, self.list.text(opener));
        }
        Some(opener)
    }
}
