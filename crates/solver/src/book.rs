//! The opening book: the first guess for each kind of game, which is too slow to find each time.

use std::sync::{Arc, PoisonError};

use super::{BookStore, ENGINE, Objective, Solver, many, single_opener};
use polydle_core::game::{Difficulty, Rules, View};
use polydle_core::words::Word;

impl Solver {
    /// Has the solver find and keep its openers in `book_store`.
    #[doc(hidden)]
    pub fn with_book_store(mut self, book_store: Arc<dyn BookStore>) -> Solver {
        self.book_store = Some(book_store);
        self
    }

    /// All that an opener depends on, as a line of text. None for rules that need no opener.
    #[doc(hidden)]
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
        Some(format!("{list}{feedback} engine={ENGINE} boards={boards} {game}"))
    }

    /// The first guess, if `view` is the start of a game and the book has one. For the score, the
    /// opener for the fewest guesses is still better than a quick search's.
    pub(super) fn known_opener(&self, view: &View, objective: Objective) -> Option<Word> {
        let known = |objective| self.look_up_opener(view, objective, |_| None);
        known(objective).or_else(|| known(Objective::Guesses))
    }

    /// The first guess, if `view` is the start of a game, worked out now if need be.
    pub(super) fn opener(&self, view: &View, objective: Objective) -> Option<Word> {
        self.look_up_opener(view, objective, |rules| self.work_out_opener(rules, objective))
    }

    /// The lock is held throughout, so that threads which start together share one search.
    fn look_up_opener(
        &self,
        view: &View,
        objective: Objective,
        if_missing: impl Fn(&Rules) -> Option<Word>,
    ) -> Option<Word> {
        if !view.history().is_empty() {
            return None;
        }
        let mut openers = self.openers.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = view.rules();
        let opener = openers.entry((rules.clone(), objective)).or_insert_with(|| {
            let stored = self.book_store.as_ref()?.look_up(&self.book_key(rules, objective)?);
            stored.iter().find_map(|text| self.list.find(text).ok())
        });
        *opener = opener.or_else(|| if_missing(rules));
        *opener
    }

    /// Searches for the opener whatever the book says, and stores it.
    #[doc(hidden)]
    pub fn work_out_opener(&self, rules: &Rules, objective: Objective) -> Option<Word> {
        let key = self.book_key(rules, objective)?;
        let book_store = self.book_store.as_ref();
        let progress = book_store.map_or_else(|| Box::new(|_| ()) as _, |it| it.progress());
        let exact = || {
            let start = View::blank(rules.clone(), Arc::clone(&self.list));
            single_opener::choose(self, &start, &progress)
        };
        let opener = (rules.boards == 1).then(exact).flatten().or_else(|| {
            // Only what the key holds may count, so this assumes normal mode and ample guesses.
            let (difficulty, guesses) = (Difficulty::Normal, 2 * rules.boards + 20);
            let rules = Rules { difficulty, guesses, ..rules.clone() };
            let start = View::blank(rules, Arc::clone(&self.list));
            many::opener::choose(self, &start, objective, &progress)
        })?;
        if let Some(book_store) = book_store.filter(|_| !self.list.has_added_words()) {
            book_store.keep(&key, self.list.text(opener));
        }
        Some(opener)
    }
}
