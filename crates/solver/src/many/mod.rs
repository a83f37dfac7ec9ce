//! Play on several boards.
//!
//! A game takes one guess for each board, plus the guesses that solve nothing: its *waste*. A
//! certain answer wastes nothing and must be played some time, so it is played at once. Otherwise
//! a shortlist of guesses is raced over sampled deals, and the one that wastes least is chosen.

pub(super) mod deals;
mod endgame;
mod layout;
mod look_alikes;
pub(super) mod opener;
mod pairs;
mod position;
mod race;
mod rollout;
mod shortlist;
mod stall;

pub use position::Position;
pub(crate) use race::COST_OF_LOSING;
pub use race::{Estimate, RaceBudget, compare};

use self::deals::Deals;
use self::rollout::Rollouts;
use polydle_core::words::Word;

/// A few good guesses, best first: of `pool`, or of all accepted words.
pub(super) fn search(
    position: &Position,
    pool: Option<&[Word]>,
    budget: RaceBudget,
) -> Vec<Estimate> {
    let certain = position.certain().filter(|word| pool.is_none_or(|pool| pool.contains(word)));
    let mut guesses: Vec<Word> = certain.take(budget.finalists).collect();
    if guesses.is_empty() || position.forced().is_none() {
        let mut others = shortlist::select(position, pool, budget.entrants);
        others.retain(|word| !guesses.contains(word));
        guesses.extend(others);
    }
    let mut finalists = race::run(position, &guesses, budget);
    endgame::refine(position, &mut finalists);
    finalists
}

/// Whether `word`, and after it only candidates, win every deal. It is false where the deals are too
/// many to play, and where so many guesses are to spare that no one guess decides the game.
pub(super) fn wins_every_deal(position: &Position, word: Word) -> bool {
    const MAX_DEALS: usize = 4000;
    const MAX_SPARE_GUESSES: usize = 2;
    let has_room = position.view.guesses_left().checked_sub(position.view.unsolved());
    if has_room.is_none_or(|spare| spare > MAX_SPARE_GUESSES) {
        return false;
    }
    let Some(deals) = Deals::new(position, 0).all(MAX_DEALS) else { return false };
    let Some(mut rollouts) = Rollouts::new(position) else { return false };
    rollouts.prices_stalls = false;
    let codes = rollouts.layout.codes(word);
    deals.iter().all(|deal| {
        rollouts.deal(deal);
        rollouts.play(word, &codes).loss == 0.0
    })
}
