//! Counting the groups of a whole block of guesses, by comparing every pair of answers.
//!
//! The loops over lanes are plain so that the compiler turns them into vector instructions.

use super::node::Node;
use crate::solver::kernel::{self, LANES, Pattern};

/// Counts must fit a byte. Around here, too, it gets quicker to take one guess at a time.
pub(super) const MAX_PAIRWISE: u32 = 250;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<P>([P; LANES]);

/// The stored colours of one position's answers.
pub(super) struct Pairwise<'a, P> {
    rows: Vec<&'a [[P; LANES]]>,
    block: Vec<Aligned<P>>,
}

impl<'a, P: Pattern> Pairwise<'a, P> {
    pub fn new(node: Node<'a, P>) -> Option<Self> {
        (node.table.is_filled() && node.size() <= MAX_PAIRWISE).then(|| Self {
            rows: node.rows.iter().map(|&row| node.table.blocks(row)).collect(),
            block: vec![Aligned([P::default(); LANES]); node.rows.len()],
        })
    }

    /// For each guess of `block`, how many answers repeat the colours of an earlier one. `None` if
    /// no `legal` guess stays within `limit`, which usually shows long before the last answer.
    pub fn repeats(&mut self, block: usize, legal: u64, limit: u32) -> Option<[u8; LANES]> {
        kernel::vectorized(
            #[inline(always)]
            || {
                // Fetched in a loop of their own, the rows' cache misses overlap.
                for (copy, row) in self.block.iter_mut().zip(&self.rows) {
                    copy.0 = row[block];
                }
                count_repeats(&self.block, legal, limit as u8)
            },
        )
    }
}

#[inline(always)]
fn count_repeats<P: Pattern>(answers: &[Aligned<P>], legal: u64, limit: u8) -> Option<[u8; LANES]> {
    let mut counts = [0; LANES];
    if legal != u64::MAX {
        for (lanes, bits) in counts.as_chunks_mut().0.iter_mut().zip(legal.to_le_bytes()) {
            *lanes = PAST_ANY_LIMIT_UNLESS[usize::from(bits)];
        }
    }
    for (index, answer) in answers.iter().enumerate().skip(1) {
        let patterns = answer.0;
        let mut repeated = [0; LANES];
        for earlier in &answers[..index] {
            for lane in 0..LANES {
                repeated[lane] |= mask(earlier.0[lane] == patterns[lane]);
            }
        }
        let mut any_within = 0;
        for lane in 0..LANES {
            counts[lane] = counts[lane].saturating_add(repeated[lane] & 1);
            any_within |= mask(counts[lane] <= limit);
        }
        if any_within == 0 {
            return None;
        }
    }
    Some(counts)
}

#[inline(always)]
fn mask(condition: bool) -> u8 {
    if condition { u8::MAX } else { 0 }
}

/// For each byte, eight counts to start from: 0 where its bit is set, and otherwise the most.
static PAST_ANY_LIMIT_UNLESS: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (bits, lane) = (cell / 8, cell % 8);
        table[bits][lane] = if bits >> lane & 1 == 1 { 0 } else { u8::MAX };
        cell += 1;
    }
    table
};
