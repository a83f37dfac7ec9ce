//! Plays one guess out to the end of the game on one deal, in about a tenth of a microsecond.
//!
//! A board's candidates are a bit mask. Certain answers are played as they appear, and each narrows
//! the other boards. Where none is certain the game *stalls*: the rollout pays what such a stall
//! usually wastes, takes the easiest board as solved, and goes on.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::{Doubts, knob};
use crate::solver::kernel::{Columns, LANES, mark_equal};
use crate::solver::logarithm::log2;
use crate::words::{Word, WordList};

/// The most memory for remembering candidates' colours against each other.
const REMEMBERED_BYTES: usize = 16 << 20;

/// What a rollout expects after its first guess.
pub(super) struct Ending {
    /// Guesses that solve nothing.
    pub(super) waste: f32,
    /// The chance of losing the game.
    pub(super) loss: f32,
}

struct Board {
    /// Its candidates' blocks among those of all boards; boards that are alike share them.
    blocks: Range<usize>,
    /// Where its mask starts among those of all boards.
    mask: usize,
    candidates: usize,
    is_hidden: bool,
    /// Its answer in the current deal, as a place among all candidates.
    answer: usize,
}

impl Board {
    #[inline(always)]
    fn mask(&self) -> Range<usize> {
        self.mask..self.mask + self.blocks.len()
    }

    /// Marks the candidates that a guess with these `codes` colours as it does the answer.
    #[inline(always)]
    fn mark<S: Simd>(&self, simd: S, codes: &[u8], masks: &mut [u64]) {
        mark_equal(
            simd,
            &codes[self.blocks.start * LANES..],
            codes[self.answer],
            &mut masks[self.mask()],
        );
    }
}

/// The candidates of a position laid out for rollouts, and the current deal.
pub(super) struct Rollouts<'a> {
    list: &'a WordList,
    /// Every set's candidates, each set filled up to whole blocks.
    candidates: Vec<Word>,
    columns: Columns,
    boards: Vec<Board>,
    spare: usize,
    in_order: bool,
    /// The codes of candidates played as guesses; empty until needed.
    remembered: Vec<Vec<u8>>,
    history: Vec<Vec<u8>>,
    /// The masks before any guess.
    start: Vec<u64>,
    /// For each board, the masks that playing its answer leaves.
    after_answer: Vec<u64>,
    masks: Vec<u64>,
    stall_costs: Vec<f32>,
    logs: Vec<f32>,
    doubtful: Vec<(usize, u32)>,
    solved: Vec<usize>,
    discount: f32,
    others: f32,
}

