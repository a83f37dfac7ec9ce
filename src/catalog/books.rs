//! Solvers, and their opening books: the built-in one, and a cache at home.
//!
//! A book is text with one opener a line, after the key that the solver gives it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;

use super::{Catalog, built_in_under, lock};
use crate::solver::{Bookcase, Solver};
use crate::words::WordList;

type NewProgressBar = fn(steps: u64, label: &str) -> ProgressBar;

/// The solvers made so far, so that all users of a list share what one has worked out.
#[derive(Default)]
pub(super) struct Solvers {
    made: Mutex<Vec<Arc<Solver>>>,
    new_progress_bar: Option<NewProgressBar>,
}

impl Catalog {
    /// Shows a bar from `new_progress_bar` while an opener is worked out.
    pub(crate) fn on_progress(mut self, new_progress_bar: NewProgressBar) -> Self {
        self.solvers.new_progress_bar = Some(new_progress_bar);
        self
    }

    /// The solver for `list`, with its opening book.
    pub fn solver(&self, list: &Arc<WordList>) -> Arc<Solver> {
        let mut made = lock(&self.solvers.made);
        if let Some(solver) = made.iter().find(|solver| Arc::ptr_eq(solver.list(), list)) {
            return Arc::clone(solver);
        }
        let books = Books {
            cache: self.home().ok().map(|home| home.join("cache").join("openers.book")),
            new_progress_bar: self.solvers.new_progress_bar,
        };
        let solver = Arc::new(Solver::new(Arc::clone(list)).with_bookcase(Arc::new(books)));
        made.push(Arc::clone(&solver));
        solver
    }
}

struct Books {
    cache: Option<PathBuf>,
    new_progress_bar: Option<NewProgressBar>,
}

impl Bookcase for Books {
    fn look_up(&self, key: &str) -> Vec<String> {
        let cached = self.cache.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        let cached = String::from_utf8_lossy(&cached);
        let books = built_in_under("words/books/").map(|(_, text)| text).chain([&*cached]);
        let opener = |line: &str| Some(line.strip_prefix(key)?.strip_prefix(' ')?.to_owned());
        books.flat_map(str::lines).filter_map(opener).collect()
    }

    fn keep(&self, key: &str, opener: &str) {
        if let Some(path) = &self.cache
            && !self.look_up(key).iter().any(|kept| kept == opener)
        {
            // A cache that cannot be written only means working the opener out again.
            append(path, &format!("{key} {opener}\n")).ok();
        }
    }

    fn progress(&self) -> Box<dyn Fn(f64) + Sync> {
        let Some(new_bar) = self.new_progress_bar else { return Box::new(|_| ()) };
        let (bar, done) = (new_bar(100, "Working out the opener, once"), Mutex::new(0.0));
        bar.tick();
        Box::new(move |share| {
            let mut done = lock(&done);
            *done += share;
            bar.set_position((*done * 100.0) as u64);
        })
    }
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    OpenOptions::new().create(true).append(true).open(path)?.write_all(line.as_bytes())
}
