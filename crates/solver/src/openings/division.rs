//! The groups of answers that an opening leaves, and the bits with one more word.

use std::cmp::Reverse;

use crate::groups::{MAX_TALLIED_LENGTH, weighted_log};
use crate::kernel::Columns;
use crate::{Spread, WordSet};
use polydle_core::words::{Weights, Word, WordList, weight_of};

pub(super) struct Division<'a> {
    list: &'a WordList,
    /// The answers group by group, from the largest group down, and the weight of each answer.
    answers: Vec<Word>,
    weights: Vec<u64>,
    sizes: Vec<usize>,
    total: u64,
    /// The answers that are not alone in their groups, and the [`times_log`]s of those that are.
    unsettled: Option<(Columns, f64)>,
    codes: Vec<u32>,
    /// The weight of each row of colours; zero between groups.
    tally: Vec<u64>,
}

impl<'a> Division<'a> {
    pub(super) fn new(set: &'a WordSet, opening: &[Word], weights: Option<&Weights>) -> Self {
        let rows: Vec<Vec<u32>> = opening.iter().map(|&word| set.codes(word)).collect();
        let colors = |&at: &usize| rows.iter().map(move |codes| codes[at]);
        let mut places: Vec<usize> = (0..set.len()).collect();
        places.sort_unstable_by(|a, b| colors(a).cmp(colors(b)));
        let mut groups: Vec<&[usize]> = places.chunk_by(|a, b| colors(a).eq(colors(b))).collect();
        groups.sort_by_key(|group| Reverse(group.len()));

        let answers: Vec<Word> = groups.concat().into_iter().map(|at| set.words()[at]).collect();
        let weights: Vec<u64> = answers.iter().map(|&word| weight_of(weights, word)).collect();
        let (sizes, total) = (groups.iter().map(|it| it.len()).collect(), weights.iter().sum());
        let (unsettled, codes, tally) = Default::default();
        Division { list: set.list(), answers, weights, sizes, total, unsettled, codes, tally }
    }

    pub(super) fn spread(&self) -> Spread {
        let (mut logs, mut left, mut weights) = (0.0, 0.0, self.weights.iter());
        for &size in &self.sizes {
            let weight: u64 = weights.by_ref().take(size).sum();
            logs += times_log(weight);
            left += weight as f64 * size as f64;
        }
        Spread {
            bits: self.bits(logs),
            left: left / self.total as f64,
            largest: self.sizes.first().copied().unwrap_or(0),
            groups: self.sizes.len(),
        }
    }

    /// The entropy of groups whose [`times_log`]s add up to `logs`.
    fn bits(&self, logs: f64) -> f64 {
        (times_log(self.total) - logs) / self.total as f64
    }

    /// The bits of the opening with `word` added, or else some value below `floor` if they are.
    pub(super) fn bits_with(&mut self, word: Word, floor: f64) -> f64 {
        let (columns, settled_logs) = self.unsettled.get_or_insert_with(|| {
            let (count, length) =
                (self.sizes.iter().filter(|&&it| it > 1).sum(), self.list.length());
            self.codes.resize(count, 0);
            if length <= MAX_TALLIED_LENGTH {
                self.tally.resize(3_usize.pow(length as u32), 0);
            }
            let settled = self.weights[count..].iter().map(|&weight| times_log(weight));
            (Columns::new(self.list, &self.answers[..count]), settled.sum())
        });
        columns.color_guess(self.list.tiles(word), &mut self.codes);
        let ceiling = times_log(self.total) - floor * self.total as f64;
        let (mut logs, mut start) = (*settled_logs, 0);
        for &size in self.sizes.iter().take_while(|&&size| size > 1) {
            let (codes, weights) = (&self.codes[start..][..size], &self.weights[start..]);
            logs += if self.tally.is_empty() {
                logs_by_sorting(codes, weights)
            } else {
                logs_by_tally(codes, weights, &mut self.tally)
            };
            if logs > ceiling {
                break;
            }
            start += size;
        }
        self.bits(logs)
    }
}

fn logs_by_tally(codes: &[u32], weights: &[u64], tally: &mut [u64]) -> f64 {
    codes.iter().zip(weights).for_each(|(&code, weight)| tally[code as usize] += weight);
    codes.iter().map(|&code| times_log(std::mem::take(&mut tally[code as usize]))).sum()
}

fn logs_by_sorting(codes: &[u32], weights: &[u64]) -> f64 {
    let mut pairs: Vec<(u32, u64)> = codes.iter().copied().zip(weights.iter().copied()).collect();
    pairs.sort_unstable();
    let groups = pairs.chunk_by(|a, b| a.0 == b.0);
    groups.map(|group| times_log(group.iter().map(|pair| pair.1).sum())).sum()
}

/// `weight` × log₂ `weight`.
#[inline]
pub(super) fn times_log(weight: u64) -> f64 {
    let size = weight as f64;
    if weight < 2048 { weighted_log(weight as usize) } else { size * size.log2() }
}