impl<'a> Rollouts<'a> {
    /// None if no board is open.
    pub(super) fn new(doubts: &'a Doubts) -> Option<Rollouts<'a>> {
        let list = doubts.shown.first()?.set.list();
        let (mut candidates, mut boards, mut mask) = (Vec::new(), Vec::new(), 0);
        for (index, alike) in doubts.all().enumerate() {
            let first = candidates.len() / LANES;
            candidates.extend(alike.set.words());
            candidates.resize(candidates.len().next_multiple_of(LANES), alike.set.words()[0]);
            for _ in 0..alike.boards {
                let blocks = first..candidates.len() / LANES;
                let (candidates, is_hidden) = (alike.set.len(), index >= doubts.shown.len());
                boards.push(Board {
                    blocks: blocks.clone(),
                    mask,
                    candidates,
                    is_hidden,
                    answer: 0,
                });
                mask += blocks.len();
            }
        }
        let most = boards.iter().map(|board| board.candidates).max()?;
        let mut rollouts = Rollouts {
            list,
            columns: Columns::new(list, &candidates),
            remembered: vec![Vec::new(); candidates.len().min(REMEMBERED_BYTES / candidates.len())],
            history: Vec::new(),
            start: vec![0; mask],
            after_answer: vec![0; mask * boards.len()],
            masks: vec![0; mask],
            stall_costs: (0..=most).map(stall_cost).collect(),
            logs: (0..=most).map(|n| log2(n) as f32).collect(),
            doubtful: Vec::new(),
            solved: Vec::new(),
            spare: doubts.spare,
            in_order: doubts.hidden.is_some(),
            discount: knob(5, 0.6) as f32,
            others: knob(6, 0.0) as f32,
            candidates,
            boards,
        };
        if rollouts.in_order {
            rollouts.history = doubts.history.iter().map(|&word| rollouts.codes(word)).collect();
        }
        Some(rollouts)
    }

    /// How many rollouts here are the work of `usual` ones on eight boards of a usual size.
    pub(super) fn affordable(&self, usual: usize) -> usize {
        const USUAL_WORK: usize = 200;
        let work = self.masks.len() * (4 + self.boards.len());
        usual * USUAL_WORK / work.max(USUAL_WORK)
    }

    /// The colours of `guess` against every candidate. Those of long words are hashed to a byte,
    /// which merges a few groups and does an estimate no harm.
    pub(super) fn codes(&self, guess: Word) -> Vec<u8> {
        let mut codes = vec![0; self.candidates.len()];
        self.columns.color_guess(self.list.tiles(guess), &mut codes);
        codes
    }

    /// Sets each board's answer, given as a place among its candidates.
    pub(super) fn deal(&mut self, deal: &[usize]) {
        for (board, &card) in self.boards.iter_mut().zip(deal) {
            board.answer = board.blocks.start * LANES + card;
        }
        dispatch!(Level::new(), simd => self.prepare(simd));
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S) {
        for board in &self.boards {
            for (block, bits) in self.start[board.mask()].iter_mut().enumerate() {
                *bits = u64::MAX >> (LANES - (board.candidates - block * LANES).min(LANES));
            }
            for codes in self.history.iter().filter(|_| board.is_hidden) {
                board.mark(simd, codes, &mut self.masks);
                narrow(&mut self.start[board.mask()], &self.masks[board.mask()]);
            }
        }
        for played in 0..self.boards.len() {
            let answer = self.boards[played].answer;
            let is_known = self.remembered.get(answer).is_some_and(|codes| !codes.is_empty());
            let mut fresh = if is_known { Vec::new() } else { self.codes(self.candidates[answer]) };
            let codes = match self.remembered.get_mut(answer) {
                Some(codes) if is_known => codes,
                Some(codes) => {
                    std::mem::swap(codes, &mut fresh);
                    codes
                }
                None => &fresh,
            };
            let masks = &mut self.after_answer[played * self.masks.len()..];
            for board in &self.boards {
                board.mark(simd, codes, masks);
            }
        }
    }

    /// What follows `guess`, whose [`Rollouts::codes`] are `codes`, on the current deal.
    pub(super) fn play(&mut self, guess: Word, codes: &[u8]) -> Ending {
        dispatch!(Level::new(), simd => self.play_out(simd, guess, codes))
    }

    #[inline(always)]
    fn play_out<S: Simd>(&mut self, simd: S, guess: Word, codes: &[u8]) -> Ending {
        self.doubtful.clear();
        self.solved.clear();
        let mut misses = 1;
        for (index, board) in self.boards.iter().enumerate() {
            if self.candidates[board.answer] == guess {
                misses = 0;
                continue;
            }
            board.mark(simd, codes, &mut self.masks);
            self.doubtful
                .push((index, narrow(&mut self.masks[board.mask()], &self.start[board.mask()])));
        }

        // The chances that the stalls so far wasted no guess, and at most one.
        let (mut clean, mut nearly_clean) = (1.0, 1.0);
        let (mut waste, mut weight) = (0.0, 1.0);
        loop {
            let mut is_reached = true;
            self.doubtful.retain(|&(board, left)| {
                let is_certain = left == 1 && is_reached;
                is_reached = is_certain || !self.in_order;
                if is_certain {
                    self.solved.push(board);
                }
                !is_certain
            });
            if self.doubtful.is_empty() {
                break;
            }
            if self.solved.is_empty() {
                let choices = if self.in_order { 1 } else { self.doubtful.len() };
                let easiest = (0..choices).min_by_key(|&at| self.doubtful[at].1).unwrap_or(0);
                let (board, left) = self.doubtful.remove(easiest);
                waste += weight * self.stall_costs[left as usize];
                if weight == 1.0 {
                    waste += self.others
                        * self.doubtful.iter().map(|it| self.logs[it.1 as usize]).sum::<f32>()
                        / (self.doubtful.len() + 1) as f32;
                }
                weight *= self.discount;
                let hit = 1.0 / left as f32;
                nearly_clean = nearly_clean * hit + clean * (1.0 - hit);
                clean *= hit;
                self.solved.push(board);
            }
            for (board, left) in &mut self.doubtful {
                let mask = self.boards[*board].mask();
                *left = 0;
                for at in mask {
                    let mut bits = self.masks[at];
                    for &solved in &self.solved {
                        bits &= self.after_answer[solved * self.masks.len() + at];
                    }
                    self.masks[at] = bits;
                    *left += bits.count_ones();
                }
            }
            self.solved.clear();
        }
        let win = match self.spare.checked_sub(misses) {
            None => 0.0,
            Some(0) => clean,
            Some(1) => nearly_clean,
            Some(_) => 1.0,
        };
        Ending { waste, loss: 1.0 - win }
    }
}

/// Keeps the bits of `mask` that `other` has too, and counts them.
#[inline(always)]
fn narrow(mask: &mut [u64], other: &[u64]) -> u32 {
    let mut left = 0;
    for (bits, other) in mask.iter_mut().zip(other) {
        *bits &= other;
        left += bits.count_ones();
    }
    left
}

/// The guesses usually wasted on a board with this many candidates.
fn stall_cost(candidates: usize) -> f32 {
    if candidates < 2 {
        return 0.0;
    }
    (1.0 - 1.0 / candidates as f64 + knob(4, 0.13) * (log2(candidates) - 1.0)) as f32
}
