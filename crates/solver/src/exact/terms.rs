//! Colours stored as sums of a few shared rows.
//!
//! The colours of a guess's E's depend only on where the answer has its E's. So an answer's codes are
//! a sum with one term for each of its tiles. A few hundred terms serve thousands of answers, and stay
//! in the processor's cache where a row for each answer would not.

use std::array::from_fn;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use rustc_hash::FxHashMap;

use super::{Column, Table, WordleList};
use crate::kernel::{LANES, Lanes, TILES_PER_BYTE};
use polydle_core::words::NO_TILE;

/// Only words whose code fits a byte have terms.
pub(super) const MAX_TERMS: usize = TILES_PER_BYTE;

/// The terms of one answer. Term 0 is all zeros.
pub(super) type Sum = [u16; MAX_TERMS];

/// The terms of some answers, under each guess of a pool.
pub(super) struct Terms {
    pub sums: Vec<Sum>,
    terms: usize,
    /// For each block in turn, a row for each term.
    rows: Vec<Lanes>,
}

impl Terms {
    /// The terms of the answers of `table`, if `pays` holds of their number.
    pub fn new(list: WordleList, table: &Table, pays: impl Fn(usize) -> bool) -> Option<Self> {
        if list.length() > MAX_TERMS {
            return None;
        }
        // Each term as a word with one kind of tile, and blanks.
        let mut terms = vec![[NO_TILE; MAX_TERMS]];
        let mut indexes = FxHashMap::default();
        let mut sums = vec![[0; MAX_TERMS]; table.len()];
        for (sum, tiles) in sums.iter_mut().zip(table.answers.iter().map(|&it| list.tiles(it))) {
            for (place, tile) in tiles.iter().enumerate().filter(|it| !tiles[..it.0].contains(it.1))
            {
                let term = from_fn(|at| if tiles.get(at) == Some(tile) { *tile } else { NO_TILE });
                sum[place] = *indexes.entry(term).or_insert_with(|| {
                    terms.push(term);
                    terms.len() as u16 - 1
                });
            }
        }
        if !pays(terms.len()) {
            return None;
        }
        let mut rows = vec![Lanes::ZERO; terms.len() * table.pool.blocks()];
        for (index, term) in terms.iter().enumerate().skip(1) {
            let codes = table.pool.columns().color_answer(&term[..list.length()]);
            for (block, codes) in codes.into_iter().enumerate() {
                rows[block * terms.len() + index] = codes;
            }
        }
        Some(Self { sums, terms: terms.len(), rows })
    }

    pub fn block(&self, block: usize) -> &[Lanes] {
        &self.rows[block * self.terms..][..self.terms]
    }

    /// The terms of `sums`, once each and in order.
    pub fn used_by(&self, sums: &[Sum]) -> Vec<u16> {
        let mut is_used = vec![false; self.terms];
        sums.iter().flatten().for_each(|&term| is_used[usize::from(term)] = true);
        (0..).zip(is_used).filter_map(|(term, is_used)| is_used.then_some(term)).collect()
    }

    /// Reads the rows of the terms `used` into the cache. In so tight a loop, far more of the misses
    /// overlap than while the rows are added up.
    pub fn warm(&self, block: usize, used: &[u16]) {
        let terms = self.block(block);
        black_box(used.iter().fold(0, |any, &term| any | terms[usize::from(term)].0[0]));
    }

    /// Writes the codes of each of `sums` under the guesses of `block`.
    pub fn add_up(&self, level: Level, block: usize, sums: &[Sum], codes: &mut [Lanes]) {
        let terms = self.block(block);
        dispatch!(level, simd => for (codes, &sum) in codes.iter_mut().zip(sums) {
            codes.0 = add(simd, terms, sum).to_array();
        });
    }

    /// The code of any answer under one guess.
    #[inline]
    pub fn codes_of(&self, column: Column) -> impl Fn(Sum) -> u8 {
        let (terms, lane) = (self.block(column as usize / LANES), column as usize % LANES);
        move |sum| sum.into_iter().map(|index| terms[usize::from(index)].0[lane]).sum()
    }
}

/// One answer's codes, from the terms of a block.
#[inline(always)]
pub(super) fn add<S: Simd>(simd: S, terms: &[Lanes], sum: Sum) -> u8x64<S> {
    let mut codes = u8x64::splat(simd, 0);
    for index in sum {
        codes += u8x64::load_array_ref(simd, &terms[usize::from(index)].0);
    }
    codes
}
