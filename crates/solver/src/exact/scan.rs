//! Finding the floor of every legal guess, which is where a search spends its time.
//!
//! An answer whose colours repeat a heavier one's needs a third guess; any other needs two, or one if
//! it is the guess.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::batch::{Batch, Rater, at_least};
use super::outcomes::Counter;
use super::supersets::{MIN_HELPED, STRETCH, Superset};
use super::table::column_at;
use super::{Column, Node, Result, Total, Worker};
use crate::kernel::{Columns, LANES, Lanes};
use crate::math::{count_ones, ones, product};

/// From this many answers, scattered guesses are quicker coloured afresh than picked from a table.
const MAX_PICKED: u32 = 40;

/// A guess and the least total that it could reach. Better guesses sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rated {
    pub floor: Total,
    pub column: Column,
    pub groups: u32,
}

/// What a scan is looking for, and whom it tells.
struct Sieve<'a> {
    node: Node<'a>,
    weight: Total,
    blocks: Range<usize>,
    /// A bit for each legal guess.
    wanted: &'a [u64],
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
        node: Node,
        blocks: Range<usize>,
        cutoff: Total,
        visit: &mut dyn FnMut(Rated) -> Total,
    ) -> Result<Option<u8>> {
        let (mut wanted, mut winners, mut colors) = std::mem::take(&mut self.scan_buffers);
        node.table.pool.legal(node.demands, &mut wanted);
        winners.clear();
        winners.resize(wanted.len(), 0);
        for &row in node.rows {
            let column = node.table.own_column(row) as usize;
            winners[column / LANES] |= 1 << (column % LANES);
        }
        let weight = node.weight();
        let sieve =
            Sieve { node, weight, blocks, wanted: &wanted, winners: &winners, cutoff, visit };
        let branches = match Counter::new(node) {
            Some(counter) => self.scan_counted(sieve, counter).map(Some),
            None => self.scan_rated(sieve, &mut colors).map(|()| node.branches),
        };
        self.scan_buffers = (wanted, winners, colors);
        branches
    }

    /// Counts few outcomes, and returns the most groups that a guess leaves unsolved.
    fn scan_counted(&self, mut sieve: Sieve, mut counter: Counter) -> Result<u8> {
        let wanted = sieve.wanted;
        let blocks = sieve.blocks.clone().filter(|&block| wanted[block] != 0);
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
    fn scan_picked(&self, mut sieve: Sieve, mut rater: Rater) -> Result<()> {
        let (blocks, wanted) = (sieve.blocks.clone(), sieve.wanted);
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
    fn scan_rated(&mut self, mut sieve: Sieve, colors: &mut Vec<Lanes>) -> Result<()> {
        let (node, wanted) = (sieve.node, &sieve.wanted[sieve.blocks.clone()]);
        let occupied = wanted.iter().filter(|&&bits| bits != 0).count();
        // Picking a guess out costs about as much as half a block of terms, or a quarter of one of rows.
        let picks_per_block = if node.table.terms.is_some() { 2 } else { 4 };
        let is_sparse = count_ones(wanted) <= occupied * picks_per_block;
        let mut rater = Rater::suits(node).then(|| Rater::new(node, colors));
        if let Some(rater) = rater.take_if(|_| is_sparse && node.size() < MAX_PICKED) {
            return self.scan_picked(sieve, rater);
        }
        let (mut answers, mut batches) = (None, 0);
        let superset = node.superset.filter(|_| !is_sparse && node.size() >= MIN_HELPED);
        let least_in_batch =
            if node.size() < MIN_HELPED { 0 } else { (node.size() / 6).min(LANES as u32 / 4) };
        for block in sieve.blocks.clone() {
            let mut wanted = sieve.wanted[block];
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

    /// How many groups each guess of `block` splits `set` into, which is a superset of `node`.
    fn groups_of<'s>(&mut self, set: &'s Superset, node: Node, block: usize) -> Result<&'s Lanes> {
        let stretch = &set.groups[block / STRETCH];
        if let Some(groups) = stretch.get() {
            return Ok(&groups[block % STRETCH]);
        }
        let (table, first) = (node.table, block - block % STRETCH);
        let node = Node { rows: &set.rows, ..node };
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
    pub fn rate_one(&mut self, node: Node, answers: &Columns, column: Column) -> (u32, Total) {
        let guess = node.table.list.tiles(node.table.pool.guess(column));
        if answers.bytes_in_code() > 1 || node.table.is_weighted() || node.branches.is_some() {
            self.patterns.resize(answers.len(), 0);
            answers.color_guess(guess, &mut self.patterns);
            if node.branches.is_some() {
                let split = self.tally.split(node, column, &self.patterns);
                let groups = split.groups().map(|rows| Node { rows, left: u32::MAX, ..node });
                let repeats = groups.map(|group| group.floor(u32::MAX) - group.weight()).sum();
                let unsolved = split.groups().count() as u32;
                return (unsolved + u32::from(node.could_win(column)), repeats);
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
