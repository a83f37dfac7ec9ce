//! Watching a long search, and stopping it.

use std::sync::atomic::AtomicBool;

use super::Progress;
use crate::Tree;

/// A search's progress callback, and the flags that stop it.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    /// Once set, the search finishes its strategy with a narrow search.
    pub interrupt: &'a AtomicBool,
    /// Once this is set too, it finishes with no search at all.
    pub hurry: &'a AtomicBool,
    /// Called now and then, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// The result of a monitored search.
#[derive(Debug, Clone, Default)]
pub struct Solution {
    /// The best strategy found that always wins.
    pub tree: Option<Tree>,
    /// Whether the search was cut short.
    pub interrupted: bool,
}
