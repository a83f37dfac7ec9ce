//! Guesses competing in a fixed order. The lowest total wins and the earlier guess wins a tie,
//! whichever finishes first, so that thread timing cannot change the result.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Choice;
use super::node::Total;

/// How far a search has come: in openers, or in answers if the opener was given.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    /// How many are dealt with.
    pub done: usize,
    /// How many there are, as far as is known. It can grow.
    pub of: usize,
    /// The best opener so far.
    pub best: Option<Choice>,
}

/// Told how far the choice has come.
pub(super) type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

pub(super) struct Contest<'a> {
    /// No total is below this.
    pub floor: Total,
    standing: Mutex<Standing>,
    observer: Option<Observer<'a>>,
}

struct Standing {
    cutoff: Total,
    best: Option<Choice>,
    best_place: usize,
    done: usize,
}

impl<'a> Contest<'a> {
    /// A contest that only a total under `cutoff` can win.
    pub fn new(floor: Total, cutoff: Total, observer: Option<Observer<'a>>) -> Self {
        let standing = Mutex::new(Standing { cutoff, best: None, best_place: 0, done: 0 });
        Self { floor, standing, observer }
    }

    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the guess at `place` has to get under.
    pub fn cutoff(&self, place: usize) -> Total {
        let standing = self.standing();
        standing.cutoff + Total::from(place < standing.best_place)
    }

    pub fn record(&self, place: usize, choice: Option<Choice>, entrants: usize) {
        let mut standing = self.standing();
        if let Some(choice) =
            choice.filter(|choice| (choice.total, place) < (standing.cutoff, standing.best_place))
        {
            (standing.cutoff, standing.best, standing.best_place) =
                (choice.total, Some(choice), place);
        }
        standing.done += 1;
        if let Some(observer) = self.observer {
            observer(Progress { done: standing.done, of: entrants, best: standing.best });
        }
    }

    pub fn winner(&self) -> Option<Choice> {
        self.standing().best
    }
}
