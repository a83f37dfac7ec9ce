//! Sorting answers into groups by the colours that they give.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Column, Node, Row, Total};
use crate::math::GOLDEN_GAMMA;
use polydle_core::words::Word;

/// Words up to this long have few enough patterns for a slot each.
const MAX_UNHASHED_LENGTH: usize = 8;

/// Counts patterns. Short words index its slots directly; the codes of long ones are hashed.
pub(super) struct Tally {
    counts: Vec<u32>,
    /// The pattern that owns each slot in use, when hashing.
    owners: Vec<u32>,
    /// Slots in order of first use.
    used: Vec<u32>,
}

impl Tally {
    /// A tally for up to `answers` words of `length` tiles at a time.
    pub fn new(length: usize, answers: usize) -> Self {
        let hashed = length > MAX_UNHASHED_LENGTH;
        let slots =
            if hashed { (2 * answers).next_power_of_two() } else { 3_usize.pow(length as u32) };
        let owners = vec![0; if hashed { slots } else { 0 }];
        Self { counts: vec![0; slots], owners, used: vec![0; answers + 1] }
    }

    #[inline(always)]
    fn slot(&mut self, pattern: u32) -> usize {
        if self.owners.is_empty() {
            return pattern as usize;
        }
        let mask = self.counts.len() - 1;
        let mut slot = (u64::from(pattern).wrapping_mul(GOLDEN_GAMMA) >> 32) as usize & mask;
        while self.counts[slot] != 0 && self.owners[slot] != pattern {
            slot = (slot + 1) & mask;
        }
        self.owners[slot] = pattern;
        slot
    }

    /// Counts `patterns` and returns how many differ. The caller empties the slots used.
    fn add(&mut self, patterns: &[u32]) -> usize {
        let mut distinct = 0;
        for &pattern in patterns {
            let slot = self.slot(pattern);
            // Written every time and kept only if new: a branch here would often be mispredicted.
            self.used[distinct] = slot as u32;
            distinct += usize::from(self.counts[slot] == 0);
            self.counts[slot] += 1;
        }
        distinct
    }

    /// Empties the slots of so many `distinct` patterns, and gives their counts.
    fn take_sizes(&mut self, distinct: usize) -> impl Iterator<Item = u32> {
        self.used[..distinct].iter().map(|&slot| std::mem::take(&mut self.counts[slot as usize]))
    }

    /// The sum of `value` over the sizes of the groups of equal patterns.
    pub fn sum(&mut self, patterns: &[u32], value: impl Fn(u32) -> u64) -> u64 {
        let distinct = self.add(patterns);
        self.take_sizes(distinct).map(value).sum()
    }

    /// How the answers of `node` fall into groups, if their colours are `patterns`.
    pub fn shape(&mut self, node: Node, patterns: &[u32]) -> Shape {
        let distinct = self.add(patterns);
        let mut repeats = (patterns.len() - distinct) as Total;
        if node.table.is_weighted() {
            // Slots are listed in order of first use, so each comes up at its heaviest answer.
            let mut seen = 0;
            repeats = 0;
            for (&row, &pattern) in node.rows.iter().zip(patterns) {
                let is_first = seen < distinct && self.slot(pattern) == self.used[seen] as usize;
                seen += usize::from(is_first);
                repeats += if is_first { 0 } else { node.table.weight(row) };
            }
        }
        let largest = self.take_sizes(distinct).fold(0, u32::max);
        Shape { groups: distinct as u32, repeats, largest }
    }

    /// Groups the answers of `node`, whose colours under the guess in `column` are `patterns`.
    pub fn split(&mut self, node: Node, column: Column, patterns: &[u32]) -> Split {
        let distinct = self.add(patterns);
        let mut groups = Vec::with_capacity(distinct);
        let mut end = 0;
        for &slot in &self.used[..distinct] {
            // The count becomes a cursor, kept one too high so that the slot still looks used.
            let size = std::mem::replace(&mut self.counts[slot as usize], end + 1);
            groups.push(end..end + size);
            end += size;
        }
        let mut rows = vec![0; patterns.len()];
        for (&row, &pattern) in node.rows.iter().zip(patterns) {
            let slot = self.slot(pattern);
            rows[self.counts[slot] as usize - 1] = row;
            self.counts[slot] += 1;
        }
        self.take_sizes(distinct).for_each(drop);
        groups.retain(|group| node.table.own_column(rows[group.start as usize]) != column);
        Split { guess: node.table.pool.guess(column), rows, groups, codes: OnceLock::new() }
    }
}

/// A summary of the groups that a guess makes.
pub(super) struct Shape {
    pub groups: u32,
    /// The weight of all answers but the heaviest of each group.
    pub repeats: Total,
    /// The size of the largest group.
    pub largest: u32,
}

/// The groups that a guess leaves unsolved.
pub(super) struct Split {
    pub guess: Word,
    /// Its code against each legal guess, for demands that must list those.
    pub codes: OnceLock<Vec<u32>>,
    rows: Vec<Row>,
    groups: Vec<Range<u32>>,
}

impl Split {
    pub fn groups(&self) -> impl Iterator<Item = &[Row]> {
        self.groups.iter().map(|group| &self.rows[group.start as usize..group.end as usize])
    }
}
