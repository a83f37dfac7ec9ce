//! Counting the groups of a whole block of guesses, by comparing every pair of answers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};

use super::node::Node;
use crate::solver::kernel::Lanes;

/// Counts must fit a byte. Around here, too, it gets quicker to take one guess at a time.
pub(super) const MAX_PAIRWISE: u32 = 250;

/// The stored colours of one position's answers.
pub(super) struct Pairwise<'a> {
    level: Level,
    /// The bytes in one pattern.
    width: usize,
    rows: Vec<&'a [Lanes]>,
    /// Each answer's part of the block in hand.
    block: Vec<Lanes>,
}

impl<'a> Pairwise<'a> {
    pub fn new(node: Node<'a>) -> Option<Self> {
        let width = node.table.width;
        (node.table.is_filled() && node.size() <= MAX_PAIRWISE).then(|| Self {
            level: Level::new(),
            width,
            rows: node.rows.iter().map(|&row| node.table.row(row)).collect(),
            block: vec![Lanes::ZERO; node.rows.len() * width],
        })
    }

    /// For each guess of `block`, how many answers repeat the colours of an earlier one, and a bit
    /// for each `legal` guess that stays within `limit`. `None` if there is no such guess, which
    /// usually shows long before the last answer.
    pub fn repeats(&mut self, block: usize, legal: u64, limit: u32) -> Option<(Lanes, u64)> {
        let limit = limit as u8;
        dispatch!(self.level, simd => match self.width {
            1 => self.count::<_, 1>(simd, block, legal, limit),
            2 => self.count::<_, 2>(simd, block, legal, limit),
            3 => self.count::<_, 3>(simd, block, legal, limit),
            _ => self.count::<_, 4>(simd, block, legal, limit),
        })
    }

    #[inline(always)]
    fn count<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        block: usize,
        legal: u64,
        limit: u8,
    ) -> Option<(Lanes, u64)> {
        // Fetched in a loop of their own, the rows' cache misses overlap.
        let answers = self.block.as_chunks_mut::<WIDTH>().0;
        for (answer, row) in answers.iter_mut().zip(&self.rows) {
            *answer = row.as_chunks().0[block];
        }

        let mut within = mask8x64::from_bitmask(simd, legal);
        let mut counts = u8x64::splat(simd, 0);
        for index in 1..answers.len() {
            let mut repeated = mask8x64::splat(simd, false);
            for earlier in &answers[..index] {
                repeated |= equal(simd, earlier, &answers[index]);
            }
            // A true lane is -1.
            counts -= repeated.to_vector().cast_unsigned();
            within &= counts.simd_le(limit);
            if !within.any_true() {
                return None;
            }
        }
        Some((Lanes(counts.to_array()), within.to_bitmask()))
    }
}

#[inline(always)]
fn equal<S: Simd, const WIDTH: usize>(
    simd: S,
    one: &[Lanes; WIDTH],
    other: &[Lanes; WIDTH],
) -> mask8x64<S> {
    let mut equal = mask8x64::splat(simd, true);
    let mut byte = 0;
    while byte < WIDTH {
        let one = u8x64::load_array_ref(simd, &one[byte].0);
        equal &= one.simd_eq(u8x64::load_array_ref(simd, &other[byte].0));
        byte += 1;
    }
    equal
}
