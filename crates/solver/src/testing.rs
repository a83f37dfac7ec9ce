//! The shipped lists and opening book, for unit tests.

use std::convert::Infallible;
use std::sync::Arc;

use super::math::Random;
use super::{BookStore, Solver};
use polydle_core::game::{Colors, Feedback, FeedbackId, FeedbackTable, Legend, MAX_SHOWN_LENGTH};
use polydle_core::text::Source;
use polydle_core::words::{Fingerprint, WordList};

pub fn list(toml: &str) -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("list.toml", toml)).unwrap())
}

/// `list` under a table that compares tiles at random, or shows rows as random others, or both.
pub(crate) fn with_random_feedback(list: &WordList, random: &mut Random) -> Arc<WordList> {
    let fingerprint = Fingerprint::of_script(&random.below(usize::MAX).to_string());
    let id = FeedbackId { name: "random".parse().unwrap(), fingerprint };
    let (mut table, length) = (FeedbackTable::new(id, Legend::default()), list.length());
    let hooks = if length > MAX_SHOWN_LENGTH { 1 } else { 1 + random.below(3) };
    if hooks & 1 != 0 {
        let is_yellow = |_, _| Ok::<_, Infallible>(random.below(2) == 0);
        table = table.comparing(list.alphabet(), is_yellow).unwrap();
    }
    if hooks & 2 != 0 {
        let rows = 1 + random.below(3_usize.pow(length as u32) - 1);
        let show = |_| Ok::<_, Infallible>(Colors::from_code(random.below(rows) as u32, length));
        table = table.showing(length, show).unwrap();
    }
    Arc::new(list.with_feedback(Feedback::Table(Arc::new(table))))
}

pub fn english() -> Arc<WordList> {
    list(include_str!("../../../words/lists/en5.toml"))
}

pub fn spanish() -> Arc<WordList> {
    list(include_str!("../../../words/lists/es5.toml"))
}

pub(crate) fn english_solver() -> Arc<Solver> {
    Arc::new(Solver::new(english()).with_book_store(Arc::new(ShippedBook)))
}

struct ShippedBook;

impl BookStore for ShippedBook {
    fn look_up(&self, key: &str) -> Vec<String> {
        let lines = include_str!("../../../words/books/openers.book").lines();
        lines.filter_map(|line| Some(line.strip_prefix(key)?.trim().to_owned())).collect()
    }

    fn keep(&self, _: &str, _: &str) {}

    fn progress(&self) -> Box<dyn Fn(f64) + Sync> {
        Box::new(|_| ())
    }
}
