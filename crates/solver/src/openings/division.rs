//! The groups of answers that an opening leaves, and the bits with one more word.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::WordSet;
use crate::groups::{MAX_TALLIED_LENGTH, Spread, weighted_log};
use crate::kernel::Columns;
use polydle_core::words::{Weights, Word, WordList, weight_of};

pub(super) struct Division<'a> {
    list: &'a WordList,
    /// The answers group by group, from the largest group down, and the weight of each answer.
    answers: Vec<Word>,
    weights: Vec<u64>,
    sizes: Vec<usize>,
    total: u64,
    /// The answers that are not alone in their groups.
    unsettled: OnceLock<Columns>,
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
        Division {
            list: set.list(),
            sizes: groups.iter().map(|group| group.len()).collect(),
            total: weights.iter().sum(),
            answers,
            weights,
            unsettled: OnceLock::new(),
        }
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

    pub(super) fn extender(&self) -> Extender<'_> {
        let sizes = &self.sizes[..self.sizes.partition_point(|&size| size > 1)];
        let unsettled = sizes.iter().sum();
        let length = self.list.length();
        let rows = if length <= MAX_TALLIED_LENGTH { 3_usize.pow(length as u32) } else { 0 };
        Extender {
            division: self,
            columns: self
                .unsettled
                .get_or_init(|| Columns::new(self.list, &self.answers[..unsettled])),
            sizes,
            settled_logs: self.weights[unsettled..].iter().map(|&weight| times_log(weight)).sum(),
            codes: vec![0; unsettled],
            tally: vec![0; rows],
        }
    }
}

/// Tries one further word after another on a [`Division`], reusing its buffers.
pub(super) struct Extender<'a> {
    division: &'a Division<'a>,
    columns: &'a Columns,
    sizes: &'a [usize],
    settled_logs: f64,
    codes: Vec<u32>,
    /// The weight of each row of colours; zero between groups.
    tally: Vec<u64>,
}

impl Extender<'_> {
    /// The bits of the opening with `word` added, or else some value below `floor` if they are.
    pub(super) fn bits(&mut self, word: Word, floor: f64) -> f64 {
        let division = self.division;
        self.columns.color_guess(division.list.tiles(word), &mut self.codes);
        let ceiling = times_log(division.total) - floor * division.total as f64;
        let (mut logs, mut start) = (self.settled_logs, 0);
        for &size in self.sizes {
            let (codes, weights) = (&self.codes[start..][..size], &division.weights[start..]);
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
        division.bits(logs)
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
    if weight < 2048 {
        weighted_log(weight as usize)
    } else {
        weight as f64 * (weight as f64).log2()
    }
}
