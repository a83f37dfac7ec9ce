//! Deals that fit what the boards show: all of them if they are few, else an even sample.

use std::ops::Range;

use super::Position;
use crate::math::Random;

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
    /// Under weights, the sum of those of the cards up to each; otherwise empty.
    running_weights: Vec<u64>,
}

impl Deals {
    /// The same seed gives the same stream.
    pub fn new(position: &Position, seed: u64) -> Deals {
        let decks = position.all().map(|group| {
            let words = group.set.words();
            let weights = group.weights.iter().flat_map(|(it, _)| words.iter().map(|&w| it.of(w)));
            let running = weights.scan(0, |sum, weight| {
                *sum += weight;
                Some(*sum)
            });
            let cards = (0..words.len()).collect();
            Deck { cards, boards: group.boards, dealt: 0, running_weights: running.collect() }
        });
        Deals { decks: decks.collect(), random: Random(seed), latest: Vec::new() }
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
                    // Boards can outnumber their listed candidates if answers are off the list.
                    let has_enough = deck.cards.len() >= deck.boards;
                    let taken = if has_enough { &deal[deal.len() - board..] } else { &[] };
                    let free = (0..deck.cards.len()).filter(|card| !taken.contains(card));
                    free.map(|card| [deal, &[card][..]].concat()).collect()
                };
                deals = deals.iter().flat_map(extend).collect();
            }
        }
        Some(deals)
    }

    /// How likely `deal` is beside the others: 1 without weights.
    pub(super) fn weight(&self, deal: &[usize]) -> f64 {
        let decks = self.decks.iter().flat_map(|deck| std::iter::repeat_n(deck, deck.boards));
        let weighted = decks.zip(deal).filter(|(deck, _)| deck.is_weighted());
        weighted.map(|(deck, &card)| deck.span(card)).map(|it| (it.end - it.start) as f64).product()
    }

    pub fn draw(&mut self) -> &[usize] {
        self.latest.clear();
        for deck in &mut self.decks {
            if deck.is_weighted() {
                deck.draw_weighted(&mut self.random, &mut self.latest);
                continue;
            }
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
    fn is_weighted(&self) -> bool {
        !self.running_weights.is_empty()
    }

    /// The card's part of the running weights.
    fn span(&self, card: usize) -> Range<u64> {
        let ends = &self.running_weights;
        card.checked_sub(1).map_or(0, |before| ends[before])..ends[card]
    }

    /// Adds a card for each board to `deal`, each drawn by weight from those not yet taken.
    fn draw_weighted(&self, random: &mut Random, deal: &mut Vec<usize>) {
        let ends = &self.running_weights;
        let mut taken: Vec<usize> = Vec::new();
        for _ in 0..self.boards {
            if taken.len() == ends.len() {
                taken.clear();
            }
            let spans = taken.iter().map(|&card| self.span(card));
            let gone: u64 = spans.clone().map(|span| span.end - span.start).sum();
            let mut point = random.below_u64(ends[ends.len() - 1] - gone);
            for span in spans {
                point += if point >= span.start { span.end - span.start } else { 0 };
            }
            let card = ends.partition_point(|&end| end <= point);
            taken.insert(taken.partition_point(|&other| other < card), card);
            deal.push(card);
        }
    }
}
