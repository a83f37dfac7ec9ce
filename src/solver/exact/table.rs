//! The colours that some guesses give against some answers.

use std::sync::Arc;

use rayon::prelude::*;

use super::pool::{Column, Pool};
use crate::solver::kernel::{Columns, LANES, Pattern};
use crate::words::{Word, WordList};

/// No table stores more colours than this; larger ones work them out again at each use.
const MAX_BYTES: usize = 48 << 20;
/// Rows enough to be worth another thread's while.
const ROWS_IN_A_TASK: usize = 128;

/// An answer's index in a [`Table`].
pub(super) type Row = u32;

/// A row for each answer and a column for each guess. Every answer is among the guesses.
pub(super) struct Table<'a, P> {
    pub list: &'a WordList,
    pub pool: Arc<Pool<'a>>,
    answers: Vec<Word>,
    /// The column in which each answer is guessed.
    own_columns: Vec<Column>,
    /// Row after row, each padded to whole blocks. Empty until [`Table::filled`].
    cells: Vec<P>,
    /// Where the rows start, so that no block straddles two cache lines.
    first_cell: usize,
}

impl<'a, P: Pattern> Table<'a, P> {
    /// A table in list order. The answers and the opener are guesses too.
    pub fn new(list: &'a WordList, answers: &[Word], legal: &[Word], opener: Option<Word>) -> Self {
        let mut guesses = legal.to_vec();
        guesses.extend(answers.iter().copied().chain(opener));
        guesses.sort();
        guesses.dedup();
        let pool = Pool::new(list, guesses);
        let own_columns = answers.iter().map(|&answer| pool.column(answer)).collect();
        let (pool, answers) = (Arc::new(pool), answers.to_vec());
        Self { list, pool, answers, own_columns, cells: Vec::new(), first_cell: 0 }
    }

    /// The table of just these rows.
    pub fn of_rows(&self, rows: &[Row]) -> Self {
        Self {
            pool: Arc::clone(&self.pool),
            answers: self.words(rows).collect(),
            own_columns: rows.iter().map(|&row| self.own_column(row)).collect(),
            cells: Vec::new(),
            ..*self
        }
    }

    /// The table of just these rows and columns, in the order given. `most_groups` is as for
    /// [`Pool::limited`].
    pub fn of_columns(&self, rows: &[Row], columns: &[Column], most_groups: Vec<u32>) -> Self {
        let mut moved_to = vec![0; self.pool.len()];
        for (new, &old) in (0..).zip(columns) {
            moved_to[old as usize] = new;
        }
        let guesses = columns.iter().map(|&column| self.pool.guess(column)).collect();
        let mut table = self.of_rows(rows);
        table.pool = Arc::new(Pool::new(self.list, guesses).limited(most_groups));
        table.own_columns.iter_mut().for_each(|column| *column = moved_to[*column as usize]);
        table
    }

    /// The same table with its colours stored, if there is room for them.
    pub fn filled(mut self, parallel: bool) -> Self {
        if self.answers.len().saturating_mul(self.stride() * size_of::<P>()) > MAX_BYTES {
            return self;
        }
        let (list, guesses, stride) = (self.list, self.pool.columns(), self.stride());
        self.cells = vec![P::default(); self.answers.len() * stride + LANES];
        self.first_cell = self.cells.as_ptr().align_offset(LANES).min(LANES);
        let fill = |(answers, cells): (&[Word], &mut [P])| {
            for (&answer, row) in answers.iter().zip(cells.chunks_exact_mut(stride)) {
                guesses.color_answer(list.tiles(answer), row);
            }
        };
        let cells = &mut self.cells[self.first_cell..];
        if parallel && self.answers.len() > ROWS_IN_A_TASK {
            let tasks = cells.par_chunks_mut(ROWS_IN_A_TASK * stride);
            self.answers.par_chunks(ROWS_IN_A_TASK).zip(tasks).for_each(fill);
        } else {
            fill((&self.answers, cells));
        }
        self
    }

    pub fn is_filled(&self) -> bool {
        !self.cells.is_empty()
    }

    fn stride(&self) -> usize {
        self.pool.blocks() * LANES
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

    /// One row of a filled table, in blocks.
    pub fn blocks(&self, row: Row) -> &[[P; LANES]] {
        self.cells[self.first_cell + row as usize * self.stride()..][..self.stride()].as_chunks().0
    }

    /// Replaces `patterns` with the colours of one guess against each of `rows`.
    pub fn color(&self, column: Column, rows: &[Row], patterns: &mut Vec<P>) {
        patterns.clear();
        if self.is_filled() {
            let (cells, stride) = (&self.cells[self.first_cell + column as usize..], self.stride());
            patterns.extend(rows.iter().map(|&row| cells[row as usize * stride]));
        } else {
            let guess = self.list.tiles(self.pool.guess(column));
            patterns.resize(rows.len(), P::default());
            self.answer_columns(rows).color_guess(guess, patterns);
        }
    }

    /// These answers, ready for the colouring kernel.
    pub fn answer_columns(&self, rows: &[Row]) -> Columns {
        Columns::new(self.list, &self.words(rows).collect::<Vec<_>>())
    }
}
