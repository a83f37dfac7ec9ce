//! The colours that some guesses give against some answers.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use rayon::prelude::*;

use super::clues::{Clue, ClueIndex};
use super::outcomes::Outcomes;
use super::symmetry::Symmetry;
use super::terms::{Terms, add};
use super::{BoardPosition, Column, Demands, Row, WordleList};
use crate::kernel::{Columns, LANES, Lanes, Pattern, TILES_PER_BYTE};
use crate::math::split_mix;
use polydle_core::words::{Weights, Word, WordList, weight_of};

/// No table stores more colours than this; larger ones work them out again at each use.
const MAX_BYTES: usize = 48 << 20;
/// Rows are stored in slabs of this many, which threads can fill side by side.
const SLAB: usize = 128;

/// 128 bits that stand for an answer, or for another part of a position.
pub(super) type Hash = [u64; 2];

pub(super) fn hash_of(part: u64) -> Hash {
    [split_mix(2 * part + 1), split_mix(2 * part + 2)]
}

/// A row for each answer and a column for each guess. Every answer is among the guesses.
pub(super) struct Table<'a> {
    pub list: &'a WordList,
    pub pool: Arc<Pool<'a>>,
    pub answers: Vec<Word>,
    pub hashes: Vec<Hash>,
    weights: Option<&'a Weights>,
    /// The column in which each answer is guessed.
    own_columns: Vec<Column>,
    /// Row after row, each with [`Table::width`] entries for each block. Empty unless filled.
    slabs: Vec<Vec<Lanes>>,
    /// What a table of many answers is filled with instead.
    pub terms: Option<Terms>,
    /// All the answers, ready for the colouring kernel.
    columns: OnceLock<Columns>,
    /// Where they are few, their numbers are stored in place of codes.
    pub outcomes: Option<Arc<Outcomes>>,
    /// That of the guesses that the search started with.
    pub symmetry: Option<Arc<Symmetry>>,
    /// The bytes in one stored pattern.
    pub width: usize,
}

impl<'a> Table<'a> {
    /// A table in list order, but for heavier answers coming first. The answers and `opening` are
    /// guesses too.
    pub fn new(position: BoardPosition<'a>, opening: &[Word]) -> Self {
        let BoardPosition { list, candidates, legal, weights, .. } = position;
        let mut answers = candidates.to_vec();
        answers.sort_by_key(|&answer| Reverse(weight_of(weights, answer)));
        let mut guesses = [legal, candidates, opening].concat();
        guesses.sort();
        guesses.dedup();
        let pool = Arc::new(Pool::new(list, guesses, Vec::new()));
        let outcomes = Outcomes::of(list).map(Arc::new);
        Self {
            list,
            weights,
            hashes: answers.iter().map(|answer| hash_of(answer.index() as u64)).collect(),
            own_columns: answers.iter().map(|&answer| pool.column(answer)).collect(),
            slabs: Vec::new(),
            terms: None,
            columns: OnceLock::new(),
            symmetry: Symmetry::find(list, &pool.guesses).map(Arc::new),
            width: if outcomes.is_some() { 1 } else { list.length().div_ceil(TILES_PER_BYTE) },
            pool,
            answers,
            outcomes,
        }
    }

