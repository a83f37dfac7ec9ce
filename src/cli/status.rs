//! The exit status. A command raises it as it meets trouble, and the worst stands.

use std::cell::Cell;

use anyhow::Result;

use super::output;
use polydle_core::audit::Verdict;

thread_local! {
    /// One process may run several commands, each on its own thread.
    static STATUS: Cell<Status> = Cell::default();
}

/// How a command ended, from the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Fine,
    /// A replay is unfinished or unchecked.
    Incomplete,
    /// A replay is invalid, a checked file is wrong, or a bot forfeited.
    Wrong,
    /// Bad usage, or a file that cannot be read, written or loaded.
    Failed,
}

impl Status {
    pub fn raise(self) {
        STATUS.set(self.max(STATUS.get()));
    }

    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Valid => Self::Fine,
            Verdict::Unfinished | Verdict::Unchecked => Self::Incomplete,
            Verdict::Invalid => Self::Wrong,
        }
    }
}

/// An error that is no failure of the command, and so has a status of its own.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Rejected(pub String, pub Status);

/// Reports an error, and raises the status.
pub(super) fn fail(error: anyhow::Error) {
    output::error(&error);
    error.downcast_ref().map_or(Status::Failed, |it: &Rejected| it.1).raise();
}

/// Ends a command, and gives its exit status. A reader that has gone away is no failure.
pub(super) fn finish(outcome: Result<()>) -> u8 {
    outcome.or_else(output::unless_closed).unwrap_or_else(fail);
    match STATUS.take() {
        Status::Fine => 0,
        Status::Wrong => 1,
        Status::Failed => 2,
        Status::Incomplete => 3,
    }
}
