//! The groups into which a guess divides a set, and a measure of them for every guess at once.

use std::sync::{Arc, OnceLock};

use crate::kernel::{Columns, LANES, Lanes, count_earlier_equals};
use crate::math::log2;
use crate::rank::least;
use crate::{Solver, WordSet};
use polydle_core::words::{Word, WordList};

/// Longer words have too many rows of colours for each to get a count of its own.
pub(super) const MAX_TALLIED_LENGTH: usize = 10;
/// Past this many colourings, an estimate judges a set by a sample.
pub(super) const MAX_COLORINGS: usize = 48_000_000;
/// Up to this size, a set is quicker to compare pair by pair than to tally guess by guess.
const MAX_COMPARED_IN_PAIRS: usize = 200;
/// Smaller sets are too many and too cheap to be worth remembering.
const MIN_CACHED: usize = 12;
/// The most memory that the rows of the table may take.
const TABLE_BYTES: usize = 96 << 20;

/// Works out the sizes of the groups for one guess after another, reusing its buffers.
pub(super) struct Grouper<'a> {
    list: &'a WordList,
    columns: &'a Columns,
    narrow: Vec<u8>,
    wide: Vec<u32>,
    /// A count for every code, for words short enough to afford one; zero between guesses.
    tally: Vec<u32>,
    sizes: Vec<u32>,
}

impl<'a> Grouper<'a> {
    pub(super) fn new(set: &'a WordSet) -> Grouper<'a> {
        let (list, columns) = (set.list(), set.columns());
        Grouper { list, columns, narrow: vec![], wide: vec![], tally: vec![], sizes: vec![] }
    }

    /// The size of each group, in no set order.
    pub(super) fn sizes(&mut self, guess: Word) -> &[u32] {
        let (columns, tiles) = (self.columns, self.list.tiles(guess));
        let words = columns.len();
        if columns.bytes_in_code() == 1 {
            self.narrow.resize(words.next_multiple_of(LANES), 0);
            columns.color_guess(tiles, &mut self.narrow);
            if words > 256 {
                tally_bytes(&self.narrow[..words], &mut self.sizes);
            } else {
                tally_sparse(&self.narrow[..words], &mut [0; 256], &mut self.sizes);
            }
            return &self.sizes;
        }
        self.wide.resize(words.next_multiple_of(LANES), 0);
        columns.color_guess(tiles, &mut self.wide);
        let codes = &mut self.wide[..words];
        if tiles.len() <= MAX_TALLIED_LENGTH {
            self.tally.resize(3_usize.pow(tiles.len() as u32), 0);
            tally_sparse(codes, &mut self.tally, &mut self.sizes);
        } else {
            codes.sort_unstable();
            self.sizes.clear();
            self.sizes.extend(codes.chunk_by(u32::eq).map(|group| group.len() as u32));
        }
        &self.sizes
    }
}

/// For many codes: counts them all, then looks at every count.
fn tally_bytes(codes: &[u8], sizes: &mut Vec<u32>) {
    // Neighbours often share a code, and a count must be stored before it can be raised again.
    let mut tallies = [[0_u32; 256]; 4];
    let (eights, rest) = codes.as_chunks::<8>();
    for &eight in eights {
        // One load for eight codes leaves the processor's load ports to the counts.
        let eight = u64::from_le_bytes(eight);
        for byte in 0..8 {
            tallies[byte % 4][usize::from((eight >> (8 * byte)) as u8)] += 1;
        }
    }
    rest.iter().for_each(|&code| tallies[0][usize::from(code)] += 1);
    let totals: [u32; 243] = std::array::from_fn(|code| tallies.iter().map(|it| it[code]).sum());
    keep_nonzero(totals.into_iter(), sizes);
}

/// For few codes: looks only at the counts that they raised, and leaves `tally` zero.
fn tally_sparse<P: Copy + Into<u32>>(codes: &[P], tally: &mut [u32], sizes: &mut Vec<u32>) {
    codes.iter().for_each(|&code| tally[code.into() as usize] += 1);
    keep_nonzero(codes.iter().map(|&code| std::mem::take(&mut tally[code.into() as usize])), sizes);
}

/// Without a branch, which would be mispredicted half the time.
fn keep_nonzero(counts: impl ExactSizeIterator<Item = u32>, sizes: &mut Vec<u32>) {
    sizes.resize(counts.len(), 0);
    let mut kept = 0;
    for count in counts {
        sizes[kept] = count;
        kept += usize::from(count > 0);
    }
    sizes.truncate(kept);
}

/// What makes one guess better than another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The most information.
    #[default]
    Bits,
    /// The fewest candidates left, on average.
    Left,
    /// The fewest candidates left, at worst.
    Largest,
    /// The most different rows of colours.
    Groups,
}

impl Measure {
    /// The statistic of the groups' sizes that this measure is worked out from.
    pub(super) fn of_groups(self, sizes: &[u32]) -> f64 {
        match self {
            Measure::Bits => sizes.iter().map(|&size| weighted_log(size as usize)).sum(),
            Measure::Left => sizes.iter().map(|&size| f64::from(size) * f64::from(size)).sum(),
            Measure::Largest => sizes.iter().copied().fold(0, u32::max).into(),
            Measure::Groups => sizes.len() as f64,
        }
    }
}

/// How well some groups divide a set.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spread {
    /// The information gained, on average.
    pub bits: f64,
    /// The size of the answer's group, on average.
    pub left: f64,
    /// The size of the largest group.
    pub largest: usize,
    pub groups: usize,
}

