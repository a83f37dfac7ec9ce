//! A point in the game, as the search sees it.

use super::clues::Demands;
use super::pool::{Column, column_at};
use super::table::{Row, Table};
use crate::solver::kernel::LANES;
use crate::solver::math::ones;

/// Guesses summed over answers.
pub(super) type Total = u32;

/// The total of a position that cannot always be won. Real totals stay below it, and two of it fit.
pub(super) const NEVER: Total = 1 << 30;

/// The answers still possible, the guesses that are legal, and how many may still be made.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub table: &'a Table<'a>,
    pub rows: &'a [Row],
    pub demands: &'a Demands,
    pub left: u32,
}

impl<'a> Node<'a> {
    pub fn size(&self) -> u32 {
        self.rows.len() as u32
    }

    /// A bit for each guess that may be played.
    pub fn legal(&self) -> Vec<u64> {
        self.table.pool.legal(self.demands)
    }

    /// A bit for each guess that could be the answer.
    pub fn winners(&self) -> Vec<u64> {
        let mut winners = vec![0; self.table.pool.blocks()];
        for &row in self.rows {
            let column = self.table.own_column(row) as usize;
            winners[column / LANES] |= 1 << (column % LANES);
        }
        winners
    }

    /// Runs `work` on this same position in `table`, which was selected from its rows.
    pub fn moved_to<T>(self, table: &Table<'_>, work: impl FnOnce(Node<'_>) -> T) -> T {
        let rows: Vec<Row> = (0..self.size()).collect();
        work(Node { table, rows: &rows, demands: self.demands, left: self.left })
    }

    /// Runs `work` on this position with its colours stored, if there is room for them.
    pub fn filled<T>(self, parallel: bool, work: impl FnOnce(Node<'_>) -> T) -> T {
        if self.table.is_filled() || self.size() <= 2 {
            return work(self);
        }
        let table = if self.demands.is_empty() {
            self.table.of_rows(self.rows)
        } else {
            let columns_in = |(block, mask)| ones(mask).map(move |lane| column_at(block, lane));
            let legal: Vec<Column> =
                self.legal().into_iter().enumerate().flat_map(columns_in).collect();
            self.table.of_columns(self.rows, &legal, Vec::new())
        };
        self.moved_to(&table.filled(parallel), work)
    }
}

/// A lower bound on the total of `size` answers that no guess splits into more than `max_groups`.
///
/// At best one answer takes one guess, one in each other group takes two, and the rest take three.
/// For one answer or two, this is the total itself.
pub(super) fn floor_by_size(size: u32, left: u32, max_groups: u32) -> Total {
    let unsplit = size.saturating_sub(max_groups);
    match left {
        0 => NEVER,
        1 if size > 1 => NEVER,
        2 if unsplit > 0 => NEVER,
        _ => 2 * size - 1 + unsplit,
    }
}

/// A lower bound on the total of `size` answers when no guess leaves more than `branches` groups.
///
/// Each guess of a strategy finds one answer at most, and each turn has at most `branches` times as
/// many guesses as the turn before.
pub(super) fn floor_by_branches(size: u32, left: u32, branches: u32) -> Total {
    let (mut total, mut unfound, mut guesses) = (0, size, 1_u32);
    for _ in 0..left {
        total += unfound;
        unfound = unfound.saturating_sub(guesses);
        if unfound == 0 {
            return total;
        }
        guesses = guesses.saturating_mul(branches);
    }
    NEVER
}
