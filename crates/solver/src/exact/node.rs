//! A point in the game, as the search sees it.

use super::supersets::Superset;
use super::symmetry::Symmetry;
use super::terms::MAX_TERMS;
use super::{Column, Demands, NEVER, Row, Table, Total};
use crate::Tree;
use crate::kernel::LANES;
use crate::math::{count_ones, indexes};
use polydle_core::words::Word;

/// Among fewer answers, looking for symmetries takes longer than it saves.
const MIN_SYMMETRIC: u32 = 16;

/// The answers still possible, the guesses that are legal, and how many may still be made.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub table: &'a Table<'a>,
    /// Heaviest first.
    pub rows: &'a [Row],
    pub demands: &'a Demands,
    pub left: u32,
    /// Where the feedback has few outcomes: no guess from here on leaves more groups unsolved.
    pub branches: Option<u8>,
    /// Answers of the same table that include these.
    pub superset: Option<&'a Superset>,
}

impl<'a> Node<'a> {
    pub fn size(&self) -> u32 {
        self.rows.len() as u32
    }

    /// The weight of all the answers.
    #[inline]
    pub fn weight(&self) -> Total {
        self.weight_after(0)
    }

    /// The weight of each answer; none if they weigh the same.
    pub fn weights(&self) -> Vec<Total> {
        let weighted = if self.table.is_weighted() { self.rows } else { &[] };
        weighted.iter().map(|&row| self.table.weight(row)).collect()
    }

    /// The weight of all the answers but the `heaviest` so many.
    #[inline]
    pub fn weight_after(&self, heaviest: u32) -> Total {
        let rest = self.rows.get(heaviest as usize..).unwrap_or_default();
        if self.table.is_weighted() {
            rest.iter().map(|&row| self.table.weight(row)).sum()
        } else {
            rest.len() as Total
        }
    }

    /// A lower bound on the total, if no guess makes more than `max_groups` groups.
    ///
    /// At best one answer takes one guess, one in each other group takes two, and the rest take
    /// three. For one answer or two, this is the total itself.
    #[inline]
    pub fn floor(&self, max_groups: u32) -> Total {
        if let Some(branches) = self.branches {
            return self.floor_by_branches(max_groups.min(branches.into()));
        }
        match self.left {
            0 => NEVER,
            1 if self.size() > 1 => NEVER,
            2 if self.size() > max_groups => NEVER,
            _ => self.weight() + self.weight_after(1) + self.weight_after(max_groups),
        }
    }

    /// A lower bound on the total, if no guess leaves more than `branches` groups unsolved.
    ///
    /// Each guess of a strategy finds one answer at most, and each turn has at most `branches` times
    /// as many guesses as the turn before.
    pub fn floor_by_branches(&self, branches: u32) -> Total {
        let (mut total, mut found, mut guesses) = (0, 0_u32, 1_u32);
        for _ in 0..self.left {
            total += self.weight_after(found);
            found = found.saturating_add(guesses);
            if found >= self.size() {
                return total;
            }
            guesses = guesses.saturating_mul(branches);
        }
        NEVER
    }

    /// The symmetry of the game, if it is of use here: if all guesses are legal, or just the answers.
    #[inline]
    pub fn symmetry(&self) -> Option<&'a Symmetry> {
        let symmetry = self.table.symmetry.as_deref().filter(|_| self.size() >= MIN_SYMMETRIC);
        symmetry.filter(|_| self.demands.only().is_none_or(|it| it.len() == self.rows.len()))
    }

    /// What a split costs, in colourings handled one at a time.
    pub fn work_of_split(&self) -> u64 {
        (2 * self.rows.len() + self.demands.only().map_or(0, |only| 4 * only.len())) as u64
    }

    /// Whether the guess in `column` could be the answer.
    pub fn could_win(&self, column: Column) -> bool {
        self.rows.iter().any(|&row| self.table.own_column(row) == column)
    }

    /// A bit for each guess that may be played.
    pub fn legal(&self) -> Vec<u64> {
        let mut legal = Vec::new();
        self.table.pool.legal(self.demands, &mut legal);
        legal
    }

    /// Runs `work` on this same position in `table`, which was selected from its rows.
    pub fn moved_to<T>(self, table: &Table, work: impl FnOnce(Node) -> T) -> T {
        let rows: Vec<Row> = (0..self.size()).collect();
        work(Node { table, rows: &rows, superset: None, ..self })
    }

    /// The total of a strategy that wins it.
    pub fn total_of(&self, tree: &Tree) -> Total {
        let table = self.table;
        let total = |&row: &Row| {
            tree.guesses_for(table.list, table.answer(row)) as Total * table.weight(row)
        };
        self.rows.iter().map(total).sum()
    }

    /// As [`Node::filled`], for a position in which `opening` comes next. Its groups share terms, but
    /// each is better off with rows of its own.
    pub fn filled_after<T>(
        self,
        opening: &[Word],
        parallel: bool,
        work: impl FnOnce(Node) -> T,
    ) -> T {
        if opening.is_empty() || self.table.list.length() <= MAX_TERMS {
            self.filled(parallel, work)
        } else {
            work(self)
        }
    }

    /// Runs `work` on this position with its colours stored, if there is room for them.
    pub fn filled<T>(self, parallel: bool, work: impl FnOnce(Node) -> T) -> T {
        // A short list of legal guesses is scattered over the blocks of a larger table.
        let is_scattered = |only: &[Word]| 8 * only.len().max(LANES) < self.table.pool.len();
        let stays = self.table.is_filled() && !self.demands.only().is_some_and(is_scattered);
        if stays || self.size() <= 2 {
            return work(self);
        }
        self.compacted(parallel, work)
    }

    /// Whether so few of its table's guesses are legal that a long search should leave the rest out.
    pub fn is_sparse(&self) -> bool {
        let pool = &self.table.pool;
        !self.demands.is_empty() && pool.blocks() > 2 && 4 * count_ones(&self.legal()) < pool.len()
    }

    /// Runs `work` on this position in a table of just its answers and its legal guesses.
    pub fn compacted<T>(self, parallel: bool, work: impl FnOnce(Node) -> T) -> T {
        let table = if self.demands.is_empty() {
            self.table.of_rows(self.rows)
        } else {
            self.table.of_columns(self.rows, &indexes(&self.legal()), Vec::new())
        };
        self.moved_to(&table.filled(parallel), work)
    }
}
