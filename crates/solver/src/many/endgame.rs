//! Judges guesses in a small position by following every way that the colours can fall.
//!
//! A rollout pays an average price for a stall. Here the candidates themselves are tried, which
//! shows whether this stall is a cheap one, where a guess on one board also settles the next.

use rustc_hash::FxHashMap;

use super::{Estimate, Position};
use crate::Objective;
use crate::math::ones;
use crate::rank::as_integer;
use polydle_core::game::{Colors, Guess};
use polydle_core::words::{Word, WordList};

/// Some of the position's candidates, a bit for each.
type Mask = u64;

/// The most deals that a position may allow.
const MAX_DEALS: u32 = 4000;

/// Each subset of a family can be a position of its own. Past so many, the rollouts' order stands.
const MAX_POSITIONS: usize = 1 << 14;

/// With fewer guesses to spare the risk of losing counts, which only the rollouts weigh.
const MIN_SPARE_GUESSES: usize = 3;

struct Endgame<'a> {
    list: &'a WordList,
    objective: Objective,
    candidates: Vec<Word>,
    boards: Vec<Mask>,
    /// What each candidate does as a guess.
    splits: Vec<Split>,
    wastes: FxHashMap<Mask, f64>,
}

/// For each candidate, what is left of its board after a guess if it is the answer.
type Split = [Mask; Mask::BITS as usize];

/// Judges `finalists` afresh and puts the best first, if the position is small enough.
pub(super) fn refine(position: &Position, finalists: &mut [Estimate]) {
    let Some(mut endgame) = Endgame::new(position) else { return };
    let all = endgame.boards.iter().fold(0, |all, board| all | board);
    let judge = |&Estimate { word, loss, .. }: &Estimate| {
        let split = endgame.split(word);
        let waste = position.waste_of(word) + endgame.mean_waste(&split, all, 0);
        (!endgame.has_given_up()).then_some(Estimate { word, waste, loss })
    };
    let Some(judged) = finalists.iter().map(judge).collect::<Option<Vec<_>>>() else { return };
    finalists.copy_from_slice(&judged);
    finalists.sort_by_key(|finalist| as_integer(finalist.waste));
}

/// Whether boards with these numbers of candidates fit a mask, and allow few enough deals.
fn is_small(sizes: impl Iterator<Item = usize> + Clone) -> bool {
    sizes.clone().sum::<usize>() < Mask::BITS as usize
        && sizes.map(|size| size as u32).fold(1, u32::saturating_mul) <= MAX_DEALS
}

impl<'a> Endgame<'a> {
    fn new(position: &'a Position) -> Option<Endgame<'a>> {
        let sizes = position.shown.iter().map(|group| group.set.len());
        let is_plain = position.shown.len() == position.boards()
            && position.prices_stalls()
            && position.spare() >= MIN_SPARE_GUESSES;
        if !is_small(sizes) || !is_plain {
            return None;
        }
        let list = position.shown.first()?.set.list();
        let (mut candidates, mut boards) = (Vec::new(), Vec::new());
        for group in &position.shown {
            boards.push(((1 << group.set.len()) - 1) << candidates.len());
            candidates.extend(group.set.words());
        }
        let (objective, splits, wastes) = (position.objective, Vec::new(), FxHashMap::default());
        let mut endgame = Endgame { list, objective, candidates, boards, splits, wastes };
        endgame.splits = endgame.candidates.iter().map(|&word| endgame.split(word)).collect();
        Some(endgame)
    }

    fn split(&self, word: Word) -> Split {
        let guess = Guess::new(self.list.feedback(), self.list.tiles(word));
        let colors: Vec<Colors> =
            self.candidates.iter().map(|&it| guess.against(self.list.tiles(it))).collect();
        let mut split = [0; _];
        for &board in &self.boards {
            for answer in ones(board).filter(|&answer| !colors[answer].is_win()) {
                let same = ones(board).filter(|&other| colors[other] == colors[answer]);
                split[answer] = same.fold(0, |group, other| group | 1 << other);
            }
        }
        split
    }

    /// The waste after a guess, over all that it can show on the boards of `unseen`, given that it
    /// leaves `left` on the others.
    fn mean_waste(&mut self, split: &Split, unseen: Mask, left: Mask) -> f64 {
        let Some(board) = self.open_boards(unseen).next() else { return self.waste(left) };
        let (mut rest, mut sum) = (board, 0.0);
        while rest != 0 {
            let answer = rest.trailing_zeros() as usize;
            let group = split[answer] & board;
            let answers = group | 1 << answer;
            sum += f64::from(answers.count_ones())
                * self.mean_waste(split, unseen & !board, left | group);
            rest &= !answers;
        }
        sum / f64::from(board.count_ones())
    }

    /// The least expected waste from a position: by a guess at a candidate, or by a probe.
    fn waste(&mut self, left: Mask) -> f64 {
        let pairs: u32 =
            self.open_boards(left).map(|it| it.count_ones() * (it.count_ones() - 1) / 2).sum();
        if pairs == 0 || self.has_given_up() {
            return 0.0;
        }
        if let Some(&waste) = self.wastes.get(&left) {
            return waste;
        }
        let mut boards: Vec<Mask> = self.open_boards(left).collect();
        boards.sort_by_key(|board| board.count_ones());
        let is_stalled = boards[0].count_ones() > 1;
        // Among thousands of words some probe separates a few pairs, and nearly separates more.
        let miss = self.objective.cost_of_miss(boards.len());
        let probe = miss * (1.0 + 0.01 * f64::from(pairs.saturating_sub(4)));
        let mut least = if is_stalled { probe } else { f64::INFINITY };
        for &board in &boards[..if is_stalled { boards.len() } else { 1 }] {
            let misses = miss * (1.0 - 1.0 / f64::from(board.count_ones()));
            for guess in ones(board) {
                if misses < least {
                    let split = self.splits[guess];
                    least = least.min(misses + self.mean_waste(&split, left, 0));
                }
            }
        }
        self.wastes.insert(left, least);
        least
    }

    /// Whether the search has outgrown its limit, after which its results mean nothing.
    fn has_given_up(&self) -> bool {
        self.wastes.len() > MAX_POSITIONS
    }

    fn open_boards(&self, left: Mask) -> impl Iterator<Item = Mask> {
        self.boards.iter().map(move |board| board & left).filter(|&board| board != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::is_small;

    #[test]
    fn a_count_of_deals_past_32_bits_is_not_small() {
        assert!(is_small([10, 20, 20].into_iter()));
        assert!(!is_small([10, 20, 21].into_iter()));
        assert!(!is_small([3; 21].into_iter()));
    }
}
