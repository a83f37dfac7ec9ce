//! Play on several boards.
//!
//! A game takes one guess for each board, plus the guesses that solve nothing: its *waste*. A
//! certain answer wastes nothing and must be played some time, so it is played at once. Otherwise
//! a shortlist of guesses is raced over sampled deals, and the one that wastes least is chosen.

pub(super) mod deals;
mod endgame;
mod layout;
pub(super) mod opener;
mod position;
mod rollout;
mod shortlist;

pub use position::Position;

use self::deals::Deals;
use self::rollout::Rollouts;
use crate::Objective;
use crate::rank::as_integer;
use polydle_core::words::Word;

/// How many wasted guesses it is worth to avoid a lost game.
pub(crate) const COST_OF_LOSING: f64 = 3.0;

/// How much work a race may do.
#[derive(Debug, Clone, Copy)]
pub struct RaceBudget {
    /// How many guesses start the race.
    pub entrants: usize,
    /// How many stay to its end.
    pub finalists: usize,
    /// How many rollouts a round has, on boards of the usual size.
    pub rollouts: usize,
}

impl RaceBudget {
    /// For one of the thousands of positions that choosing an opening looks at.
    const QUICK: RaceBudget = RaceBudget { entrants: 8, finalists: 4, rollouts: 768 };

    pub fn for_move(objective: Objective) -> RaceBudget {
        match objective {
            Objective::Guesses => RaceBudget { entrants: 48, finalists: 6, rollouts: 10_000 },
            // Five times the work saves less than 0.005 a game.
            Objective::Score => RaceBudget { entrants: 40, finalists: 5, rollouts: 4000 },
        }
    }
}

/// What a guess is expected to cost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub word: Word,
    /// How many guesses from now on are expected to solve nothing. For the score, each counts
    /// once for every board that is unsolved at the time.
    pub waste: f64,
    /// The chance of losing the game, if only candidates are guessed after it.
    pub loss: f64,
}

struct Entrant {
    word: Word,
    /// The word's colours against every candidate.
    codes: Vec<u8>,
    /// What it wastes by solving nothing, which needs no sampling.
    misses: f64,
    later_waste: f64,
    losses: f64,
}

/// A few good guesses, best first: of `pool`, or of all accepted words.
pub fn search(position: &Position, pool: Option<&[Word]>, budget: RaceBudget) -> Vec<Estimate> {
    let certain = position.certain().filter(|word| pool.is_none_or(|pool| pool.contains(word)));
    let mut guesses: Vec<Word> = certain.take(budget.finalists).collect();
    if guesses.is_empty() || position.forced().is_none() {
        let mut others = shortlist::select(position, pool, budget.entrants);
        others.retain(|word| !guesses.contains(word));
        guesses.extend(others);
    }
    let mut finalists = race(position, &guesses, budget);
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

/// Plays `guesses` out on the same deals, and drops the worse half after each round, so that most of
/// the work goes to the close contenders. Gives the finalists, best first, and equals as they came.
fn race(position: &Position, guesses: &[Word], budget: RaceBudget) -> Vec<Estimate> {
    const MIN_DEALS: usize = 48;

    let Some(mut rollouts) = Rollouts::new(position) else { return Vec::new() };
    let enter = |&word: &Word| {
        let (codes, misses) = (rollouts.layout.codes(word), position.waste_of(word));
        Entrant { word, codes, misses, later_waste: 0.0, losses: 0.0 }
    };
    let affordable = rollouts.affordable(budget.rollouts);
    // On large sets few deals can be afforded, and too few would pick the winner by chance.
    let places = (affordable / MIN_DEALS).max(budget.finalists);
    let mut entrants: Vec<Entrant> = guesses.iter().take(places).map(enter).collect();
    let mut deals = Deals::new(position, 0);
    let every_deal = deals.all(2 * affordable / entrants.len().max(1));
    // Where the budget buys only a rollout or two, even the fewest deals would take seconds.
    let min_deals = MIN_DEALS.min(16 * affordable.max(1));
    let cost_of_losing = COST_OF_LOSING * position.cost_of_miss();
    let mut played = 0.0;
    loop {
        let deals_in_round = affordable.div_ceil(entrants.len().max(1)).max(min_deals);
        let mut play = |deal: &[usize], weight: f64| {
            rollouts.deal(deal);
            for entrant in &mut entrants {
                let result = rollouts.play(entrant.word, &entrant.codes);
                entrant.later_waste += weight * f64::from(result.waste);
                entrant.losses += weight * f64::from(result.loss);
            }
            played += weight;
        };
        if let Some(every_deal) = &every_deal {
            every_deal.iter().for_each(|deal| play(deal, deals.weight(deal)));
        } else {
            (0..deals_in_round).for_each(|_| play(deals.draw(), 1.0));
        }

        let mean = |sum: f64| sum / played;
        entrants.sort_by_key(|it| {
            as_integer(it.misses + mean(it.later_waste + cost_of_losing * it.losses))
        });
        if every_deal.is_some() || entrants.len() <= budget.finalists {
            let estimate = |it: &Entrant| Estimate {
                word: it.word,
                waste: it.misses + mean(it.later_waste),
                loss: mean(it.losses),
            };
            return entrants.iter().take(budget.finalists).map(estimate).collect();
        }
        entrants.truncate((entrants.len() / 2).max(budget.finalists));
    }
}

/// Estimates for `guesses` on the same deals, in their order.
pub fn compare(position: &Position, guesses: &[Word]) -> Vec<Estimate> {
    let budget = RaceBudget { entrants: guesses.len(), finalists: guesses.len(), rollouts: 8000 };
    let estimates = race(position, guesses, budget);
    let estimate_of = |&word: &Word| estimates.iter().find(|it| it.word == word).copied();
    guesses.iter().filter_map(estimate_of).collect()
}
