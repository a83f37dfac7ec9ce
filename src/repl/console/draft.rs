//! The line being typed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Shared between the editor's thread and the painter's.
#[derive(Clone, Default)]
pub(super) struct Draft(Arc<Mutex<DraftState>>);

#[derive(Default)]
pub(super) struct DraftState {
    before_cursor: String,
    after_cursor: String,
    /// The control key that broke off the read.
    pub key: Option<char>,
}

impl Draft {
    pub(super) fn state(&self) -> MutexGuard<'_, DraftState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn update(&self, line: &str, cursor: usize) {
        let (before, after) = line.split_at_checked(cursor).unwrap_or((line, ""));
        let mut state = self.state();
        (state.before_cursor, state.after_cursor) = (before.to_owned(), after.to_owned());
    }

    /// The text on each side of the cursor.
    pub(super) fn text(&self) -> (String, String) {
        let state = self.state();
        (state.before_cursor.clone(), state.after_cursor.clone())
    }
}
