//! The line being typed, and the keys that are meant for the screen.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

use crate::repl::terminal::PROMPT;

/// Shared between the editor's thread and the painter's, which is woken by each change.
#[derive(Clone)]
pub(super) struct Draft {
    state: Arc<Mutex<DraftState>>,
    painter: Thread,
}

#[derive(Default)]
pub(super) struct DraftState {
    before_cursor: String,
    after_cursor: String,
    steps: Vec<Navigation>,
    /// The blank columns before the prompt.
    margin: usize,
    /// Whether the margin has changed since the read began.
    pub has_moved: bool,
    /// Why a key ended the read early, and the line and the cursor that the next read starts with.
    pub interruption: Option<(ReadOutcome, String, usize)>,
}

/// How a wait for a line ended.
pub(super) enum ReadOutcome {
    Line(String),
    /// Ctrl-C or Ctrl-D.
    Leave,
    /// Ctrl-L, or the prompt has moved. The next read goes on with the same text.
    Redraw,
    /// Ctrl-Z, and the shell has brought the program back. The next read goes on likewise.
    Resumed,
}

/// A key that changes the board or the page shown, and not the line.
#[derive(Clone, Copy)]
pub(super) enum Navigation {
    NextBoard,
    PreviousBoard,
    NextPage,
    PreviousPage,
}

impl Draft {
    /// To be called on the painter's thread.
    pub(super) fn new() -> Self {
        Self { state: Arc::default(), painter: thread::current() }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, DraftState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn update(&self, line: &str, cursor: usize) {
        let (before, after) = line.split_at_checked(cursor).unwrap_or((line, ""));
        let mut state = self.state();
        (state.before_cursor, state.after_cursor) = (before.to_owned(), after.to_owned());
        self.wake_painter();
    }

    /// Moves the prompt, and says whether that is a change.
    pub(super) fn set_margin(&self, margin: usize) -> bool {
        let mut state = self.state();
        let is_change = std::mem::replace(&mut state.margin, margin) != margin;
        state.has_moved |= is_change;
        is_change
    }

    pub(super) fn prompt(&self) -> String {
        " ".repeat(self.state().margin) + PROMPT
    }

    pub(super) fn step(&self, step: Navigation) {
        self.state().steps.push(step);
        self.wake_painter();
    }

    pub(super) fn take_steps(&self) -> Vec<Navigation> {
        std::mem::take(&mut self.state().steps)
    }

    pub(super) fn wake_painter(&self) {
        self.painter.unpark();
    }

    /// The text on each side of the cursor.
    pub(super) fn text(&self) -> (String, String) {
        let state = self.state();
        (state.before_cursor.clone(), state.after_cursor.clone())
    }

    pub(super) fn line(&self) -> String {
        let (before, after) = self.text();
        before + &after
    }
}
