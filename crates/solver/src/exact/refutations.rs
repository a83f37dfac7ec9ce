//! Guesses that need not be tried, because they fail on the same answers as an earlier guess.
//!
//! If a set of answers cannot be won, neither can a larger set, nor the same set under stricter demands.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::demands::Demands;
use super::node::Node;
use super::pool::Column;
use super::table::Row;
use crate::kernel::LANES;

/// The guesses of one position that no refutation has ruled out.
pub(super) struct Survivors(Vec<AtomicU64>);

impl Survivors {
    pub fn new(node: Node<'_>) -> Self {
        let mut legal = Vec::new();
        node.table.pool.legal(node.demands, &mut legal);
        Self(legal.into_iter().map(AtomicU64::new).collect())
    }

    pub fn contains(&self, column: Column) -> bool {
        self.0[column as usize / LANES].load(Relaxed) >> (column as usize % LANES) & 1 == 1
    }

    /// Rules out each guess that leaves `rows` together, under all of `demands`.
    pub fn strike(&self, node: Node<'_>, rows: &[Row], demands: &Demands) {
        // No other guess is known to leave as few words legal as a list of them has.
        if demands.only().is_some() {
            return;
        }
        let mut struck: Vec<u64> = self.0.iter().map(|bits| bits.load(Relaxed)).collect();
        for (clue, _) in
            demands.clues().filter(|&demand| node.demands.clues().all(|old| old != demand))
        {
            struck
                .iter_mut()
                .zip(node.table.pool.askers(clue))
                .for_each(|(bits, askers)| *bits &= askers);
        }
        node.table.retain_uniting(rows, &mut struck);
        for (bits, struck) in self.0.iter().zip(struck).filter(|&(_, struck)| struck != 0) {
            bits.fetch_and(!struck, Relaxed);
        }
    }
}
