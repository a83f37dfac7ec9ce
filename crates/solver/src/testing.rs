//! The shipped lists and opening book, for unit tests.

use std::sync::Arc;

use super::{BookStore, Solver};
use polydle_core::text::Source;
use polydle_core::words::WordList;

pub fn list(toml: &str) -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("list.toml", toml)).unwrap())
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
