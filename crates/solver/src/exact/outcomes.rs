//! Rating a whole block of guesses where the feedback has few outcomes, by counting each outcome.
//!
//! If no guess leaves more than k groups unsolved, a group has one answer that takes one more guess,
//! k that take two, k² that take three, and so on. So here a floor goes by the sizes of the groups,
//! and an answer *repeats* once for each guess that it needs beyond the second.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::{Node, Total};
use crate::kernel::{LANES, Lanes, Pattern};
use polydle_core::words::WordList;

/// With more, comparing or sorting the answers is quicker, and groups are seldom too large.
const MAX_OUTCOMES: usize = 64;
/// Up to so many answers for each outcome, a guess's number of groups says nearly all.
const MAX_MARKED: usize = 2;
/// How many outcomes one pass over the answers takes. A vector looks bytes up among 16 entries, and
/// the last stands for the outcomes of other passes.
const PASS: usize = 15;
/// For each two outcomes, what they add to the halves of a byte.
const HALVES: [[u8; LANES]; 8] = {
    let (mut tables, mut pair) = ([[0; LANES]; 8], 0);
    while pair < tables.len() {
        tables[pair] = look_up_table(2 * pair, 4);
        pair += 1;
    }
    tables
};
/// An answer's repeats are counted up to this many.
const MAX_DEPTH: usize = 8;

/// The rows that a guess can be told, numbered from 0.
pub(super) struct Outcomes {
    /// By the row's code.
    numbers: Vec<u8>,
    pub count: usize,
}

impl Outcomes {
    /// `None` unless they are few.
    pub fn of(list: &WordList) -> Option<Self> {
        let shown = list.feedback().table()?.shown()?;
        let (mut numbers, mut count) = (vec![u8::MAX; shown.len()], 0);
        for &code in shown {
            if numbers[code as usize] == u8::MAX {
                numbers[code as usize] = (count < MAX_OUTCOMES).then_some(count as u8)?;
                count += 1;
            }
        }
        Some(Self { numbers, count })
    }

    /// The numbers of a block's codes, which have a row for each of their bytes.
    pub fn number(&self, codes: &[Lanes]) -> Lanes {
        let mut whole = [0; LANES];
        for bytes in codes {
            whole = std::array::from_fn(|lane| Pattern::then(whole[lane], bytes.0[lane]));
        }
        Lanes(whole.map(|code: u32| self.numbers[code as usize]))
    }
}

/// The stored outcomes of one position's answers.
pub(super) struct Counter<'a> {
    outcomes: usize,
    rows: Vec<&'a [Lanes]>,
    /// Empty if the answers weigh the same.
    weights: Vec<Total>,
    /// The most answers of a group that one more guess finds, that two do, and so on.
    capacities: Vec<u16>,
    /// What the repeats weigh, for each guess of the last block that was within the limit.
    pub repeats: [Total; LANES],
}

impl<'a> Counter<'a> {
    /// `None` unless the table of `node` is filled with few outcomes.
    pub fn new(node: Node<'a>) -> Option<Self> {
        let Node { table, rows, .. } = node;
        let branches = u16::from(node.branches.filter(|_| table.is_filled())?);
        let next = |found: &u16| found.checked_mul(branches)?.checked_add(1);
        let capacities = std::iter::successors(Some(1), next).take(MAX_DEPTH);
        Some(Self {
            outcomes: table.outcomes.as_ref()?.count,
            rows: rows.iter().map(|&row| table.row(row)).collect(),
            weights: node.weights(),
            capacities: capacities.take_while(|&found| u32::from(found) < node.size()).collect(),
            repeats: [0; LANES],
        })
    }

    fn only_marks(&self) -> bool {
        self.weights.is_empty() && self.rows.len() <= MAX_MARKED * self.outcomes
    }

    /// What rating one guess costs, in colourings.
    pub fn work(&self) -> usize {
        let passes = if self.only_marks() { 1 } else { self.outcomes.div_ceil(8) * 2 };
        self.rows.len() * passes * if self.weights.is_empty() { 1 } else { 3 }
    }

    /// How many groups each guess of `block` makes, and a bit for each whose repeats weigh no more
    /// than `limit`.
    #[inline(always)]
    pub fn rate<S: Simd>(&mut self, simd: S, block: usize, limit: Total) -> (u8x64<S>, u64) {
        if self.only_marks() {
            let (groups, size) = (self.mark(simd, block), self.rows.len() as Total);
            let within = groups.simd_ge(size.saturating_sub(limit) as u8).to_bitmask();
            if within != 0 {
                self.repeats = groups.to_array().map(|groups| size - Total::from(groups));
            }
            return (groups, within);
        }
        let groups =
            if self.weights.is_empty() { self.count(simd, block) } else { self.weigh(simd, block) };
        let mut within = 0;
        for lane in 0..LANES {
            within |= u64::from(self.repeats[lane] <= limit) << lane;
        }
        (groups, within)
    }

