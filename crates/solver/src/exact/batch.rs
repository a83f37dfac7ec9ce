//! Rating up to 64 guesses at once from stored colours, by whichever kernel suits the position.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::sorting::{MAX_SORTED, RUN};
use super::terms::{Sum, Terms};
use super::{Column, NEVER, Node, Total, sorting};
use crate::kernel::{LANES, Lanes, is_equal};

/// Counts must fit a byte. Around here, too, it gets quicker to take one guess at a time.
pub(super) const MAX_PAIRWISE: u32 = 250;

/// Calls `$function::<_, WIDTH>` with the processor's best instructions.
macro_rules! for_width {
    ($level:expr, $width:expr, $function:ident($colors:expr, $($argument:expr),*)) => {
        dispatch!($level, simd => match $width {
            1 => $function::<_, 1>(simd, $colors.as_chunks().0, $($argument),*),
            2 => $function::<_, 2>(simd, $colors.as_chunks().0, $($argument),*),
            3 => $function::<_, 3>(simd, $colors.as_chunks().0, $($argument),*),
            _ => $function::<_, 4>(simd, $colors.as_chunks().0, $($argument),*),
        })
    };
}

/// From this many answers a sort beats comparing pairs.
const MIN_SORTED: usize = 24;
/// Under a lower limit on repeats, comparing pairs ends so early that it wins at any size.
const MIN_SORTED_LIMIT: Total = 5;

/// The guesses of one batch, a lane each.
#[derive(Clone, Copy)]
pub(super) enum Batch<'a> {
    /// Those of a block of the pool whose bits are set.
    Block(usize, u64),
    /// Guesses from all over the pool.
    Picked(&'a [Column]),
}

/// The stored colours of one position's answers.
pub(super) struct Rater<'a> {
    level: Level,
    /// The bytes in one pattern.
    width: usize,
    size: usize,
    /// Each answer's row, or else its terms.
    rows: Vec<&'a [Lanes]>,
    terms: Option<(&'a Terms, Vec<Sum>)>,
    /// The different terms among those.
    used: Vec<u16>,
    /// Empty if the answers weigh the same.
    weights: Vec<Total>,
    colors: &'a mut Vec<Lanes>,
    /// How many answers it has lately taken to see that a batch has nothing to offer.
    enough: usize,
    /// What the last batch came to: groups when sorted and repeats otherwise, and what repeats weigh.
    counts: (Lanes, [Total; LANES]),
    was_sorted: bool,
}

impl<'a> Rater<'a> {
    pub fn suits(node: Node) -> bool {
        let is_sortable = node.table.width == 1 && !node.table.is_weighted();
        node.table.is_filled() && node.size() <= if is_sortable { MAX_SORTED } else { MAX_PAIRWISE }
    }

    pub fn new(node: Node<'a>, colors: &'a mut Vec<Lanes>) -> Self {
        let Node { table, rows, .. } = node;
        let stored = if table.terms.is_none() { rows } else { &[] };
        let sums = |terms: &Terms| rows.iter().map(|&row| terms.sums[row as usize]).collect();
        let terms: Option<(_, Vec<Sum>)> = table.terms.as_ref().map(|terms| (terms, sums(terms)));
        Self {
            level: Level::new(),
            width: table.width,
            size: rows.len(),
            rows: stored.iter().map(|&row| table.row(row)).collect(),
            used: terms.as_ref().map(|(terms, sums)| terms.used_by(sums)).unwrap_or_default(),
            terms,
            weights: node.weights(),
            colors,
            enough: rows.len(),
            counts: (Lanes::ZERO, [0; LANES]),
            was_sorted: false,
        }
    }

    /// A bit for each guess of `batch` whose repeats weigh no more than `limit`.
    pub fn rate(&mut self, batch: Batch, limit: Total) -> u64 {
        let wanted = match batch {
            Batch::Block(_, wanted) => wanted,
            Batch::Picked(columns) => u64::MAX >> (LANES - columns.len()),
        };
        if let (Batch::Block(block, _), Some((terms, _))) = (batch, &self.terms) {
            terms.warm(block, &self.used);
        }
        let (size, level) = (self.size, self.level);
        self.was_sorted = self.width == 1
            && self.weights.is_empty()
            && (size > MAX_PAIRWISE as usize || size >= MIN_SORTED && limit >= MIN_SORTED_LIMIT);
        if self.was_sorted {
            return self.rate_by_sorting(batch, wanted, limit.min(size as Total) as usize);
        }
        self.fetch(batch, size);
        let (colors, counts) = (&self.colors, &mut self.counts);
        if self.weights.is_empty() {
            let limit = limit.min(size as Total) as u8;
            for_width!(level, self.width, count(colors, wanted, limit, &mut counts.0))
        } else {
            for_width!(level, self.width, weigh(colors, &self.weights, wanted, limit, counts))
        }
    }

    /// How many groups each guess of `block` makes.
    pub fn groups(&mut self, block: usize) -> Lanes {
        self.rate(Batch::Block(block, u64::MAX), NEVER);
        let (counts, size) = (self.counts.0, self.size as u8);
        if self.was_sorted { counts } else { Lanes(counts.0.map(|repeats| size - repeats)) }
    }

    /// How many groups a guess that was within the limit makes, and what its repeats weigh.
    pub fn rating(&self, lane: usize) -> (u32, Total) {
        let (size, count) = (self.size as u32, u32::from(self.counts.0.0[lane]));
        let groups = if self.was_sorted { count } else { size - count };
        let is_weighted = !self.weights.is_empty();
        (groups, if is_weighted { self.counts.1[lane] } else { Total::from(size - groups) })
    }

