//! Plays one guess out to the end of the game on one deal.
//!
//! Certain answers are played as they appear, and each narrows the other boards. Where none is
//! certain the game *stalls*, and the rollout turns to the easiest board. Either it pays what such a
//! stall usually wastes and takes the board as solved, or it guesses a candidate of the board, which
//! no difficulty can forbid.

use std::borrow::Cow;
use std::sync::LazyLock;

use fearless_simd::{Level, Simd, dispatch};

use super::Position;
use super::layout::Layout;
use crate::Objective;
use crate::math::log2;
use polydle_core::words::{Weights, Word};

/// The most memory for remembering candidates' colours against each other.
const MAX_CACHE_BYTES: usize = 16 << 20;

/// What a rollout expects after its first guess.
pub(super) struct RolloutResult {
    /// Guesses that solve nothing.
    pub(super) waste: f32,
    /// The chance of losing the game.
    pub(super) loss: f32,
}

/// A position laid out for rollouts, and the current deal.
pub(super) struct Rollouts<'a> {
    pub(super) layout: Layout<'a>,
    spare: usize,
    objective: Objective,
    /// See [`Position::prices_stalls`].
    pub(super) prices_stalls: bool,
    weights: Option<&'a Weights>,
    /// The codes of earlier guesses, if there are hidden boards, which have yet to show them.
    history: Option<Vec<Vec<u8>>>,
    /// The codes of candidates played as guesses; empty until needed.
    cached_codes: Vec<Vec<u8>>,
    answers: Vec<Word>,
    /// The masks before any guess.
    start: Vec<u64>,
    /// For each board in turn, the masks that playing its answer leaves.
    after_answer: Vec<u64>,
    masks: Vec<u64>,
    /// Where `masks` are narrowed to, before the two are swapped.
    narrowed: Vec<u64>,
    /// How many candidates the masks before each one allow.
    running_counts: Vec<u32>,
    /// Boards not yet solved, with their numbers of candidates.
    unsolved: Vec<(usize, u32)>,
    just_solved: Vec<usize>,
}