/// The information in learning which of the groups of so many `words` is the answer's.
pub(super) fn bits_of(words: usize, sizes: &[u32]) -> f64 {
    (weighted_log(words) - Measure::Bits.of_groups(sizes)) / words as f64
}

/// `size` × log₂ `size`: the bits still unknown, summed over the words of a group.
#[inline]
pub(super) fn weighted_log(size: usize) -> f64 {
    SMALL_WEIGHTED_LOGS.get(size).copied().unwrap_or_else(|| size as f64 * log2(size))
}

/// The static site has a shorter table, since these bytes do not compress.
static SMALL_WEIGHTED_LOGS: [f64; if cfg!(target_os = "wasi") { 256 } else { 2048 }] = {
    let (mut table, mut size) = ([0.0; _], 0);
    while size < table.len() {
        table[size] = size as f64 * log2(size);
        size += 1;
    }
    table
};

impl Solver {
    /// The colours of every accepted word against `answer`, byte by byte for each block.
    /// Rows that do not fit the table are computed on every call.
    pub(super) fn row(&self, answer: Word) -> Arc<[Lanes]> {
        let guesses = self.accepted.columns();
        let table = self.table.get_or_init(|| {
            let rows = TABLE_BYTES / (guesses.len() * guesses.bytes_in_code());
            vec![OnceLock::new(); rows.min(self.answers.len())]
        });
        let work_out = || guesses.color_answer(self.list.tiles(answer)).into();
        match self.answers.words().binary_search(&answer).ok().and_then(|at| table.get(at)) {
            Some(row) => Arc::clone(row.get_or_init(work_out)),
            None => work_out(),
        }
    }

    /// The statistic of `by` on `set` for each word of `pool`, which is in list order.
    pub(super) fn profile(&self, set: &WordSet, by: Measure, pool: &[Word]) -> Arc<[f64]> {
        let accepted = self.accepted.words();
        let guess_by_guess = |pool: &[Word]| {
            let mut grouper = Grouper::new(set);
            pool.iter().map(|&guess| by.of_groups(grouper.sizes(guess))).collect()
        };
        if pool.len() < accepted.len() / 16 {
            return guess_by_guess(pool);
        }
        let work_out = || match set.len() {
            ..=MAX_COMPARED_IN_PAIRS => self.pair_by_pair(set, by).into(),
            _ => guess_by_guess(accepted),
        };
        let all = match set.len() {
            ..MIN_CACHED => work_out(),
            size => self.profiles.get((set.clone(), by), 8 * accepted.len() + 64 * size, work_out),
        };
        if pool.len() == all.len() { all } else { pool.iter().map(|it| all[it.index()]).collect() }
    }

    /// The `top` guesses of `pool` that split `set` into the most groups.
    pub(super) fn most_groups(&self, set: &WordSet, pool: &[Word], top: usize) -> Vec<Word> {
        let costs = Vec::from_iter(self.profile(set, Measure::Groups, pool).iter().map(|it| -it));
        least(&costs, top).into_iter().map(|at| pool[at]).collect()
    }

    /// Each answer joins a group that already holds some number of earlier ones, and what it adds
    /// to the statistic depends on that number alone.
    fn pair_by_pair(&self, set: &WordSet, by: Measure) -> Vec<f64> {
        let rows: Vec<_> = set.words().iter().map(|&answer| self.row(answer)).collect();
        let bytes = self.accepted.columns().bytes_in_code();
        let mut adds = [0.0; 256];
        for (earlier, add) in (0..).zip(&mut adds).take(set.len()) {
            *add = by.of_groups(&[earlier + 1]) - by.of_groups(&[earlier]);
        }

        let mut codes = vec![Lanes::ZERO; set.len() * bytes];
        let mut counts = vec![Lanes::ZERO; set.len()];
        let mut profile = Vec::with_capacity(self.accepted.len().next_multiple_of(LANES));
        for block in 0..self.accepted.len().div_ceil(LANES) {
            for (codes, row) in codes.chunks_exact_mut(bytes).zip(&rows) {
                codes.iter_mut().zip(&row[block * bytes..]).for_each(|(code, byte)| *code = *byte);
            }
            count_earlier_equals(&codes, bytes, &mut counts);
            let values = match by {
                Measure::Largest => {
                    fold_lanes(&counts, 0, |most: u8, it| most.max(it + 1)).map(f64::from)
                }
                Measure::Groups => {
                    fold_lanes(&counts, 0, |sum: u8, it| sum + u8::from(it == 0)).map(f64::from)
                }
                _ => sum_lanes(&counts, &adds),
            };
            profile.extend_from_slice(&values);
        }
        profile.truncate(self.accepted.len());
        profile
    }
}

fn fold_lanes<T: Copy>(rows: &[Lanes], start: T, step: impl Fn(T, u8) -> T) -> [T; LANES] {
    let mut folded = [start; LANES];
    for row in rows {
        folded.iter_mut().zip(&row.0).for_each(|(so_far, &byte)| *so_far = step(*so_far, byte));
    }
    folded
}

/// Eight lanes at a time, so that their sums stay in registers.
fn sum_lanes(rows: &[Lanes], values: &[f64; 256]) -> [f64; LANES] {
    let mut sums = [0.0; LANES];
    for (eighth, sums) in sums.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *sums = rows.iter().fold([0.0; 8], |sums, row| {
            let bytes = &row.0.as_chunks::<8>().0[eighth];
            std::array::from_fn(|lane| sums[lane] + values[usize::from(bytes[lane])])
        });
    }
    sums
}
