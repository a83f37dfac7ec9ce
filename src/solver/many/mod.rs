//! Play on several boards.
//!
//! A game takes one guess for each board, plus the guesses that solve nothing: its *waste*. A
//! certain answer wastes nothing and must be played some time, so it is played at once. Otherwise
//! a shortlist of guesses is raced over sampled deals, and the one that wastes least is chosen.

pub mod deals;
mod endgame;
mod layout;
mod look_alikes;
pub mod opener;
mod position;
mod race;
mod rollout;
pub mod shortlist;
pub mod stall;

pub use position::Position;
pub use race::{Estimate, RaceBudget, compare};

use crate::words::Word;

/// A few good guesses, best first.
pub fn search(position: &Position, budget: RaceBudget) -> Vec<Estimate> {
    search_among(position, None, budget)
}

/// As [`search`], among the words of `pool` if there is one.
pub(super) fn search_among(
    position: &Position,
    pool: Option<&[Word]>,
    budget: RaceBudget,
) -> Vec<Estimate> {
    let certain = position.certain().filter(|word| pool.is_none_or(|pool| pool.contains(word)));
    let mut guesses: Vec<Word> = certain.take(budget.finalists).collect();
    if guesses.is_empty() {
        guesses = shortlist::select_among(position, pool, budget.entrants);
    }
    let mut finalists = race::run(position, &guesses, budget);
    endgame::refine(position, &mut finalists);
    finalists
}
