//! Remembers the result of a bot's `setup` hook for each kind of game.

use std::sync::{Mutex, PoisonError};

use super::prepared::Outcome;
use crate::game::Rules;
use crate::words::{Fingerprint, WordList};

/// A file of replays can ask for any number of kinds of game.
const MAX_KEPT: usize = 16;

/// What one bot's hook came to, by the rules and the list.
#[derive(Default)]
pub(super) struct Setups(Mutex<Vec<(Rules, Fingerprint, Outcome)>>);

impl Setups {
    /// The lock is held while `run` works, so that games which start together share one run.
    pub fn get(&self, rules: &Rules, list: &WordList, run: impl FnOnce() -> Outcome) -> Outcome {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = (rules, list.fingerprint());
        if let Some((.., outcome)) = known.iter().find(|(rules, list, _)| (rules, *list) == wanted)
        {
            return outcome.clone();
        }
        let outcome = run();
        known.truncate(MAX_KEPT - 1);
        known.insert(0, (wanted.0.clone(), wanted.1, outcome.clone()));
        outcome
    }
}

impl std::fmt::Debug for Setups {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Setups")
    }
}