    pub fn of_rows(&self, rows: &[Row]) -> Self {
        Self {
            pool: Arc::clone(&self.pool),
            answers: self.words(rows).collect(),
            hashes: rows.iter().map(|&row| self.hashes[row as usize]).collect(),
            own_columns: rows.iter().map(|&row| self.own_column(row)).collect(),
            slabs: Vec::new(),
            terms: None,
            columns: OnceLock::new(),
            outcomes: self.outcomes.clone(),
            symmetry: self.symmetry.clone(),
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
        let has_room = |rows: usize| rows.saturating_mul(self.stride() * LANES) <= MAX_BYTES;
        let pays = |terms| has_room(terms) && 3 * terms < 2 * self.len();
        let terms = WordleList::of(self.list).and_then(|list| Terms::new(list, &self, pays));
        if terms.is_some() || !has_room(self.len()) {
            return Self { terms, ..self };
        }
        let guesses = self.pool.columns();
        let fill = |answers: &[Word]| {
            let mut slab = Vec::with_capacity(answers.len() * self.stride());
            for &answer in answers {
                let codes = guesses.color_answer(self.list.tiles(answer));
                let blocks = codes.chunks(guesses.bytes_in_code());
                match &self.outcomes {
                    Some(outcomes) => slab.extend(blocks.map(|codes| outcomes.number(codes))),
                    None => slab.extend(codes),
                }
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

    /// How many answers it has.
    pub fn len(&self) -> usize {
        self.answers.len()
    }

    pub fn is_filled(&self) -> bool {
        !self.slabs.is_empty() || self.terms.is_some()
    }

    fn stride(&self) -> usize {
        self.pool.blocks() * self.width
    }

    pub fn answer(&self, row: Row) -> Word {
        self.answers[row as usize]
    }

    pub fn is_weighted(&self) -> bool {
        self.weights.is_some()
    }

    #[inline]
    pub fn weight(&self, row: Row) -> u64 {
        weight_of(self.weights, self.answer(row))
    }

    pub fn words(&self, rows: &[Row]) -> impl Iterator<Item = Word> {
        rows.iter().map(|&row| self.answer(row))
    }

    pub fn own_column(&self, row: Row) -> Column {
        self.own_columns[row as usize]
    }

    /// One row of a table that is filled, and not with terms.
    #[inline]
    pub fn row(&self, row: Row) -> &[Lanes] {
        let (row, stride) = (row as usize, self.stride());
        &self.slabs[row / SLAB][row % SLAB * stride..][..stride]
    }

    /// Replaces `patterns` with the colours of one guess against each of `rows`.
    pub fn color(&self, column: Column, rows: &[Row], patterns: &mut Vec<u32>) {
        let guess = || self.list.tiles(self.pool.guess(column));
        let (block, lane) = (column as usize / LANES, column as usize % LANES);
        patterns.clear();
        if rows.len() == self.len() && rows.len() >= LANES {
            patterns.resize(rows.len(), 0);
            self.columns.get_or_init(|| self.answer_columns(rows)).color_guess(guess(), patterns);
        } else if let Some(terms) = &self.terms {
            let code = terms.codes_of(column);
            patterns.extend(rows.iter().map(|&row| u32::from(code(terms.sums[row as usize]))));
        } else if self.is_filled() && self.width == 1 {
            patterns.extend(rows.iter().map(|&row| u32::from(self.row(row)[block].0[lane])));
        } else if self.is_filled() {
            patterns.extend(rows.iter().map(|&row| {
                let bytes = &self.row(row)[block * self.width..][..self.width];
                bytes.iter().fold(0_u32, |code, byte| code.then(byte.0[lane]))
            }));
        } else {
            *patterns = self.answer_columns(rows).codes(guess());
        }
    }

    /// Clears the bit of each guess that tells any of `rows` apart. A table that is not filled clears all.
    pub fn retain_uniting(&self, rows: &[Row], guesses: &mut [u64]) {
        if !self.is_filled() {
            return guesses.fill(0);
        }
        dispatch!(Level::new(), simd => for (block, bits) in guesses.iter_mut().enumerate() {
            for byte in 0..self.width {
                if *bits == 0 {
                    break;
                }
                let first = self.codes(simd, rows[0], block, byte);
                // From the far end, as answers that are far apart in the list differ the most.
                for &row in rows[1..].iter().rev() {
                    *bits &= self.codes(simd, row, block, byte).simd_eq(first).to_bitmask();
                    if *bits == 0 {
                        break;
                    }
                }
            }
        });
    }

    /// One byte of an answer's pattern under each guess of `block`.
    #[inline(always)]
    fn codes<S: Simd>(&self, simd: S, row: Row, block: usize, byte: usize) -> u8x64<S> {
        match &self.terms {
            Some(terms) => add(simd, terms.block(block), terms.sums[row as usize]),
            None => u8x64::load_array_ref(simd, &self.row(row)[block * self.width + byte].0),
        }
    }

    /// These answers, ready for the colouring kernel.
    pub fn answer_columns(&self, rows: &[Row]) -> Columns {
        Columns::new(self.list, &self.words(rows).collect::<Vec<_>>())
    }
}

/// Guesses in some order, with the indexes that are built for them on first use.
pub(super) struct Pool<'a> {
    list: &'a WordList,
    pub guesses: Vec<Word>,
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
        for &(clue, holds) in &demands.clues {
            let flip = if holds { 0 } else { u64::MAX };
            for (legal, holders) in legal.iter_mut().zip(self.askers(clue)) {
                *legal &= holders ^ flip;
            }
        }
    }

    /// A bit for each guess that asks `clue`.
    pub fn askers(&self, clue: Clue) -> &[u64] {
        let Some(list) = WordleList::of(self.list) else { return &[] };
        self.clues.get_or_init(|| ClueIndex::of(list, &self.guesses)).holders(clue)
    }
}

pub(super) fn column_at(block: usize, lane: usize) -> Column {
    (block * LANES + lane) as Column
}
