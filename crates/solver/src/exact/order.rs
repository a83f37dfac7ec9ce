//! Which guesses to try first.

use std::collections::BinaryHeap;
use std::ops::Range;

use rayon::prelude::*;

use super::batch::MAX_PAIRWISE;
use super::scan::Rated;
use super::symmetry::Stabilizer;
use super::{Node, Result, Total, Worker};
use crate::math::product;

impl Worker<'_> {
    /// The `count` guesses with the lowest floors under `cutoff`, best first. Symmetric ones count once.
    pub fn lowest(&mut self, node: Node, count: usize, cutoff: Total) -> Result<Vec<Rated>> {
        let stabilizer = stabilizer_of(node);
        let mut lowest = self.in_shares(node, |worker, blocks| {
            let mut lowest = BinaryHeap::new();
            worker.scan(node, blocks, cutoff, &mut |rated| {
                if is_kept(node, stabilizer.as_ref(), rated) {
                    lowest.push(rated);
                }
                if lowest.len() > count {
                    lowest.pop();
                }
                lowest.peek().filter(|_| lowest.len() == count).map_or(cutoff, |worst| worst.floor)
            })?;
            Ok(lowest.into_vec())
        })?;
        lowest.sort();
        lowest.truncate(count);
        Ok(lowest)
    }

    /// Runs `scan` over all blocks, shared among the threads if the position is large.
    fn in_shares(
        &mut self,
        node: Node,
        scan: impl Fn(&mut Worker, Range<usize>) -> Result<Vec<Rated>> + Sync,
    ) -> Result<Vec<Rated>> {
        let (search, blocks) = (self.search, node.table.pool.blocks());
        if !search.parallel || node.size() <= MAX_PAIRWISE {
            return scan(self, 0..blocks);
        }
        let share = blocks.div_ceil(4 * rayon::current_num_threads());
        let scan = |first| scan(&mut search.worker(node), first..blocks.min(first + share));
        let shares = (0..blocks).into_par_iter().step_by(share).map(scan);
        Ok(shares.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Every guess with a floor under `cutoff`, best first. Symmetric ones count once.
    pub fn all_under(&mut self, node: Node, cutoff: Total) -> Result<Vec<Rated>> {
        self.all_kept(node, cutoff, stabilizer_of(node).as_ref())
    }

    /// As [`Worker::all_under`], with only the symmetries of `stabilizer`.
    pub fn all_kept(
        &mut self,
        node: Node,
        cutoff: Total,
        stabilizer: Option<&Stabilizer>,
    ) -> Result<Vec<Rated>> {
        let guesses = self.in_shares(node, |worker, blocks| {
            let mut guesses = Vec::new();
            worker.scan(node, blocks, cutoff, &mut |rated| {
                if is_kept(node, stabilizer, rated) {
                    guesses.push(rated);
                }
                cutoff
            })?;
            Ok(guesses)
        })?;
        Ok(sorted_by_floor(guesses))
    }

    /// Puts first the guesses whose groups look the easiest to finish.
    pub fn sort_by_estimate(&mut self, node: Node, guesses: &mut [Rated]) -> Result<()> {
        let weight = node.weight();
        guesses.sort_by_cached_key(|rated| {
            node.table.color(rated.column, node.rows, &mut self.patterns);
            let excess = self.tally.sum(&self.patterns, |size| likely_excess(size, node.left - 1));
            // Each answer is taken to have the mean weight.
            u128::from(rated.floor) * u128::from(UNIT) * u128::from(node.size())
                + u128::from(excess) * u128::from(weight)
        });
        self.search.spend_singly(product(node.rows.len(), guesses.len()))
    }
}

fn stabilizer_of(node: Node) -> Option<Stabilizer> {
    node.symmetry()?.stabilizer(node)
}

#[inline]
fn is_kept(node: Node, stabilizer: Option<&Stabilizer>, guess: Rated) -> bool {
    let table = node.table;
    stabilizer.is_none_or(|it| it.is_first(table.list.tiles(table.pool.guess(guess.column))))
}

/// Sorts guesses that come in column order. Without weights their floors are many and span a small
/// range, which suits a counting sort.
fn sorted_by_floor(mut guesses: Vec<Rated>) -> Vec<Rated> {
    let floors = || guesses.iter().map(|rated| rated.floor);
    let (least, most) = (floors().min().unwrap_or(0), floors().max().unwrap_or(0));
    if most - least >= guesses.len() as Total {
        guesses.sort_unstable();
        return guesses;
    }
    let mut starts = vec![0; (most - least) as usize + 2];
    floors().for_each(|floor| starts[(floor - least) as usize + 1] += 1);
    for index in 1..starts.len() {
        starts[index] += starts[index - 1];
    }
    let mut sorted = guesses.clone();
    for rated in guesses {
        let start = &mut starts[(rated.floor - least) as usize];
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
    if size > 1 && left <= 1 {
        return UNIT << 30;
    }
    if size <= 2 {
        return 0;
    }
    let whole = size.ilog2();
    let sixteenths = u64::from(16 * whole + ((16 * size) >> whole) - 16);
    u64::from(size) * sixteenths * sixteenths
}