    /// Sets a bit for each outcome that occurs, and counts the bits.
    #[inline(always)]
    fn mark<S: Simd>(&self, simd: S, block: usize) -> u8x64<S> {
        let low = u8x64::load_array_ref(simd, &const { look_up_table(0, 1) });
        let high = u8x64::load_array_ref(simd, &const { look_up_table(8, 1) });
        let mut groups = u8x64::splat(simd, 0);
        for pass in 0..self.outcomes.div_ceil(PASS) {
            let mut seen = [u8x64::splat(simd, 0); 2];
            for row in &self.rows {
                let entries = entries(simd, &row[block], pass);
                seen[0] |= low.swizzle_dyn_within_blocks(entries);
                seen[1] |= high.swizzle_dyn_within_blocks(entries);
            }
            groups += seen[0].count_ones() + seen[1].count_ones();
        }
        groups
    }

    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, block: usize) -> u8x64<S> {
        let zero = u8x64::splat(simd, 0);
        let (mut groups, mut repeats) = ([0; LANES], [0_u16; LANES]);
        for pass in 0..self.outcomes.div_ceil(PASS) {
            let mut sizes = [[0_u16; LANES]; PASS];
            // Counts grow in half bytes, then in bytes, for as long as each is sure to hold them.
            for rows in self.rows.chunks(255) {
                let mut counts = [zero; PASS + 1];
                for rows in rows.chunks(15) {
                    let mut halves = [zero; HALVES.len()];
                    for row in rows {
                        let entries = entries(simd, &row[block], pass);
                        for (halves, table) in halves.iter_mut().zip(&HALVES) {
                            *halves += u8x64::load_array_ref(simd, table)
                                .swizzle_dyn_within_blocks(entries);
                        }
                    }
                    for (pair, halves) in halves.into_iter().enumerate() {
                        counts[2 * pair] += halves & 15;
                        counts[2 * pair + 1] += halves >> 4;
                    }
                }
                for (sizes, counts) in sizes.iter_mut().zip(counts) {
                    let counts = counts.to_array();
                    (0..LANES).for_each(|lane| sizes[lane] += u16::from(counts[lane]));
                }
            }
            for sizes in &sizes {
                (0..LANES).for_each(|lane| groups[lane] += u8::from(sizes[lane] > 0));
            }
            // A table that is filled has too few answers for these sums to overflow.
            for &found in &self.capacities {
                for sizes in &sizes {
                    (0..LANES).for_each(|lane| repeats[lane] += sizes[lane].saturating_sub(found));
                }
            }
        }
        (0..LANES).for_each(|lane| self.repeats[lane] = repeats[lane].into());
        u8x64::load_array_ref(simd, &groups)
    }

    /// Answers come heaviest first, so each repeats by how many of its group came before it.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, block: usize) -> u8x64<S> {
        let zero = u8x64::splat(simd, 0);
        let (mut counts, mut repeats) = ([zero; MAX_OUTCOMES], [0; LANES]);
        for (row, &weight) in self.rows.iter().zip(&self.weights) {
            let outcomes = u8x64::load_array_ref(simd, &row[block].0);
            let (mut earlier, mut times) = (zero, zero);
            for (outcome, counts) in (0..).zip(&mut counts[..self.outcomes]) {
                let is_it = outcomes.simd_eq(outcome).to_vector().cast_unsigned();
                earlier |= *counts & is_it;
                *counts = counts.saturating_add(is_it & 1);
            }
            for &found in self.capacities.iter().filter(|&&found| found <= u8::MAX.into()) {
                times -= earlier.simd_ge(found as u8).to_vector().cast_unsigned();
            }
            let times = times.to_array();
            (0..LANES).for_each(|lane| repeats[lane] += Total::from(times[lane]) * weight);
        }
        self.repeats = repeats;
        let mut groups = zero;
        for counts in &counts[..self.outcomes] {
            groups += counts.min(1);
        }
        groups
    }
}

/// Gives each outcome from `first` on a field of so many `bits`, as far as a byte holds them.
const fn look_up_table(first: usize, bits: usize) -> [u8; LANES] {
    let (mut table, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        let entry = lane % (PASS + 1);
        if first <= entry && entry < PASS && (entry - first) * bits < 8 {
            table[lane] = 1 << ((entry - first) * bits);
        }
        lane += 1;
    }
    table
}

#[inline(always)]
fn entries<S: Simd>(simd: S, outcomes: &Lanes, pass: usize) -> u8x64<S> {
    (u8x64::load_array_ref(simd, &outcomes.0) - (pass * PASS) as u8).min(PASS as u8)
}
