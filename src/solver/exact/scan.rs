//! Finding the floor of every legal guess, which is where a search spends its time.

use std::ops::Range;

use super::Stopped;
use super::node::{Node, Total};
use super::pairwise::Pairwise;
use super::pool::{Column, column_at};
use super::search::Worker;
use crate::solver::kernel::{Columns, LANES};
use crate::solver::math::{ones, product};
use crate::words::Tile;

/// A guess and the least total that it could reach. Better guesses sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rated {
    pub floor: Total,
    pub column: Column,
}

impl Worker<'_> {
    /// Shows `visit` each legal guess in `blocks` whose floor is under `cutoff`, in column order,
    /// leaving out those that tell nothing. `visit` returns the cutoff from there on, which may
    /// only fall.
    pub fn scan(
        &mut self,
        node: Node<'_>,
        blocks: Range<usize>,
        mut cutoff: Total,
        mut visit: impl FnMut(Rated) -> Total,
    ) -> Result<(), Stopped> {
        let (table, size) = (node.table, node.size());
        let (legal, winners) = (node.legal(), node.winners());
        let mut pairwise = Pairwise::new(node);
        let mut answers = None;
        // With two guesses left, the first must tell all the answers apart.
        let max_repeats = if node.left == 2 { 0 } else { size - 2 };
        let mut looked_at = 0;
        for block in blocks {
            // An answer whose colours repeat another's needs a third guess; any other needs two,
            // or one if it is the guess.
            let floor =
                |lane, repeats| 2 * size + repeats - (winners[block] >> lane & 1_u64) as u32;
            let least = 2 * size - u32::from(winners[block] != 0);
            if legal[block] == 0 || least >= cutoff {
                continue;
            }
            let limit = (cutoff - 1 - least).min(max_repeats);
            if size.saturating_sub(table.pool.max_groups(block)) > limit {
                continue;
            }
            let mut offer = |lane, repeats| {
                let rated = Rated { floor: floor(lane, repeats), column: column_at(block, lane) };
                if repeats <= limit && rated.floor < cutoff {
                    cutoff = visit(rated);
                }
            };
            if let Some(pairwise) = &mut pairwise {
                looked_at += product(node.rows.len(), LANES);
                if let Some((repeats, within)) = pairwise.repeats(block, legal[block], limit) {
                    ones(within).for_each(|lane| offer(lane, repeats.0[lane].into()));
                }
                continue;
            }
            self.search.spend_singly(u64::from(size) * u64::from(legal[block].count_ones()))?;
            let answers = answers.get_or_insert_with(|| table.answer_columns(node.rows));
            for lane in ones(legal[block]) {
                let guess = table.pool.guess(column_at(block, lane));
                offer(lane, size - self.count_groups(answers, table.list.tiles(guess)));
            }
        }
        self.search.spend(looked_at)
    }

    /// How many groups `guess` splits `answers` into.
    fn count_groups(&mut self, answers: &Columns, guess: &[Tile]) -> u32 {
        if answers.bytes_in_code() > 1 {
            self.patterns.resize(answers.len(), 0);
            answers.color_guess(guess, &mut self.patterns);
            return self.tally.distinct(&self.patterns);
        }
        // Marks need no reading back, as counts do, and 256 of them are summed in a moment.
        self.short_patterns.resize(answers.len(), 0);
        answers.color_guess(guess, &mut self.short_patterns);
        let mut seen = [0; 256];
        for &pattern in &self.short_patterns {
            seen[usize::from(pattern)] = 1;
        }
        seen.into_iter().fold(0, u8::wrapping_add).into()
    }
}
