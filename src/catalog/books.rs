//! Solvers, and their opening books: the built-in one, and a cache at home.
//!
//! A book is text with one opener a line, after the key that the solver gives it.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Catalog, StartProgress, built_in_under};
use polydle_core::words::WordList;
use polydle_solver::{BookStore, Solver};

impl Catalog {
    /// The solver for `list`, with its opening book. All users of a list share one, and its caches.
    pub fn solver(&self, list: &Arc<WordList>) -> Arc<Solver> {
        if !Arc::ptr_eq(list.base(), list) {
            return self.solver(list.base()).widened(list);
        }
        let mut made = self.solvers.lock();
        // Each replay that carries a list has its own copy, and a server would keep them all.
        made.retain(|it| it.list().is_from_file() || Arc::ptr_eq(it.list(), list));
        if let Some(solver) = made.iter().find(|solver| Arc::ptr_eq(solver.list(), list)) {
            return Arc::clone(solver);
        }
        let cache = self.home().ok().map(|home| home.join("cache").join("openers.book"));
        let books = Books { cache, start_progress: self.start_progress };
        let solver = Solver::new(Arc::clone(list)).with_book_store(Arc::new(books));
        Arc::clone(made.push_mut(Arc::new(solver)))
    }
}

struct Books {
    cache: Option<PathBuf>,
    start_progress: Option<StartProgress>,
}

impl BookStore for Books {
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
