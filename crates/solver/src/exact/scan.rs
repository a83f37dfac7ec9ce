//! Finding the floor of every legal guess, which is where a search spends its time.
//!
//! An answer whose colours repeat a heavier one's needs a third guess; any other needs two, or one if
//! it is the guess.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::Stopped;
use super::batch::{Batch, Rater, at_least};
use super::demands::Demands;
use super::node::{Node, Total};
use super::outcomes::Counter;
use super::pool::{Column, column_at};
use super::supersets::{MIN_HELPED, STRETCH, Superset};
use super::worker::{Scratch, Worker};
use crate::kernel::{Columns, LANES, Lanes};
use crate::math::{ones, product};

/// From this many answers, scattered guesses are quicker coloured afresh than picked from a table.
const MAX_PICKED: u32 = 40;

/// A guess and the least total that it could reach. Better guesses sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rated {
    pub floor: Total,
    pub column: Column,
    /// How many groups it makes.
    pub groups: u32,
}

/// What a scan is looking for, and whom it tells.
struct Sieve<'a> {
    node: Node<'a>,
    weight: Total,
    /// A bit for each guess that could be the answer.
    winners: &'a [u64],
    cutoff: Total,
    visit: &'a mut dyn FnMut(Rated) -> Total,
}

impl Sieve<'_> {
    /// The most that a guess's repeats may weigh. `None` if no guess can get under the cutoff.
    #[inline]
    fn limit(&self, could_win: bool) -> Option<Total> {
        let heaviest = if could_win { self.node.table.weight(self.node.rows[0]) } else { 0 };
        let limit = self.cutoff.checked_sub(2 * self.weight - heaviest + 1)?;
        // With two guesses left, the first must tell all the answers apart.
        Some(if self.node.left == 2 { 0 } else { limit })
    }

    /// As [`Sieve::limit`] for one block. `None` too if none of its guesses makes enough groups.
    #[inline(always)]
    fn limit_in(&self, block: usize) -> Option<Total> {
        let least = self.node.weight_after(self.node.table.pool.max_groups(block));
        self.limit(self.winners[block] != 0).filter(|&limit| least <= limit)
    }

    #[inline]
    fn offer(&mut self, column: Column, (groups, repeats): (u32, Total)) {
        let Node { table, rows, left, .. } = self.node;
        let mut floor = 2 * self.weight + repeats;
        if self.winners[column as usize / LANES] >> (column as usize % LANES) & 1 == 1 {
            let own =
                rows.iter().find(|&&row| !table.is_weighted() || table.own_column(row) == column);
            floor -= own.map_or(0, |&row| table.weight(row));
        }
        if floor < self.cutoff && groups > 1 && (left > 2 || repeats == 0) {
            self.cutoff = (self.visit)(Rated { floor, column, groups });
        }
    }
}

