//! Play on several boards.
//!
//! A game takes one guess for each board, plus the guesses that solve nothing: its *waste*. A
//! certain answer wastes nothing and must be played some time, so it is played at once. Otherwise
//! a shortlist of guesses is raced over sampled deals, and the one that wastes least is chosen.

mod deals;
mod endgame;
mod layout;
mod look_alikes;
pub mod opener;
mod position;
mod race;
mod rollout;
mod shortlist;
mod stall;

pub use position::Doubts;
pub use race::{Effort, Estimate, compare};

use super::Solver;
use crate::game::View;
use crate::words::Word;

/// A few good guesses, best first.
pub fn search(solver: &Solver, view: &View, doubts: &Doubts, effort: Effort) -> Vec<Estimate> {
    let mut guesses: Vec<Word> = doubts.certain().take(effort.finalists).collect();
    if guesses.is_empty() {
        guesses =
            shortlist::draw_up(solver, doubts, solver.legal_pool(view, None), effort.entrants);
    }
    let mut finalists = race::run(doubts, &guesses, effort);
    endgame::refine(doubts, &mut finalists);
    finalists
}
