//! The colours that some guesses give against some answers.

use std::sync::Arc;

use rayon::prelude::*;

use super::pool::{Column, Pool};
use crate::solver::kernel::{Columns, LANES, Lanes, Pattern};
use crate::words::{Word, WordList};

/// No table stores more colours than this; larger ones work them out again at each use.
const MAX_BYTES: usize = 48 << 20;
/// Rows are stored in slabs of this many, which threads can fill side by side.
const SLAB: usize = 128;

/// An answer's index in a [`Table`].
pub(super) type Row = u32;

/// A row for each answer and a column for each guess. Every answer is among the guesses.
pub(super) struct Table<'a> {
    pub list: &'a WordList,
    pub pool: Arc<Pool<'a>>,
    answers: Vec<Word>,
    /// The column in which each answer is guessed.
    own_columns: Vec<Column>,
    /// Row after row, each with [`Table::width`] entries for each block. Empty until filled.
    slabs: Vec<Vec<Lanes>>,
    /// The bytes in one pattern.
    pub width: usize,
}

impl<'a> Table<'a> {
    /// A table in list order. The answers and the opener are guesses too.
    pub fn new(list: &'a WordList, answers: &[Word], legal: &[Word], opener: Option<Word>) -> Self {
        let mut guesses = legal.to_vec();
        guesses.extend(answers.iter().copied().chain(opener));
        guesses.sort();
        guesses.dedup();
        let pool = Pool::new(list, guesses, Vec::new());
        let own_columns = answers.iter().map(|&answer| pool.column(answer)).collect();
        let width = Columns::new(list, &[]).bytes_in_code();
        let (pool, answers) = (Arc::new(pool), answers.to_vec());
        Self { list, pool, answers, own_columns, slabs: Vec::new(), width }
    }

    /// The table of just these rows.
    pub fn of_rows(&self, rows: &[Row]) -> Self {
        Self {
            pool: Arc::clone(&self.pool),
            answers: self.words(rows).collect(),
            own_columns: rows.iter().map(|&row| self.own_column(row)).collect(),
            slabs: Vec::new(),
            ..*self
        }
    }

    /// The table of just these rows and columns, in the order given. `max_groups` is as for
    /// [`Pool::new`].
    pub fn of_columns(&self, rows: &[Row], columns: &[Column], max_groups: Vec<u32>) -> Self {
        let mut moved_to = vec![0; self.pool.len()];
        for (new, &old) in (0..).zip(columns) {
            moved_to[old as usize] = new;
        }
        let guesses = columns.iter().map(|&column| self.pool.guess(column)).collect();
        let mut table = self.of_rows(rows);
        table.pool = Arc::new(Pool::new(self.list, guesses, max_groups));
        table.own_columns.iter_mut().for_each(|column| *column = moved_to[*column as usize]);
        table
    }

    /// The same table with its colours stored, if there is room for them.
    pub fn filled(self, parallel: bool) -> Self {
        if self.answers.len().saturating_mul(self.stride() * LANES) > MAX_BYTES {
            return self;
        }
        let guesses = self.pool.columns();
        let fill = |answers: &[Word]| {
            let mut slab = Vec::with_capacity(answers.len() * self.stride());
            for &answer in answers {
                slab.extend(guesses.color_answer(self.list.tiles(answer)));
            }
            slab
        };
        let slabs = if parallel {
            self.answers.par_chunks(SLAB).map(fill).collect()
        } else {
            self.answers.chunks(SLAB).map(fill).collect()
        };
        Self { slabs, ..self }
    }

    pub fn is_filled(&self) -> bool {
        !self.slabs.is_empty()
    }

    fn stride(&self) -> usize {
        self.pool.blocks() * self.width
    }

    pub fn answer(&self, row: Row) -> Word {
        self.answers[row as usize]
    }

    pub fn words(&self, rows: &[Row]) -> impl Iterator<Item = Word> {
        rows.iter().map(|&row| self.answer(row))
    }

    pub fn own_column(&self, row: Row) -> Column {
        self.own_columns[row as usize]
    }

    /// One row of a filled table.
    #[inline]
    pub fn row(&self, row: Row) -> &[Lanes] {
        let (row, stride) = (row as usize, self.stride());
        &self.slabs[row / SLAB][row % SLAB * stride..][..stride]
    }

    /// Replaces `patterns` with the colours of one guess against each of `rows`.
    pub fn color(&self, column: Column, rows: &[Row], patterns: &mut Vec<u32>) {
        patterns.clear();
        if self.is_filled() {
            let (first, lane) = (column as usize / LANES * self.width, column as usize % LANES);
            patterns.extend(rows.iter().map(|&row| {
                let bytes = &self.row(row)[first..][..self.width];
                let start = u32::start(bytes[0].0[lane]);
                bytes[1..].iter().fold(start, |code, byte| Pattern::extend(code, byte.0[lane]))
            }));
        } else {
            let guess = self.list.tiles(self.pool.guess(column));
            patterns.resize(rows.len(), 0);
            self.answer_columns(rows).color_guess(guess, patterns);
        }
    }

    /// These answers, ready for the colouring kernel.
    pub fn answer_columns(&self, rows: &[Row]) -> Columns {
        Columns::new(self.list, &self.words(rows).collect::<Vec<_>>())
    }
}