impl Worker<'_> {
    /// Shows `visit` each legal guess in `blocks` whose floor is under `cutoff`, in column order,
    /// leaving out those that tell nothing. `visit` returns the cutoff from there on, which may
    /// only fall. The result is the [`Node::branches`] of those blocks.
    pub fn scan(
        &mut self,
        node: Node<'_>,
        blocks: Range<usize>,
        cutoff: Total,
        visit: &mut dyn FnMut(Rated) -> Total,
    ) -> Result<Option<u8>, Stopped> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let Scratch { wanted, winners, colors } = &mut scratch;
        node.table.pool.legal(node.demands, wanted);
        winners.clear();
        winners.resize(wanted.len(), 0);
        for &row in node.rows {
            let column = node.table.own_column(row) as usize;
            winners[column / LANES] |= 1 << (column % LANES);
        }
        let sieve = Sieve { node, weight: node.weight(), winners, cutoff, visit };
        if let Some(counter) = Counter::new(node) {
            let outcome = self.scan_counted(sieve, counter, blocks, wanted);
            self.scratch = scratch;
            return outcome.map(Some);
        }
        let rater = Rater::suits(node).then(|| Rater::new(node, colors));
        let count: u32 = wanted[blocks.clone()].iter().map(|bits| bits.count_ones()).sum();
        let occupied = wanted[blocks.clone()].iter().filter(|&&bits| bits != 0).count();
        // Picking a guess out costs about as much as half a block of terms, or a quarter of one of rows.
        let is_sparse = count as usize <= occupied * if node.table.terms.is_some() { 2 } else { 4 };
        let outcome = match rater {
            Some(rater) if is_sparse && node.size() < MAX_PICKED => {
                self.scan_picked(sieve, rater, blocks, wanted)
            }
            rater => self.scan_blocks(sieve, rater, blocks, wanted, is_sparse),
        };
        self.scratch = scratch;
        outcome.map(|()| node.branches)
    }

    /// Counts few outcomes, and returns the most groups that a guess leaves unsolved.
    fn scan_counted(
        &self,
        mut sieve: Sieve<'_>,
        mut counter: Counter<'_>,
        blocks: Range<usize>,
        wanted: &[u64],
    ) -> Result<u8, Stopped> {
        let blocks = blocks.filter(|&block| wanted[block] != 0);
        self.search.spend(product(counter.work(), blocks.clone().count() * LANES))?;
        dispatch!(Level::new(), simd => {
            let zero = u8x64::splat(simd, 0);
            let mut branches = zero;
            for block in blocks {
                let (wanted, winners) = (wanted[block], sieve.winners[block]);
                let limit = sieve.limit(winners != 0);
                let (groups, within) = counter.rate(simd, block, limit.unwrap_or(0));
                let unsolved = mask8x64::from_bitmask(simd, winners).select(groups - 1, groups);
                branches = branches.max(mask8x64::from_bitmask(simd, wanted).select(unsolved, zero));
                for lane in ones(within & limit.map_or(0, |_| wanted)) {
                    sieve.offer(column_at(block, lane), (groups[lane].into(), counter.repeats[lane]));
                }
            }
            Ok(branches.to_array().into_iter().fold(0, u8::max))
        })
    }

    /// Gathers the guesses into batches, as suits few answers and few legal guesses.
    fn scan_picked(
        &mut self,
        mut sieve: Sieve<'_>,
        mut rater: Rater<'_>,
        blocks: Range<usize>,
        wanted: &[u64],
    ) -> Result<(), Stopped> {
        let mut picked = Vec::with_capacity(2 * LANES);
        for block in blocks.clone() {
            if wanted[block] != 0 && sieve.limit_in(block).is_some() {
                picked.extend(ones(wanted[block]).map(|lane| column_at(block, lane)));
            }
            while picked.len() >= LANES || block + 1 == blocks.end && !picked.is_empty() {
                let batch = &picked[..picked.len().min(LANES)];
                let Some(limit) = sieve.limit(true) else { return Ok(()) };
                self.search.spend_singly(product(sieve.node.rows.len(), batch.len()))?;
                let within = rater.rate(Batch::Picked(batch), limit);
                ones(within).for_each(|lane| sieve.offer(batch[lane], rater.rating(lane)));
                picked.drain(..batch.len());
            }
        }
        Ok(())
    }

    /// Takes a block at once if enough of it is wanted, and otherwise one guess at a time.
    fn scan_blocks(
        &mut self,
        mut sieve: Sieve<'_>,
        mut rater: Option<Rater<'_>>,
        blocks: Range<usize>,
        wanted: &[u64],
        is_sparse: bool,
    ) -> Result<(), Stopped> {
        let (node, mut answers, mut batches) = (sieve.node, None, 0);
        let superset = node.superset.filter(|_| !is_sparse && node.size() >= MIN_HELPED);
        let least_in_batch =
            if node.size() < MIN_HELPED { 0 } else { (node.size() / 6).min(LANES as u32 / 4) };
        for block in blocks {
            let mut wanted = wanted[block];
            let Some(limit) = sieve.limit_in(block).filter(|_| wanted != 0) else { continue };
            if let Some(superset) = superset {
                let least = Total::from(node.size()).saturating_sub(limit).min(255) as u8;
                wanted &= at_least(self.groups_of(superset, node, block)?, least);
            }
            if let Some(rater) = rater.as_mut().filter(|_| wanted.count_ones() > least_in_batch) {
                let within = rater.rate(Batch::Block(block, wanted), limit);
                ones(within)
                    .for_each(|lane| sieve.offer(column_at(block, lane), rater.rating(lane)));
                batches += 1;
                continue;
            }
            for column in ones(wanted).map(|lane| column_at(block, lane)) {
                let answers = answers.get_or_insert_with(|| node.table.answer_columns(node.rows));
                self.search.spend_singly(node.size().into())?;
                sieve.offer(column, self.rate_one(node, answers, column));
            }
        }
        self.search.spend(product(node.rows.len(), batches * LANES))
    }

    /// How many groups each guess of `block` splits `superset` into.
    fn groups_of<'s>(
        &mut self,
        superset: &'s Superset,
        within: Node<'_>,
        block: usize,
    ) -> Result<&'s Lanes, Stopped> {
        let stretch = &superset.groups[block / STRETCH];
        if let Some(groups) = stretch.get() {
            return Ok(&groups[block % STRETCH]);
        }
        let (table, first) = (within.table, block - block % STRETCH);
        let node = Node {
            rows: &superset.rows,
            demands: &Demands::default(),
            left: 3,
            superset: None,
            ..within
        };
        let blocks = first..table.pool.blocks().min(first + STRETCH);
        let mut groups = Box::new([Lanes::ZERO; STRETCH]);
        if Rater::suits(node) {
            self.search.spend(product(node.rows.len(), STRETCH * LANES))?;
            let mut colors = Vec::new();
            let mut rater = Rater::new(node, &mut colors);
            blocks.for_each(|block| groups[block - first] = rater.groups(block));
        } else {
            let answers = table.answer_columns(node.rows);
            for column in first * LANES..table.pool.len().min(blocks.end * LANES) {
                self.search.spend_singly(node.size().into())?;
                let (count, _) = self.rate_one(node, &answers, column as Column);
                groups[column / LANES - first].0[column % LANES] = count.min(255) as u8;
            }
        }
        Ok(&stretch.get_or_init(|| groups)[block % STRETCH])
    }

    /// How many groups a guess splits `answers` into, and what its repeats weigh.
    pub fn rate_one(&mut self, node: Node<'_>, answers: &Columns, column: Column) -> (u32, Total) {
        let guess = node.table.list.tiles(node.table.pool.guess(column));
        if answers.bytes_in_code() > 1 || node.table.is_weighted() || node.branches.is_some() {
            self.patterns.resize(answers.len(), 0);
            answers.color_guess(guess, &mut self.patterns);
            if node.branches.is_some() {
                let split = self.tally.split(node, column, &self.patterns);
                let groups = split.groups().map(|rows| Node { rows, left: u32::MAX, ..node });
                let repeats = groups.map(|group| group.floor(u32::MAX) - group.weight()).sum();
                return (
                    split.groups().count() as u32 + u32::from(node.could_win(column)),
                    repeats,
                );
            }
            let shape = self.tally.shape(node, &self.patterns);
            return (shape.groups, shape.repeats);
        }
        // Marks need no reading back, as counts do, and 256 of them are summed in a moment.
        self.short_patterns.resize(answers.len(), 0);
        answers.color_guess(guess, &mut self.short_patterns);
        let mut seen = [0; 256];
        let (eights, rest) = self.short_patterns.as_chunks::<8>();
        for eight in eights {
            eight.iter().for_each(|&pattern| seen[usize::from(pattern)] = 1);
        }
        rest.iter().for_each(|&pattern| seen[usize::from(pattern)] = 1);
        let groups = seen.into_iter().fold(0, u8::wrapping_add).into();
        (groups, Total::from(node.size() - groups))
    }
}
