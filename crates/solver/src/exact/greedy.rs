//! A strategy from a small sample of guesses at each step, for when there is no time for a search.

use super::node::{NEVER, Node};
use super::pool::Column;
use super::worker::Worker;
use crate::Tree;

/// About how many colourings each turn of a whole strategy may take.
const COLORINGS_PER_TURN: usize = 4_000_000;

impl Worker<'_> {
    /// `None` if it runs out of guesses.
    pub fn greedy_plan(&mut self, node: Node<'_>) -> Option<Tree> {
        if node.floor(node.size()) == NEVER {
            return None;
        }
        let guess = node.table.pool.guess(self.greedy_guess(node));
        self.branch_out(node, guess, |worker, node| Ok(worker.greedy_plan(node))).ok()?
    }

    /// Of some answers and as many other words, the one that makes the most groups; or, where the
    /// outcomes are few, the fewest repeats.
    fn greedy_guess(&mut self, node: Node<'_>) -> Column {
        let Node { table, rows, demands, .. } = node;
        let mut best = (0, table.own_column(rows[0]));
        if rows.len() <= 2 {
            return best.1;
        }
        let sample = (COLORINGS_PER_TURN / self.search.position.candidates.len() / 2).clamp(1, 500);
        let own =
            rows.iter().step_by(rows.len().div_ceil(sample)).map(|&row| table.own_column(row));
        let others = (0..table.pool.len() as Column).step_by(table.pool.len().div_ceil(sample));
        let others = others.filter(|&column| demands.allow(table.list, table.pool.guess(column)));
        let answers = table.answer_columns(rows);
        for column in own.chain(others) {
            let (groups, repeats) = self.rate_one(node, &answers, column);
            let merit = if node.branches.is_some() { NEVER - repeats } else { groups.into() };
            if merit > best.0 {
                best = (merit, column);
            }
            if groups == node.size() {
                break;
            }
        }
        best.1
    }
}
