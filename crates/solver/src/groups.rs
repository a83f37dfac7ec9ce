//! The groups into which one guess divides a set.

use super::kernel::{Columns, LANES};
use super::math::log2;
use polydle_core::words::{Word, WordList};

/// Longer words have too many rows of colours for each to get a count of its own.
pub(super) const MAX_TALLIED_LENGTH: usize = 10;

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
    pub(super) fn new(list: &'a WordList, columns: &'a Columns) -> Grouper<'a> {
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

/// What is worked out from the sizes of a guess's groups.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Statistic {
    /// The sum of size × log₂ size.
    WeightedLogs,
    /// The sum of the sizes' squares.
    Squares,
    /// The greatest size.
    Largest,
    /// The number of groups.
    Groups,
}

impl Statistic {
    pub(super) fn of_group(self, size: usize) -> f64 {
        match self {
            Statistic::WeightedLogs => weighted_log(size),
            Statistic::Squares => size as f64 * size as f64,
            Statistic::Largest => size as f64,
            Statistic::Groups => f64::from(u8::from(size > 0)),
        }
    }

    pub(super) fn of_groups(self, sizes: &[u32]) -> f64 {
        let each =
            |statistic: Statistic| sizes.iter().map(move |&size| statistic.of_group(size as usize));
        match self {
            Statistic::WeightedLogs => each(Statistic::WeightedLogs).sum(),
            Statistic::Squares => each(Statistic::Squares).sum(),
            Statistic::Largest => each(Statistic::Largest).fold(0.0, f64::max),
            Statistic::Groups => sizes.len() as f64,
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
    /// How many groups there are.
    pub groups: usize,
}

impl Spread {
    pub(super) fn of(sizes: &[u32]) -> Spread {
        let words: usize = sizes.iter().map(|&size| size as usize).sum();
        if words == 0 {
            return Spread::default();
        }
        let weighted_logs: f64 = sizes.iter().map(|&size| weighted_log(size as usize)).sum();
        let squares: u64 = sizes.iter().map(|&size| u64::from(size).pow(2)).sum();
        Spread {
            bits: (weighted_log(words) - weighted_logs) / words as f64,
            left: squares as f64 / words as f64,
            largest: sizes.iter().max().map_or(0, |&size| size as usize),
            groups: sizes.len(),
        }
    }
}

/// `size` × log₂ `size`: the bits still unknown, summed over the words of a group.
#[inline]
pub(super) fn weighted_log(size: usize) -> f64 {
    SMALL_WEIGHTED_LOGS.get(size).copied().unwrap_or_else(|| size as f64 * log2(size))
}

static SMALL_WEIGHTED_LOGS: [f64; 2048] = {
    let (mut table, mut size) = ([0.0; _], 0);
    while size < table.len() {
        table[size] = size as f64 * log2(size);
        size += 1;
    }
    table
};