    /// A sort cannot stop early. But batches in a row are alike, so it starts with as many answers as
    /// ruled out the last one.
    fn rate_by_sorting(&mut self, batch: Batch, wanted: u64, limit: usize) -> u64 {
        let size = self.size;
        let mut taken = self.enough;
        loop {
            self.fetch(batch, taken);
            self.counts.0 = sorting::distinct(self.level, self.colors);
            let groups = &self.counts.0.0;
            let fewest_repeats = taken - usize::from(groups.iter().fold(0, |a, &b| a.max(b)));
            if fewest_repeats > limit {
                let fewer = (taken - 1) / RUN * RUN;
                if fewest_repeats - limit > taken - fewer + 2 {
                    self.enough = self.enough.min(fewer);
                }
                return 0;
            }
            let within = at_least(&self.counts.0, taken.saturating_sub(limit) as u8);
            if taken == size || within & wanted == 0 {
                return within & wanted;
            }
            self.enough = size.min(taken + RUN);
            taken = size;
        }
    }

    /// Copies out the colours of the first so many answers. In a loop of their own, the rows' cache
    /// misses overlap.
    #[inline(always)]
    fn fetch(&mut self, batch: Batch, answers: usize) {
        if let Some((terms, sums)) = &self.terms {
            self.colors.resize(answers, Lanes::ZERO);
            match batch {
                Batch::Block(block, _) => terms.add_up(self.level, block, sums, self.colors),
                Batch::Picked(columns) => {
                    for (lane, &column) in columns.iter().enumerate() {
                        let code = terms.codes_of(column);
                        let rows = self.colors.iter_mut().zip(sums);
                        rows.for_each(|(row, &sum)| row.0[lane] = code(sum));
                    }
                }
            }
            return;
        }
        let (rows, width) = (&self.rows[..answers], self.width);
        self.colors.clear();
        match batch {
            Batch::Block(block, _) if width == 1 => {
                self.colors.extend(rows.iter().map(|row| row[block]));
            }
            Batch::Block(block, _) => {
                rows.iter().for_each(|row| self.colors.extend(&row[block * width..][..width]));
            }
            Batch::Picked(columns) => {
                self.colors.resize(answers * width, Lanes::ZERO);
                for (index, picked) in self.colors.iter_mut().enumerate() {
                    let row = &rows[index / width][index % width..];
                    for (color, &column) in picked.0.iter_mut().zip(columns) {
                        *color = row[column as usize / LANES * width].0[column as usize % LANES];
                    }
                }
            }
        }
    }
}

/// A bit for each lane that holds `least` or more.
#[inline]
pub(super) fn at_least(counts: &Lanes, least: u8) -> u64 {
    // Too little work to be worth choosing the best instructions for.
    fearless_simd::dispatch!(Level::baseline(), simd => {
        u8x64::load_array_ref(simd, &counts.0).simd_ge(least).to_bitmask()
    })
}

/// Compares every pair of answers: one is a *repeat* if an earlier one has the same pattern. It writes
/// the repeats of each guess, and returns a bit for each `wanted` one that has no more than `limit`.
/// It stops once there is none, which usually shows long before the last answer.
#[inline(always)]
fn count<S: Simd, const WIDTH: usize>(
    simd: S,
    answers: &[[Lanes; WIDTH]],
    wanted: u64,
    limit: u8,
    repeats: &mut Lanes,
) -> u64 {
    let mut within = mask8x64::from_bitmask(simd, wanted);
    let mut counts = u8x64::splat(simd, 0);
    // Two answers at a time share their loads. An odd one out goes first, where it repeats nothing.
    let mut index = answers.len() % 2;
    while let Some([one, other]) = answers[index..].first_chunk() {
        let mut repeated = [mask8x64::splat(simd, false), is_equal(simd, one, other)];
        for earlier in &answers[..index] {
            repeated[0] |= is_equal(simd, earlier, one);
            repeated[1] |= is_equal(simd, earlier, other);
        }
        // A true lane is -1.
        counts -= (repeated[0].to_vector() + repeated[1].to_vector()).cast_unsigned();
        within &= counts.simd_le(limit);
        if !within.any_true() {
            return 0;
        }
        index += 2;
    }
    repeats.0 = counts.to_array();
    within.to_bitmask()
}

/// As [`count`], but it also writes what the repeats weigh, and `limit` is a weight.
#[inline(always)]
fn weigh<S: Simd, const WIDTH: usize>(
    simd: S,
    answers: &[[Lanes; WIDTH]],
    weights: &[Total],
    wanted: u64,
    limit: Total,
    (repeats, sums): &mut (Lanes, [Total; LANES]),
) -> u64 {
    // Counted down from the limit, a guess is out once its sign bit is set.
    let mut spare: [i64; LANES] =
        std::array::from_fn(|lane| if wanted >> lane & 1 == 1 { limit as i64 } else { -1 });
    let mut counts = u8x64::splat(simd, 0);
    for index in 1..answers.len() {
        let mut repeated = mask8x64::splat(simd, false);
        for earlier in &answers[..index] {
            repeated |= is_equal(simd, earlier, &answers[index]);
        }
        counts -= repeated.to_vector().cast_unsigned();
        let (repeated, mut all) = (repeated.to_vector().to_array(), -1);
        for lane in 0..LANES {
            spare[lane] -= i64::from(repeated[lane]) & weights[index] as i64;
            all &= spare[lane];
        }
        if all < 0 {
            return 0;
        }
    }
    repeats.0 = counts.to_array();
    *sums = spare.map(|spare| (limit as i64 - spare) as Total);
    (0..LANES).fold(0, |within, lane| within | u64::from(spare[lane] >= 0) << lane)
}
