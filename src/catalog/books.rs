//! Solvers, and their opening books: the built-in one, and a cache at home.
//!
//! A book is text with one opener a line, after the key that the solver gives it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::built_in_under;
use crate::solver::{Bookcase, Solver};
use crate::words::WordList;

/// Called when a search for an opener starts. What it returns is told of each share of the work,
/// out of 1, and is dropped when the search ends.
pub(super) type StartProgress = fn() -> Box<dyn Fn(f64) + Sync>;

/// The solvers made so far, so that all users of a list share what one has worked out.
#[derive(Default)]
pub(super) struct Solvers {
    made: Mutex<Vec<Arc<Solver>>>,
    pub start_progress: Option<StartProgress>,
}

impl Solvers {
    pub fn get(&self, list: &Arc<WordList>, home: Option<&Path>) -> Arc<Solver> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(solver) = made.iter().find(|solver| Arc::ptr_eq(solver.list(), list)) {
            return Arc::clone(solver);
        }
        let books = Books {
            cache: home.map(|home| home.join("cache").join("openers.book")),
            start_progress: self.start_progress,
        };
        let solver = Arc::new(Solver::new(Arc::clone(list)).with_bookcase(Arc::new(books)));
        made.push(Arc::clone(&solver));
        solver
    }
}

struct Books {
    cache: Option<PathBuf>,
    start_progress: Option<StartProgress>,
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
        self.start_progress.map_or_else(|| Box::new(|_| ()) as _, |start| start())
    }
}

fn append(path: &Path, line: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    OpenOptions::new().create(true).append(true).open(path)?.write_all(line.as_bytes())
}
