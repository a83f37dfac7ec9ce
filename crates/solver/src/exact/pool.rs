//! The guesses that a part of the search chooses from, in blocks of [`LANES`].

use std::sync::OnceLock;

use super::clues::{Clue, ClueIndex, WordleList, clue_count, clues_of};
use super::demands::Demands;
use crate::kernel::{Columns, LANES};
use polydle_core::words::{Word, WordList};

/// A guess's index in a [`Pool`].
pub(super) type Column = u32;

/// Guesses in some order, with the indexes that are built for them on first use.
pub(super) struct Pool<'a> {
    list: &'a WordList,
    guesses: Vec<Word>,
    max_groups: Vec<u32>,
    columns: OnceLock<Columns>,
    clues: OnceLock<ClueIndex>,
}

impl<'a> Pool<'a> {
    /// `max_groups` has, for each block, the most groups that any of its guesses splits the answers
    /// into. It is empty if that is not known.
    pub fn new(list: &'a WordList, guesses: Vec<Word>, max_groups: Vec<u32>) -> Self {
        Self { list, guesses, max_groups, columns: OnceLock::new(), clues: OnceLock::new() }
    }

    pub fn max_groups(&self, block: usize) -> u32 {
        self.max_groups.get(block).copied().unwrap_or(u32::MAX)
    }

    pub fn len(&self) -> usize {
        self.guesses.len()
    }

    pub fn blocks(&self) -> usize {
        self.len().div_ceil(LANES)
    }

    pub fn guesses(&self) -> &[Word] {
        &self.guesses
    }

    pub fn guess(&self, column: Column) -> Word {
        self.guesses[column as usize]
    }

    /// Where a pool in list order has `guess`.
    pub fn column(&self, guess: Word) -> Column {
        self.guesses.partition_point(|&other| other < guess) as Column
    }

    /// The guesses, ready for the colouring kernel.
    pub fn columns(&self) -> &Columns {
        self.columns.get_or_init(|| Columns::new(self.list, &self.guesses))
    }

    /// Replaces `legal` with a bit for each guess that meets `demands`.
    pub fn legal(&self, demands: &Demands, legal: &mut Vec<u64>) {
        legal.clear();
        if let Some(only) = demands.only() {
            legal.resize(self.blocks(), 0);
            let columns = only.iter().map(|&guess| self.column(guess) as usize);
            return columns.for_each(|column| legal[column / LANES] |= 1 << (column % LANES));
        }
        legal.resize(self.blocks(), u64::MAX);
        if let Some(last) = legal.last_mut() {
            *last >>= self.blocks() * LANES - self.len();
        }
        for (clue, holds) in demands.clues() {
            let flip = if holds { 0 } else { u64::MAX };
            for (legal, holders) in legal.iter_mut().zip(self.askers(clue)) {
                *legal &= holders ^ flip;
            }
        }
    }

    /// A bit for each guess that asks `clue`.
    pub fn askers(&self, clue: Clue) -> &[u64] {
        self.clues().holders(clue)
    }

    fn clues(&self) -> &ClueIndex {
        self.clues.get_or_init(|| {
            let Some(list) = WordleList::of(self.list) else { return ClueIndex::new(0, 0) };
            let mut index = ClueIndex::new(clue_count(list), self.len());
            for (column, &guess) in self.guesses.iter().enumerate() {
                index.insert(column, &clues_of(list, guess));
            }
            index
        })
    }
}

/// The column of one lane of one block.
pub(super) fn column_at(block: usize, lane: usize) -> Column {
    (block * LANES + lane) as Column
}
