//! A point in the game, as the search sees it.

use super::clues::Demands;
use super::table::{Column, Row, Table, columns_in};
use crate::solver::kernel::Pattern;

/// Guesses summed over answers.
pub(super) type Total = u32;

/// The total of a position that cannot always be won. Real totals stay below it, and two of it fit.
pub(super) const NEVER: Total = 1 << 30;

/// The answers still possible, the guesses that are legal, and how many may still be made.
#[derive(Clone, Copy)]
pub(super) struct Node<'a, P> {
    pub table: &'a Table<'a, P>,
    pub rows: &'a [Row],
    pub demands: &'a Demands,
    pub left: u32,
}

impl<'a, P: Pattern> Node<'a, P> {
    pub fn size(&self) -> u32 {
        self.rows.len() as u32
    }

    pub fn legal(&self) -> Vec<u64> {
        self.table.legal(self.demands)
    }

    /// Runs `work` on this same position in `table`, which was selected from its rows.
    pub fn moved_to<T>(self, table: &Table<'_, P>, work: impl FnOnce(Node<'_, P>) -> T) -> T {
        let rows: Vec<Row> = (0..self.size()).collect();
        work(Node { table, rows: &rows, demands: self.demands, left: self.left })
    }

    /// Runs `work` on this position with its colours stored, if there is room for them.
    pub fn filled<T>(self, work: impl FnOnce(Node<'_, P>) -> T) -> T {
        if !self.table.is_filled() && self.size() > 2 {
            let columns: Vec<Column> = columns_in(&self.legal()).collect();
            if Table::<P>::fits(self.rows.len(), columns.len()) {
                return self.moved_to(&self.table.select(self.rows, &columns), work);
            }
        }
        work(self)
    }
}

/// A lower bound on the total of `size` answers that no guess splits into more than `most_groups`.
///
/// At best one answer takes one guess, one in each other group takes two, and the rest take three.
/// For one answer or two, this is the total itself.
pub(super) fn floor_by_size(size: u32, left: u32, most_groups: u32) -> Total {
    let unsplit = size.saturating_sub(most_groups);
    match left {
        0 => NEVER,
        1 if size > 1 => NEVER,
        2 if unsplit > 0 => NEVER,
        _ => 2 * size - 1 + unsplit,
    }
}
