//! Deals that fit what the boards show: all of them if they are few, else an even sample.

use super::Position;
use crate::solver::random::Random;

/// A stream of deals. Each gives every unsolved board's answer, as a place among its candidates.
pub struct Deals {
    decks: Vec<Deck>,
    random: Random,
    latest: Vec<usize>,
}

/// The candidates that some boards share. Dealing through a shuffled deck gives every candidate
/// its turn, which is far less noisy than drawing at random.
struct Deck {
    cards: Vec<usize>,
    boards: usize,
    dealt: usize,
}

impl Deals {
    /// The same seed gives the same stream.
    pub fn new(position: &Position, seed: u64) -> Deals {
        let decks = position.all().map(|group| Deck {
            cards: (0..group.set.len()).collect(),
            boards: group.boards,
            dealt: 0,
        });
        Deals { decks: decks.collect(), random: Random::new(seed), latest: Vec::new() }
    }

    /// Every deal, if there are no more than `most`.
    pub(super) fn all(&self, most: usize) -> Option<Vec<Vec<usize>>> {
        let mut deals = vec![Vec::new()];
        for deck in &self.decks {
            for board in 0..deck.boards {
                if deals.len().saturating_mul(deck.cards.len()) > most {
                    return None;
                }
                let extend = |deal: &Vec<usize>| -> Vec<Vec<usize>> {
                    let taken = if deck.has_enough() { &deal[deal.len() - board..] } else { &[] };
                    let free = (0..deck.cards.len()).filter(|card| !taken.contains(card));
                    free.map(|card| [deal, &[card][..]].concat()).collect()
                };
                deals = deals.iter().flat_map(extend).collect();
            }
        }
        Some(deals)
    }

    /// The next deal of the sample.
    pub fn draw(&mut self) -> &[usize] {
        self.latest.clear();
        for deck in &mut self.decks {
            if deck.cards.len() - deck.dealt < deck.boards {
                deck.dealt = 0;
            }
            for _ in 0..deck.boards {
                let top = deck.dealt % deck.cards.len();
                let pick = top + self.random.below(deck.cards.len() - top);
                deck.cards.swap(top, pick);
                deck.dealt = top + 1;
                self.latest.push(deck.cards[top]);
            }
        }
        &self.latest
    }
}

impl Deck {
    /// Boards can outnumber their listed candidates when answers were given from off the list.
    fn has_enough(&self) -> bool {
        self.cards.len() >= self.boards
    }
}
