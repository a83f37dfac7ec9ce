//! Which guesses to try first.

use std::collections::BinaryHeap;
use std::ops::Range;

use rayon::prelude::*;

use super::Stopped;
use super::node::{NEVER, Node, Total, floor_by_size};
use super::pairwise::MAX_PAIRWISE;
use super::scan::Rated;
use super::search::Worker;
use crate::solver::math::product;

impl Worker<'_> {
    /// The `count` guesses with the lowest floors under `cutoff`, best first.
    pub fn lowest(
        &mut self,
        node: Node<'_>,
        count: usize,
        cutoff: Total,
    ) -> Result<Vec<Rated>, Stopped> {
        let (search, blocks) = (self.search, node.table.pool.blocks());
        if !search.parallel || node.size() <= MAX_PAIRWISE {
            return self.lowest_in(node, 0..blocks, count, cutoff);
        }
        let share = blocks.div_ceil(4 * rayon::current_num_threads());
        let shares = (0..blocks).into_par_iter().step_by(share).map(|first| {
            search.worker(node).lowest_in(node, first..blocks.min(first + share), count, cutoff)
        });
        let mut lowest = shares.collect::<Result<Vec<_>, _>>()?.concat();
        lowest.sort();
        lowest.truncate(count);
        Ok(lowest)
    }

    fn lowest_in(
        &mut self,
        node: Node<'_>,
        blocks: Range<usize>,
        count: usize,
        cutoff: Total,
    ) -> Result<Vec<Rated>, Stopped> {
        let mut lowest = BinaryHeap::new();
        self.scan(node, blocks, cutoff, |rated| {
            lowest.push(rated);
            if lowest.len() > count {
                lowest.pop();
            }
            lowest.peek().filter(|_| lowest.len() == count).map_or(cutoff, |worst| worst.floor)
        })?;
        Ok(lowest.into_sorted_vec())
    }

    /// Every guess with a floor under `cutoff`, best first.
    pub fn all_under(&mut self, node: Node<'_>, cutoff: Total) -> Result<Vec<Rated>, Stopped> {
        let mut guesses = Vec::new();
        self.scan(node, 0..node.table.pool.blocks(), cutoff, |rated| {
            guesses.push(rated);
            cutoff
        })?;
        Ok(sorted_by_floor(&guesses))
    }

    /// Puts first the guesses whose groups look the easiest to finish.
    pub fn sort_by_estimate(
        &mut self,
        node: Node<'_>,
        guesses: &mut [Rated],
    ) -> Result<(), Stopped> {
        guesses.sort_by_cached_key(|rated| {
            node.table.color(rated.column, node.rows, &mut self.patterns);
            let mut estimate = u64::from(rated.floor) * UNIT;
            self.tally.sizes(&self.patterns, |size| estimate += likely_excess(size, node.left - 1));
            estimate
        });
        self.search.spend_singly(product(node.rows.len(), guesses.len()))
    }
}

/// A stable counting sort: floors are many and span a small range.
fn sorted_by_floor(guesses: &[Rated]) -> Vec<Rated> {
    let floors = || guesses.iter().map(|rated| rated.floor as usize);
    let (Some(least), Some(most)) = (floors().min(), floors().max()) else { return Vec::new() };
    let mut starts = vec![0; most - least + 2];
    floors().for_each(|floor| starts[floor - least + 1] += 1);
    for index in 1..starts.len() {
        starts[index] += starts[index - 1];
    }
    let mut sorted = guesses.to_vec();
    for &rated in guesses {
        let start = &mut starts[rated.floor as usize - least];
        sorted[*start] = rated;
        *start += 1;
    }
    sorted
}

/// One guess, in the fixed-point numbers of estimates. Integers keep the order the same everywhere.
const UNIT: u64 = 80 * 16 * 16;

/// By how much a group of `size` answers is likely to cost more than its floor: about
/// (log2 size)^2 / 80 guesses for each. Only the order of guesses depends on this.
fn likely_excess(size: u32, left: u32) -> u64 {
    if floor_by_size(size, left, size) == NEVER {
        return u64::from(NEVER) * UNIT;
    }
    if size <= 2 {
        return 0;
    }
    let whole = size.ilog2();
    let sixteenths = u64::from(16 * whole + ((16 * size) >> whole) - 16);
    u64::from(size) * sixteenths * sixteenths
}
