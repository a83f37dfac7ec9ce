//! The catalog that every command uses.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};

use super::output;
use crate::catalog::Catalog;
use polydle_lua::Budget;

thread_local! {
    /// `--budget`, which every command takes and only the catalog needs. It is set on the command's
    /// thread, since one process may run several.
    pub(super) static BUDGET: Cell<Budget> = Cell::default();
}

/// The user's catalog, with its notices and progress on standard error.
pub(super) fn catalog() -> Catalog {
    Catalog::open()
        .with_budget(BUDGET.get())
        .on_notice(|text| output::notice(text))
        .on_progress(opener_progress)
}

fn opener_progress() -> Box<dyn Fn(f64) + Sync> {
    let (bar, done) = (output::progress(100, "Working out the opener, once"), Mutex::new(0.0));
    bar.tick();
    Box::new(move |share| {
        let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += share;
        bar.set_position((*done * 100.0) as u64);
    })
}