impl<'a> Rollouts<'a> {
    /// None if no board is open.
    pub(super) fn new(position: &'a Position) -> Option<Rollouts<'a>> {
        let layout = Layout::new(position)?;
        let (boards, masks, width) =
            (layout.boards.len(), layout.full.len(), layout.candidates.len());
        let history = || position.view.history().iter().map(|&word| layout.codes(word)).collect();
        Some(Rollouts {
            spare: position.spare(),
            objective: position.objective,
            prices_stalls: position.prices_stalls(),
            weights: position.weights(),
            history: position.hidden.is_some().then(history),
            cached_codes: vec![Vec::new(); width.min(MAX_CACHE_BYTES / width)],
            answers: Vec::new(),
            start: layout.full.clone(),
            after_answer: vec![0; masks * boards],
            masks: vec![0; masks],
            narrowed: vec![0; masks],
            running_counts: vec![0; masks + 1],
            unsolved: vec![(0, 0); boards],
            just_solved: vec![0; boards + 1],
            layout,
        })
    }

    /// How many rollouts here are the work of `usual` ones on eight boards of a usual size.
    pub(super) fn affordable(&self, usual: usize) -> usize {
        const USUAL_WORK: usize = 400;
        let work = self.masks.len() * (16 + self.layout.boards.len());
        usual * USUAL_WORK / work.max(USUAL_WORK)
    }

    /// Sets each board's answer, given as a place among its candidates.
    pub(super) fn deal(&mut self, deal: &[usize]) {
        self.layout.deal(deal);
        dispatch!(Level::new(), simd => self.prepare(simd));
    }

    #[inline(always)]
    fn prepare<S: Simd>(&mut self, simd: S) {
        let layout = &self.layout;
        if let Some(history) = &self.history {
            self.start.copy_from_slice(&layout.full);
            for codes in history {
                layout.narrow(simd, codes, &self.start, &mut self.masks);
                std::mem::swap(&mut self.start, &mut self.masks);
            }
        }
        self.answers.clear();
        for (board, after) in self.after_answer.chunks_exact_mut(self.masks.len()).enumerate() {
            let place = layout.answer(board);
            self.answers.push(layout.candidates[place]);
            let codes = codes_at(layout, &mut self.cached_codes, place);
            layout.narrow(simd, &codes, &layout.full, after);
        }
    }

    /// The board's answer in the current deal, and the other candidates that would still fit once
    /// every answer that can come before it had been played.
    pub(super) fn look_alikes(&self, board: usize) -> (Word, Vec<Word>) {
        let before = if self.history.is_some() { board } else { self.answers.len() };
        let mask = |slot| {
            let others = (0..before).filter(|&other| other != board);
            let masks = others.map(|other| self.after_answer[other * self.masks.len() + slot]);
            masks.fold(self.start[slot], |mask, after| mask & after)
        };
        let words = self.layout.places(board, mask).map(|place| self.layout.candidates[place]);
        (self.answers[board], words.filter(|&word| word != self.answers[board]).collect())
    }

    /// What follows `guess`, whose [`Layout::codes`] are `codes`, on the current deal.
    pub(super) fn play(&mut self, guess: Word, codes: &[u8]) -> RolloutResult {
        let spare = self.spare.checked_sub(usize::from(!self.answers.contains(&guess)));
        self.unsolved.clear();
        self.unsolved.extend((0..self.answers.len()).map(|board| (board, 0)));
        dispatch!(Level::new(), simd => {
            self.layout.narrow(simd, codes, &self.start, &mut self.masks);
            if self.prices_stalls { self.pay_for_stalls(spare) } else { self.play_out(simd, spare) }
        })
    }

    /// Guessing a candidate misses with a known chance, and a guess wasted at one stall also helps
    /// the other boards, which discounts later ones. The constants were fitted: see docs/solver.md.
    #[inline(always)]
    fn pay_for_stalls(&mut self, spare: Option<usize>) -> RolloutResult {
        // `within` has the chances that no guess was wasted, and that at most one was.
        let (mut waste, mut weight, mut within) = (0.0, 1.0, [1.0_f32; 2]);
        while let Some(easiest) = self.play_to_stall() {
            let boards = self.unsolved.len() as f32;
            self.unsolved.swap(0, easiest);
            let (board, left) = self.unsolved.remove(0);
            let hit = 1.0 / left as f32;
            match self.objective {
                // A board with many candidates may need another guess, unless other answers will
                // narrow it anyway.
                Objective::Guesses => {
                    let (per_bit, discount, per_hit, per_alone) = (0.12, 0.65, 0.15, 0.25);
                    let alone = 1.0 / boards;
                    waste += weight * (1.0 - hit + per_bit * alone * alone * (bits(left) - 1.0));
                    weight *= discount + per_hit * hit - per_alone * alone;
                }
                // A miss delays every unsolved board. A stall that earlier misses have eased is mostly
                // put off to the end, where it delays few.
                Objective::Score => {
                    let (per_board, discount, per_hit) = (0.9, 0.24, 0.74);
                    waste += (1.0 - hit) * (weight * per_board * boards + (1.0 - weight));
                    weight *= discount + per_hit * hit;
                }
            }
            within = [within[0] * hit, within[1] * hit + within[0] * (1.0 - hit)];
            keep_common(&mut self.masks, &self.after_answer, board);
        }
        let win = spare.map_or(0.0, |spare| within.get(spare).copied().unwrap_or(1.0));
        RolloutResult { waste, loss: 1.0 - win }
    }

    #[inline(always)]
    fn play_out<S: Simd>(&mut self, simd: S, spare: Option<usize>) -> RolloutResult {
        let (mut waste, mut misses) = (0.0, 0);
        while let Some(easiest) = self.play_to_stall() {
            let (at, place, hit) = match self.weights {
                Some(weights) => self.likeliest(weights),
                None => {
                    let (board, left) = self.unsolved[easiest];
                    (easiest, self.layout.first_place(board, &self.masks), 1.0 / left as f32)
                }
            };
            let board = self.unsolved[at].0;
            // The chance of a miss is less noisy than this deal's luck.
            waste += self.objective.cost_of_miss(self.unsolved.len()) as f32 * (1.0 - hit);
            if place == self.layout.answer(board) {
                self.unsolved.remove(at);
                keep_common(&mut self.masks, &self.after_answer, board);
                continue;
            }
            misses += usize::from(!self.answers.contains(&self.layout.candidates[place]));
            let codes = codes_at(&self.layout, &mut self.cached_codes, place);
            self.layout.narrow(simd, &codes, &self.masks, &mut self.narrowed);
            std::mem::swap(&mut self.masks, &mut self.narrowed);
            // The hashed codes of long words may fail to rule the guess itself out.
            self.layout.rule_out(board, place, &mut self.masks);
        }
        RolloutResult { waste, loss: f32::from(spare.is_none_or(|spare| misses > spare)) }
    }

    /// The likeliest candidate of any shown board: the board's place among the unsolved ones, the
    /// candidate's among all candidates, and its chance.
    fn likeliest(&self, weights: &Weights) -> (usize, usize, f32) {
        let shown = if self.history.is_some() { 1 } else { self.unsolved.len() };
        let mut best = (0, 0, 0.0);
        for (at, &(board, _)) in self.unsolved[..shown].iter().enumerate() {
            let (mut total, mut heaviest) = (0, (0, 0));
            for place in self.layout.places(board, |slot| self.masks[slot]) {
                let weight = weights.of(self.layout.candidates[place]);
                total += weight;
                heaviest = heaviest.max((weight, place));
            }
            let chance = heaviest.0 as f32 / total as f32;
            if chance > best.2 {
                best = (at, heaviest.1, chance);
            }
        }
        best
    }

    /// Plays certain answers until there is none. Returns the place among the unsolved boards of
    /// the easiest that is shown, or none once all are solved.
    ///
    /// The loops here avoid branches, which the processor would mispredict.
    #[inline(always)]
    fn play_to_stall(&mut self) -> Option<usize> {
        let (boards, masks) = (&self.layout.boards[..], &mut self.masks[..]);
        let (counts, solved) = (&mut self.running_counts[..], &mut self.just_solved[..]);
        let in_order = self.history.is_some();
        while !self.unsolved.is_empty() {
            let mut total = 0;
            for (count, mask) in counts[1..].iter_mut().zip(&*masks) {
                total += mask.count_ones();
                *count = total;
            }
            let unsolved = &mut self.unsolved[..];
            let (mut kept, mut certain) = (0, 0);
            for at in 0..unsolved.len() {
                let board = unsolved[at].0;
                let left = counts[boards[board].end] - counts[boards[board].start];
                let is_certain = (left == 1) & !(in_order & (kept > 0));
                (unsolved[kept], solved[certain]) = ((board, left), board);
                kept += usize::from(!is_certain);
                certain += usize::from(is_certain);
            }
            if certain == 0 {
                let choices = if in_order { 1 } else { kept };
                return (0..choices).min_by_key(|&at| unsolved[at].1);
            }
            self.unsolved.truncate(kept);
            if kept > 0 {
                for &board in &solved[..certain] {
                    keep_common(masks, &self.after_answer, board);
                }
            }
        }
        None
    }
}

/// Narrows `masks` as playing the answer of `board` does.
#[inline(always)]
fn keep_common(masks: &mut [u64], after_answer: &[u64], board: usize) {
    let after = &after_answer[board * masks.len()..];
    masks.iter_mut().zip(after).for_each(|(mask, after)| *mask &= after);
}

#[inline(always)]
fn bits(candidates: u32) -> f32 {
    static SMALL: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|count| log2(count) as f32));
    SMALL.get(candidates as usize).copied().unwrap_or_else(|| log2(candidates as usize) as f32)
}

/// The codes of the candidate at `place`, from `cache` if that has room for them.
#[inline(always)]
fn codes_at<'a>(layout: &Layout, cache: &'a mut [Vec<u8>], place: usize) -> Cow<'a, [u8]> {
    let work_out = || layout.codes(layout.candidates[place]);
    let Some(codes) = cache.get_mut(place) else { return work_out().into() };
    if codes.is_empty() {
        *codes = work_out();
    }
    Cow::Borrowed(codes)
}
