//! One statistic for each guess on one set: the inner loop of ranking.

use std::sync::{Arc, OnceLock};

use super::groups::Statistic;
use super::kernel::{LANES, Lanes, count_earlier_equals};
use super::{Solver, WordSet};
use polydle_core::words::Word;

/// Past this many colourings, an estimate judges a set by a sample.
pub(super) const MAX_COLORINGS: usize = 48_000_000;

/// Up to this size, a set is quicker to compare pair by pair than to tally guess by guess.
const MAX_COMPARED_IN_PAIRS: usize = 200;

/// Smaller sets are too many and too cheap to be worth remembering.
const MIN_CACHED: usize = 12;

/// The most memory that the rows of the table may take.
const TABLE_BYTES: usize = 96 << 20;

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

    /// `statistic` on `set` for each word of `pool`, or for every accepted word.
    pub(super) fn profile(
        &self,
        set: &WordSet,
        statistic: Statistic,
        pool: Option<&[Word]>,
    ) -> Arc<[f64]> {
        let accepted = self.accepted.words();
        match pool {
            Some(pool) if pool.len() < accepted.len() / 16 => {
                guess_by_guess(set, statistic, pool).into()
            }
            Some(pool) => {
                let all = self.profile(set, statistic, None);
                pool.iter().map(|word| all[word.index()]).collect()
            }
            None if set.len() < MIN_CACHED => self.pair_by_pair(set, statistic).into(),
            None => {
                let bytes = 8 * accepted.len() + 64 * set.len();
                self.profiles.get((set.clone(), statistic), bytes, || match set.len() {
                    ..=MAX_COMPARED_IN_PAIRS => self.pair_by_pair(set, statistic).into(),
                    _ => guess_by_guess(set, statistic, accepted).into(),
                })
            }
        }
    }

    /// Each answer joins a group that already holds some number of earlier ones, and what it adds
    /// to the statistic depends on that number alone.
    fn pair_by_pair(&self, set: &WordSet, statistic: Statistic) -> Vec<f64> {
        let rows: Vec<_> = set.words().iter().map(|&answer| self.row(answer)).collect();
        let bytes = self.accepted.columns().bytes_in_code();
        let mut adds = [0.0; 256];
        for (earlier, add) in adds.iter_mut().enumerate().take(set.len()) {
            *add = statistic.of_group(earlier + 1) - statistic.of_group(earlier);
        }

        let mut codes = vec![Lanes::ZERO; set.len() * bytes];
        let mut counts = vec![Lanes::ZERO; set.len()];
        let mut profile = Vec::with_capacity(self.accepted.len().next_multiple_of(LANES));
        for block in 0..self.accepted.len().div_ceil(LANES) {
            for (codes, row) in codes.chunks_exact_mut(bytes).zip(&rows) {
                codes.iter_mut().zip(&row[block * bytes..]).for_each(|(code, byte)| *code = *byte);
            }
            count_earlier_equals(&codes, bytes, &mut counts);
            let values = match statistic {
                Statistic::Largest => {
                    fold_lanes(&counts, 0, |most: u8, it| most.max(it + 1)).map(f64::from)
                }
                Statistic::Groups => {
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

fn guess_by_guess(set: &WordSet, statistic: Statistic, pool: &[Word]) -> Vec<f64> {
    let mut grouper = set.grouper();
    pool.iter().map(|&guess| statistic.of_groups(grouper.sizes(guess))).collect()
}
