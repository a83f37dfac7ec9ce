//! Counting the groups of a whole block of guesses, by sorting each guess's colours.
//!
//! A sorting network makes the same comparisons whatever the data, so it sorts every lane of a vector
//! at once. Its n log² n steps beat comparing all pairs from a few dozen answers up.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use crate::kernel::{LANES, Lanes};

/// More rows than this outgrow the processor's nearest cache.
pub(super) const MAX_SORTED: u32 = 512;
/// How many rows are sorted in registers.
pub(super) const RUN: usize = 16;

/// Sorts after every pattern.
const PADDING: Lanes = Lanes([u8::MAX; LANES]);

/// How many different bytes each lane of `rows` holds, which must not be 255. It reorders them.
pub(super) fn distinct(level: Level, rows: &mut Vec<Lanes>) -> Lanes {
    let count = rows.len();
    rows.resize(count.next_power_of_two().max(RUN), PADDING);
    dispatch!(level, simd => sort_and_count(simd, rows, count))
}

#[inline(always)]
fn sort_and_count<S: Simd>(simd: S, rows: &mut [Lanes], count: usize) -> Lanes {
    let mut distinct = Lanes::ZERO;
    for part in 0..LANES / S::u8s::LEN {
        let lanes = Part { simd, first: part * S::u8s::LEN };
        lanes.sort(rows, count);
        let mut earlier = lanes.load(&PADDING);
        let mut counts = S::i8s::splat(simd, count as i8);
        for row in &rows[..count] {
            let row = lanes.load(row);
            // A true lane is -1.
            counts += row.simd_eq(earlier).to_vector();
            earlier = row;
        }
        lanes.store(counts.cast_unsigned(), &mut distinct);
    }
    distinct
}

/// As many lanes of each row as one register holds.
#[derive(Clone, Copy)]
struct Part<S> {
    simd: S,
    first: usize,
}

impl<S: Simd> Part<S> {
    #[inline(always)]
    fn load(self, row: &Lanes) -> S::u8s {
        S::u8s::from_slice(self.simd, &row.0[self.first..][..S::u8s::LEN])
    }

    #[inline(always)]
    fn store(self, vector: S::u8s, row: &mut Lanes) {
        vector.store_slice(&mut row.0[self.first..][..S::u8s::LEN]);
    }

    /// Sorts the first `count` rows. The rest are padding, and stay where they are.
    #[inline(always)]
    fn sort(self, rows: &mut [Lanes], count: usize) {
        let runs = count.div_ceil(RUN);
        for run in &mut rows.as_chunks_mut::<RUN>().0[..runs] {
            let mut vectors = self.load_run(run);
            sort_run::<S>(&mut vectors);
            self.store_run(vectors, run);
        }
        let mut span = 2;
        while span / 2 < runs {
            for (index, pair) in rows.as_chunks_mut::<RUN>().0.chunks_exact_mut(span).enumerate() {
                let used = runs.saturating_sub(index * span).min(span);
                if used > span / 2 {
                    self.merge(pair, used);
                }
            }
            span *= 2;
        }
    }

    /// Merges the sorted halves of `runs`, of which the first `used` hold more than padding.
    #[inline(always)]
    fn merge(self, runs: &mut [[Lanes; RUN]], used: usize) {
        match runs.len() {
            2 => self.merge_across::<2>(runs),
            4 => self.merge_across::<4>(runs),
            8 => self.merge_across::<8>(runs),
            16 => self.merge_across::<16>(runs),
            _ => self.merge_across::<32>(runs),
        }
        for run in &mut runs[..used] {
            let mut vectors = self.load_run(run);
            clean::<S, RUN>(&mut vectors, RUN);
            self.store_run(vectors, run);
        }
    }

    /// The steps of a merge that compare rows of different runs.
    #[inline(always)]
    fn merge_across<const RUNS: usize>(self, runs: &mut [[Lanes; RUN]]) {
        let runs = &mut runs[..RUNS];
        for row in 0..RUN {
            let row_in = |run: usize| if run < RUNS / 2 { row } else { RUN - 1 - row };
            let mut vectors = [self.load(&PADDING); RUNS];
            for run in 0..RUNS {
                vectors[run] = self.load(&runs[run][row_in(run)]);
            }
            // Each with its mirror image.
            layer::<S, RUNS>(&mut vectors, RUNS / 2, RUNS - 1);
            clean::<S, RUNS>(&mut vectors, RUNS / 2);
            for run in 0..RUNS {
                self.store(vectors[run], &mut runs[run][row_in(run)]);
            }
        }
    }

