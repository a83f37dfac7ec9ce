//! The colours that some guesses give against some answers.

use std::sync::OnceLock;

use super::clues::{ClueIndex, Demands, LANES, clue_count, clues_of};
use crate::solver::kernel::{Columns, Pattern};
use crate::words::{Word, WordList};

/// No table stores more colours than this; larger ones work them out again at each use.
const MAX_BYTES: usize = 48 << 20;

/// An answer's index in a [`Table`].
pub(super) type Row = u32;
/// A guess's index in a [`Table`].
pub(super) type Column = u32;

/// A row for each answer and a column for each guess. Every answer is among the guesses.
pub(super) struct Table<'a, P> {
    pub list: &'a WordList,
    pub answers: Vec<Word>,
    pub guesses: Vec<Word>,
    /// The column in which each answer is guessed.
    pub own_columns: Vec<Column>,
    /// For each block of columns, a limit on the groups that any of them splits the answers into.
    pub most_groups: Vec<u32>,
    /// Row after row, each padded to whole blocks. Empty until [`Table::fill`].
    cells: Vec<P>,
    clues: OnceLock<ClueIndex>,
}

impl<'a, P: Pattern> Table<'a, P> {
    /// A table in list order that stores no colours. The answers and the opener are guesses too.
    pub fn new(list: &'a WordList, answers: &[Word], legal: &[Word], opener: Option<Word>) -> Self {
        let mut guesses = legal.to_vec();
        let is_missing = |word: &Word| legal.binary_search(word).is_err();
        guesses.extend(answers.iter().copied().chain(opener).filter(is_missing));
        guesses.sort();
        guesses.dedup();
        let mut table = Self::of_parts(list, answers.to_vec(), guesses, Vec::new());
        table.own_columns = answers.iter().map(|&answer| table.column(answer)).collect();
        table
    }

    fn of_parts(
        list: &'a WordList,
        answers: Vec<Word>,
        guesses: Vec<Word>,
        own_columns: Vec<Column>,
    ) -> Self {
        let most_groups = vec![u32::MAX; guesses.len().div_ceil(LANES)];
        Self {
            list,
            answers,
            guesses,
            own_columns,
            most_groups,
            cells: Vec::new(),
            clues: OnceLock::new(),
        }
    }

    /// The table of just these rows and columns, in the order given, filled if it fits.
    pub fn select(&self, rows: &[Row], columns: &[Column]) -> Self {
        let mut moved_to = vec![0; self.guesses.len()];
        for (new, &old) in (0..).zip(columns) {
            moved_to[old as usize] = new;
        }
        let mut table = Self::of_parts(
            self.list,
            self.words(rows).collect(),
            columns.iter().map(|&column| self.guess(column)).collect(),
            rows.iter().map(|&row| moved_to[self.own_column(row) as usize]).collect(),
        );
        if Self::fits(rows.len(), columns.len()) {
            table.fill();
        }
        table
    }

    pub fn fits(rows: usize, columns: usize) -> bool {
        rows.saturating_mul(columns).saturating_mul(size_of::<P>()) <= MAX_BYTES
    }

    fn fill(&mut self) {
        let columns = Columns::new(self.list, &self.guesses);
        let stride = self.stride();
        self.cells = vec![P::default(); self.answers.len() * stride];
        for (&answer, row) in self.answers.iter().zip(self.cells.chunks_exact_mut(stride)) {
            columns.color_answer(self.list.tiles(answer), &mut row[..self.guesses.len()]);
        }
    }

    pub fn is_filled(&self) -> bool {
        !self.cells.is_empty()
    }

    fn stride(&self) -> usize {
        self.most_groups.len() * LANES
    }

    pub fn answer(&self, row: Row) -> Word {
        self.answers[row as usize]
    }

    pub fn words(&self, rows: &[Row]) -> impl Iterator<Item = Word> {
        rows.iter().map(|&row| self.answer(row))
    }

    pub fn guess(&self, column: Column) -> Word {
        self.guesses[column as usize]
    }

    /// Where a table in list order has `guess`.
    pub fn column(&self, guess: Word) -> Column {
        self.guesses.partition_point(|&other| other < guess) as Column
    }

    pub fn own_column(&self, row: Row) -> Column {
        self.own_columns[row as usize]
    }

    /// One row of a filled table, in blocks.
    pub fn blocks(&self, row: Row) -> &[[P; LANES]] {
        self.cells[row as usize * self.stride()..][..self.stride()].as_chunks().0
    }

    /// Replaces `patterns` with the colours of one guess against each of `rows`.
    pub fn color(&self, column: Column, rows: &[Row], patterns: &mut Vec<P>) {
        patterns.clear();
        if self.is_filled() {
            let (cells, stride) = (&self.cells[column as usize..], self.stride());
            patterns.extend(rows.iter().map(|&row| cells[row as usize * stride]));
        } else {
            patterns.resize(rows.len(), P::default());
            self.answer_columns(rows).color_guess(self.list.tiles(self.guess(column)), patterns);
        }
    }

    /// These answers, ready for the colouring kernel.
    pub fn answer_columns(&self, rows: &[Row]) -> Columns {
        Columns::new(self.list, &self.words(rows).collect::<Vec<_>>())
    }

    /// A bit for each column that meets `demands`.
    pub fn legal(&self, demands: &Demands) -> Vec<u64> {
        let mut legal = vec![u64::MAX; self.most_groups.len()];
        if let Some(last) = legal.last_mut() {
            *last >>= self.stride() - self.guesses.len();
        }
        for (clue, holds) in demands.iter() {
            let flip = if holds { 0 } else { u64::MAX };
            for (legal, holders) in legal.iter_mut().zip(self.clues().holders(clue)) {
                *legal &= holders ^ flip;
            }
        }
        legal
    }

    fn clues(&self) -> &ClueIndex {
        self.clues.get_or_init(|| {
            let mut index = ClueIndex::new(clue_count(self.list), self.guesses.len());
            for (column, &guess) in self.guesses.iter().enumerate() {
                index.insert(column, clues_of(self.list, guess));
            }
            index
        })
    }
}

/// The positions of the bits set in `mask`, lowest first.
pub(super) fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The columns whose bits are set.
pub(super) fn columns_in(masks: &[u64]) -> impl Iterator<Item = Column> {
    masks
        .iter()
        .enumerate()
        .flat_map(|(block, &mask)| ones(mask).map(move |lane| (block * LANES + lane) as Column))
}
