//! Finds the best of some guesses by playing them out on the same deals, dropping the worse half
//! after each round so that most of the work goes to the close contenders.

use super::Doubts;
use super::deals::Deals;
use super::rollout::Rollouts;
use crate::solver::rank::{as_integer, chance_of_solving};
use crate::words::Word;

/// How hard a search works.
#[derive(Debug, Clone, Copy)]
pub struct Effort {
    /// How many guesses start the race.
    pub(super) entrants: usize,
    /// How many stay to its end.
    pub(super) finalists: usize,
    /// How many rollouts a round has, on boards of the usual size.
    pub(super) rollouts: usize,
}

impl Effort {
    /// For a move.
    pub const FULL: Effort = Effort { entrants: 48, finalists: 6, rollouts: 10_000 };
    /// For one of the thousands of positions that choosing an opening looks at.
    pub const GLANCE: Effort = Effort { entrants: 8, finalists: 4, rollouts: 768 };
}

/// What a guess is expected to cost.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    /// The guess.
    pub word: Word,
    /// How many guesses from now on are expected to solve nothing.
    pub waste: f64,
}

struct Entrant {
    word: Word,
    /// The word's colours against every candidate.
    codes: Vec<u8>,
    /// The chance that it solves nothing, which needs no sampling.
    misses: f64,
    later_waste: f64,
    losses: f64,
}

/// The finalists, best first. Of equals, the earlier in `guesses` is first.
pub(super) fn run(doubts: &Doubts, guesses: &[Word], effort: Effort) -> Vec<Estimate> {
    /// How many wasted guesses it is worth to avoid a lost game.
    const COST_OF_LOSING: f64 = 3.0;
    const FEWEST_DEALS: usize = 48;

    let Some(mut rollouts) = Rollouts::new(doubts) else { return Vec::new() };
    let enter = |&word: &Word| Entrant {
        word,
        codes: rollouts.layout().codes(word),
        misses: 1.0 - chance_of_solving(&doubts.shown, word),
        later_waste: 0.0,
        losses: 0.0,
    };
    let budget = rollouts.affordable(effort.rollouts);
    // On large sets few deals can be afforded, and a race on too few is a lottery.
    let places = (budget / FEWEST_DEALS).max(effort.finalists);
    let mut entrants: Vec<Entrant> = guesses.iter().take(places).map(enter).collect();
    let mut deals = Deals::new(doubts, 0);
    let every_deal = deals.all(2 * budget / entrants.len().max(1));
    // Where the budget buys only a rollout or two, even the fewest deals would take seconds.
    let fewest_deals = FEWEST_DEALS.min(16 * budget.max(1));
    let mut played = 0;
    loop {
        let deals_in_round = budget.div_ceil(entrants.len().max(1)).max(fewest_deals);
        let mut play = |deal: &[usize]| {
            rollouts.deal(deal);
            for entrant in &mut entrants {
                let ending = rollouts.play(entrant.word, &entrant.codes);
                entrant.later_waste += f64::from(ending.waste);
                entrant.losses += f64::from(ending.loss);
            }
            played += 1;
        };
        if let Some(every_deal) = &every_deal {
            every_deal.iter().for_each(|deal| play(deal));
        } else {
            let mut deal = Vec::new();
            for _ in 0..deals_in_round {
                deals.draw(&mut deal);
                play(&deal);
            }
        }

        let mean = |sum: f64| sum / f64::from(played);
        entrants.sort_by_key(|it| {
            as_integer(it.misses + mean(it.later_waste + COST_OF_LOSING * it.losses))
        });
        if every_deal.is_some() || entrants.len() <= effort.finalists {
            let estimate =
                |it: &Entrant| Estimate { word: it.word, waste: it.misses + mean(it.later_waste) };
            return entrants.iter().take(effort.finalists).map(estimate).collect();
        }
        entrants.truncate((entrants.len() / 2).max(effort.finalists));
    }
}

/// Estimates for `guesses` on the same deals, in their order.
pub fn compare(doubts: &Doubts, guesses: &[Word]) -> Vec<Estimate> {
    let effort = Effort { entrants: guesses.len(), finalists: guesses.len(), rollouts: 8000 };
    let estimates = run(doubts, guesses, effort);
    let estimate_of = |&word: &Word| estimates.iter().find(|it| it.word == word).copied();
    guesses.iter().filter_map(estimate_of).collect()
}