    #[inline(always)]
    fn load_run(self, run: &[Lanes; RUN]) -> [S::u8s; RUN] {
        let mut vectors = [self.load(&PADDING); RUN];
        for row in 0..RUN {
            vectors[row] = self.load(&run[row]);
        }
        vectors
    }

    #[inline(always)]
    fn store_run(self, vectors: [S::u8s; RUN], run: &mut [Lanes; RUN]) {
        for row in 0..RUN {
            self.store(vectors[row], &mut run[row]);
        }
    }
}

/// Batcher's odd-even merge sort, which takes 63 comparisons where a bitonic one takes 80.
#[inline(always)]
fn sort_run<S: Simd>(vectors: &mut [S::u8s; RUN]) {
    layer::<S, RUN>(vectors, 1, 1);
    layer::<S, RUN>(vectors, 2, 2);
    inner_layer::<S, 4, 1>(vectors);
    layer::<S, RUN>(vectors, 4, 4);
    inner_layer::<S, 8, 2>(vectors);
    inner_layer::<S, 8, 1>(vectors);
    layer::<S, RUN>(vectors, 8, 8);
    inner_layer::<S, 16, 4>(vectors);
    inner_layer::<S, 16, 2>(vectors);
    inner_layer::<S, 16, 1>(vectors);
}

/// Orders each vector whose index has the bit `GAP` with the one `GAP` on in its stretch of `SPAN`.
#[inline(always)]
fn inner_layer<S: Simd, const SPAN: usize, const GAP: usize>(vectors: &mut [S::u8s; RUN]) {
    for pair in 0..RUN / 2 {
        let low = pair / GAP * 2 * GAP + pair % GAP + GAP;
        if low % SPAN + GAP < SPAN {
            let (one, other) = (vectors[low], vectors[low + GAP]);
            (vectors[low], vectors[low + GAP]) = (one.min(other), one.max(other));
        }
    }
}

/// Sorts each stretch of `span` vectors, which must rise and then fall, or the reverse.
#[inline(always)]
fn clean<S: Simd, const N: usize>(vectors: &mut [S::u8s; N], span: usize) {
    // Written out, so that every index is a constant and the vectors stay in registers.
    if span > 8 {
        layer::<S, N>(vectors, 8, 8);
    }
    if span > 4 {
        layer::<S, N>(vectors, 4, 4);
    }
    if span > 2 {
        layer::<S, N>(vectors, 2, 2);
    }
    if span > 1 {
        layer::<S, N>(vectors, 1, 1);
    }
}

/// Orders each vector whose index lacks `bit` with the one whose index differs in `flipped`.
#[inline(always)]
fn layer<S: Simd, const N: usize>(vectors: &mut [S::u8s; N], bit: usize, flipped: usize) {
    for pair in 0..N / 2 {
        let low = pair / bit * 2 * bit + pair % bit;
        let (one, other) = (vectors[low], vectors[low ^ flipped]);
        (vectors[low], vectors[low ^ flipped]) = (one.min(other), one.max(other));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::math::Random;

    #[test]
    fn every_number_of_rows_is_counted_as_a_set_counts_it() {
        let mut random = Random(1);
        for count in (1..70).chain([96, 127, 128, 129, 200, 256, 257, 400, MAX_SORTED as usize]) {
            let mut row = || Lanes(std::array::from_fn(|lane| random.below(243 - 3 * lane) as u8));
            let rows: Vec<Lanes> = (0..count).map(|_| row()).collect();
            let expected: [u8; LANES] = std::array::from_fn(|lane| {
                rows.iter().map(|row| row.0[lane]).collect::<BTreeSet<_>>().len() as u8
            });
            for level in [Level::baseline(), Level::new()] {
                assert_eq!(distinct(level, &mut rows.clone()).0, expected, "{count} rows");
            }
        }
    }
}
