//! The candidates of all unsolved boards side by side, so that a guess is coloured against them in
//! one pass and what each board still allows is a run of bit masks.

use std::ops::Range;

use fearless_simd::Simd;

use super::Position;
use crate::kernel::{Columns, LANES, mark_equal};
use crate::math::ones;
use polydle_core::words::{Word, WordList};

/// One mask: 64 candidates of one board.
struct Slot {
    /// Where they are among all candidates. Boards of one group share their blocks.
    block: usize,
    /// Where the board's answer is among all candidates, in the current deal.
    answer: usize,
}

pub(super) struct Layout<'a> {
    list: &'a WordList,
    /// Every set's candidates, each set filled up to whole blocks.
    pub(super) candidates: Vec<Word>,
    columns: Columns,
    slots: Vec<Slot>,
    /// Each board's slots: the shown boards, then the hidden ones.
    pub(super) boards: Vec<Range<usize>>,
    /// The masks that allow every candidate and none of the filling.
    pub(super) full: Vec<u64>,
}

impl<'a> Layout<'a> {
    /// None if no board is open.
    pub(super) fn new(position: &'a Position) -> Option<Layout<'a>> {
        let list = position.shown.first()?.set.list();
        let (mut candidates, mut slots) = (Vec::new(), Vec::new());
        let (mut boards, mut full) = (Vec::new(), Vec::new());
        for group in position.all() {
            let (words, first_block) = (group.set.words(), candidates.len() / LANES);
            candidates.extend(words);
            candidates.resize(candidates.len().next_multiple_of(LANES), words[0]);
            for _ in 0..group.boards {
                let first_slot = slots.len();
                for (block, words) in (first_block..).zip(words.chunks(LANES)) {
                    slots.push(Slot { block, answer: 0 });
                    full.push(u64::MAX >> (LANES - words.len()));
                }
                boards.push(first_slot..slots.len());
            }
        }
        let columns = Columns::new(list, &candidates);
        Some(Layout { list, candidates, columns, slots, boards, full })
    }

    /// The colours of `guess` against every candidate. Those of long words are hashed to a byte,
    /// which merges a few groups and does an estimate no harm.
    pub(super) fn codes(&self, guess: Word) -> Vec<u8> {
        self.columns.codes(self.list.tiles(guess))
    }

    /// Sets each board's answer, given as a place among its own candidates.
    pub(super) fn deal(&mut self, deal: &[usize]) {
        for (board, &card) in self.boards.iter().zip(deal) {
            let answer = self.slots[board.start].block * LANES + card;
            self.slots[board.clone()].iter_mut().for_each(|slot| slot.answer = answer);
        }
    }

    /// The place of a board's answer among all candidates, in the current deal.
    pub(super) fn answer(&self, board: usize) -> usize {
        self.slots[self.boards[board].start].answer
    }

    /// The place of the first candidate that `masks` allow on `board`.
    #[inline(always)]
    pub(super) fn first_place(&self, board: usize, masks: &[u64]) -> usize {
        let slots = &self.boards[board];
        let slot = slots.clone().find(|&slot| masks[slot] != 0).unwrap_or(slots.start);
        self.slots[slot].block * LANES + masks[slot].trailing_zeros() as usize
    }

    /// The places of the candidates of `board` that are allowed by the `mask` of each slot.
    pub fn places(&self, board: usize, mask: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        self.boards[board].clone().flat_map(move |slot| {
            let first = self.slots[slot].block * LANES;
            ones(mask(slot)).map(move |bit| first + bit)
        })
    }

    /// Clears the bit of the candidate of `board` at `place`.
    #[inline(always)]
    pub(super) fn rule_out(&self, board: usize, place: usize, masks: &mut [u64]) {
        let first = self.boards[board].start;
        masks[first + place / LANES - self.slots[first].block] &= !(1 << (place % LANES));
    }

    /// Writes the masks of `from` that are left by a guess with these `codes`.
    #[inline(always)]
    pub(super) fn narrow<S: Simd>(&self, simd: S, codes: &[u8], from: &[u64], to: &mut [u64]) {
        let blocks = codes.as_chunks::<LANES>().0;
        for ((slot, from), to) in self.slots.iter().zip(from).zip(to) {
            *to = from & mark_equal(simd, &blocks[slot.block], codes[slot.answer]);
        }
    }
}
