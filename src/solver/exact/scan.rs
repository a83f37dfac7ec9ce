//! Counting the groups of every legal guess at once, which is where a search spends its time.

use super::Stopped;
use super::clues::LANES;
use super::node::{Node, Total};
use super::search::Worker;
use super::table::{Column, ones};
use crate::solver::kernel::{self, Pattern};

/// Up to this many answers, comparing every pair in vectors beats counting one guess at a time.
pub(super) const MAX_PAIRWISE: u32 = 250;

/// A guess and the least total that it could reach. Better guesses sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rated {
    pub floor: Total,
    pub column: Column,
}

impl<P: Pattern> Worker<'_, P> {
    /// Shows `visit` each legal guess whose floor is under `cutoff`, in column order, leaving out
    /// those that tell nothing. `visit` returns the cutoff from there on, which may only fall.
    pub fn scan(
        &mut self,
        node: Node<'_, P>,
        mut cutoff: Total,
        mut visit: impl FnMut(Rated) -> Total,
    ) -> Result<(), Stopped> {
        let size = node.size();
        let legal = node.legal();
        let mut winners = vec![0u64; legal.len()];
        for &row in node.rows {
            let column = node.table.own_column(row) as usize;
            winners[column / LANES] |= 1 << (column % LANES);
        }
        let mut counter = Counter::new(node);
        // With two guesses left, the first must tell all the answers apart.
        let most_repeats = if node.left == 2 { 0 } else { size - 2 };
        let mut work = 0;
        for (block, (&legal, &winners)) in legal.iter().zip(&winners).enumerate() {
            // An answer whose colours repeat another's needs a third guess; any other needs two,
            // or one if it is the guess.
            let Some(room) = cutoff.checked_sub(2 * size + u32::from(winners == 0)) else {
                continue;
            };
            let limit = room.min(most_repeats);
            if legal == 0 || size.saturating_sub(node.table.most_groups[block]) > limit {
                continue;
            }
            let mut repeats = [0; LANES];
            let passed = match &mut counter {
                Counter::Pairwise { rows, seen } => {
                    work += u64::from(size);
                    kernel::vectorized(
                        #[inline(always)]
                        || count_pairwise(rows, seen, block, legal, limit as u8, &mut repeats),
                    )
                }
                Counter::OneByOne(answers) => {
                    self.search.spend(u64::from(size * legal.count_ones()) * 8)?;
                    self.patterns.resize(node.rows.len(), P::default());
                    ones(legal).fold(0, |passed, lane| {
                        let guess = node.table.guesses[block * LANES + lane];
                        answers.color_guess(node.table.list.tiles(guess), &mut self.patterns);
                        repeats[lane] = size - self.tally.distinct(&self.patterns);
                        passed | u64::from(repeats[lane] <= limit) << lane
                    })
                }
            };
            for lane in ones(passed) {
                let floor = 2 * size + repeats[lane] - (winners >> lane & 1) as u32;
                if floor < cutoff {
                    cutoff = visit(Rated { floor, column: (block * LANES + lane) as Column });
                }
            }
        }
        self.search.spend(work * LANES as u64 + 1000)
    }
}

enum Counter<'a, P> {
    Pairwise { rows: Vec<&'a [[P; LANES]]>, seen: Vec<[P; LANES]> },
    OneByOne(kernel::Columns),
}

impl<'a, P: Pattern> Counter<'a, P> {
    fn new(node: Node<'a, P>) -> Self {
        if node.table.is_filled() && node.size() <= MAX_PAIRWISE {
            let rows = node.rows.iter().map(|&row| node.table.blocks(row)).collect();
            Self::Pairwise { rows, seen: vec![[P::default(); LANES]; node.rows.len()] }
        } else {
            Self::OneByOne(node.table.answer_columns(node.rows))
        }
    }
}

/// Counts, for each guess of one block, the answers whose colours repeat an earlier answer's.
/// Returns the legal lanes that stay within `limit`, and gives up as soon as there are none.
#[inline(always)]
fn count_pairwise<P: Pattern>(
    rows: &[&[[P; LANES]]],
    seen: &mut [[P; LANES]],
    block: usize,
    legal: u64,
    limit: u8,
    repeats: &mut [u32; LANES],
) -> u64 {
    let mut counts = [0u8; LANES];
    if legal != u64::MAX {
        for (lanes, bits) in counts.as_chunks_mut::<8>().0.iter_mut().zip(legal.to_le_bytes()) {
            *lanes = ILLEGAL_LANES[usize::from(bits)];
        }
    }
    for (index, row) in rows.iter().enumerate() {
        let patterns = row[block];
        let mut repeated = [0u8; LANES];
        for earlier in &seen[..index] {
            for lane in 0..LANES {
                repeated[lane] |= if earlier[lane] == patterns[lane] { 0xff } else { 0 };
            }
        }
        seen[index] = patterns;
        let mut within = 0u8;
        for lane in 0..LANES {
            counts[lane] = counts[lane].saturating_add(repeated[lane] & 1);
            within |= if counts[lane] <= limit { 0xff } else { 0 };
        }
        if within == 0 {
            return 0;
        }
    }
    let mut passed = 0;
    for lane in 0..LANES {
        repeats[lane] = counts[lane].into();
        passed |= u64::from(counts[lane] <= limit) << lane;
    }
    passed
}

/// For eight bits of a mask of legal guesses, counts that put the illegal ones past any limit.
static ILLEGAL_LANES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (bits, lane) = (cell / 8, cell % 8);
        table[bits][lane] = if bits >> lane & 1 == 1 { 0 } else { u8::MAX };
        cell += 1;
    }
    table
};
