//! Leaving out guesses that cannot beat an earlier one.
//!
//! Once a few letters are known, most guesses ask only some of the questions that a better one
//! asks. Such a guess can be dropped here and in every position that follows.
//!
//! Others fail on the same answers as an earlier guess. If a set of answers cannot be won, neither can
//! a larger set, nor the same set under stricter demands.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::clues::{Clue, ClueIndex, clue_count, clues_of};
use super::scan::Rated;
use super::{Column, Demands, Node, Result, Row, Table, WordleList, Worker};
use crate::kernel::LANES;
use crate::math::product;
use polydle_core::game::Difficulty;

/// What it costs to look one guess over for pruning, in colourings.
const WORK_PER_GUESS: usize = 200;

impl Worker<'_> {
    /// Those of `all` the guesses that are useful, best first.
    pub fn useful(&self, list: WordleList, node: Node, all: &[Rated]) -> Result<Vec<Rated>> {
        let mut rivals = Rivals::new(list, node, self.search.position.difficulty, all.len());
        let mut useful = Vec::new();
        for guesses in all.chunks(16 * LANES) {
            self.search.spend(product(WORK_PER_GUESS, guesses.len()))?;
            useful.extend(guesses.iter().filter(|rated| rivals.admit(rated.column)));
        }
        self.search.spend(product(node.rows.len(), useful.len()))?;
        Ok(useful)
    }

    /// A table of the answers of `node`, with `guesses` as its columns.
    pub fn table_of<'t>(&self, node: Node<'t>, guesses: &[Rated]) -> Table<'t> {
        let columns: Vec<Column> = guesses.iter().map(|rated| rated.column).collect();
        let most = |block: &[Rated]| block.iter().fold(0, |most, rated| rated.groups.max(most));
        let max_groups = guesses.chunks(LANES).map(most).collect();
        node.table.of_columns(node.rows, &columns, max_groups).filled(self.search.parallel)
    }
}

/// The guesses of one position that have been kept so far.
pub(super) struct Rivals<'a> {
    list: WordleList<'a>,
    table: &'a Table<'a>,
    difficulty: Difficulty,
    could_win: Vec<bool>,
    /// For each clue, whether asking it makes any difference.
    matters: Vec<bool>,
    index: ClueIndex,
    kept: usize,
}

impl<'a> Rivals<'a> {
    /// None so far, with room for `most`.
    pub fn new(list: WordleList<'a>, node: Node<'a>, difficulty: Difficulty, most: usize) -> Self {
        let table = node.table;
        let clues = clue_count(list);
        let mut holders = vec![0; clues];
        let mut could_win = vec![false; table.pool.len()];
        for &row in node.rows {
            could_win[table.own_column(row) as usize] = true;
            for &clue in clues_of(list, table.answer(row)).iter() {
                holders[usize::from(clue)] += 1;
            }
        }
        // In hard mode each yes binds later guesses, even one that was sure to come.
        let hard = difficulty == Difficulty::Hard;
        let matters = |&holders: &u32| holders > 0 && (hard || holders < node.size());
        let matters = holders.iter().map(matters).collect();
        let index = ClueIndex::new(clues + 2 * table.list.length() + 1, most);
        Self { list, table, difficulty, could_win, matters, index, kept: 0 }
    }

    /// Keeps the guess in `column`, unless one that was kept is at least as good.
    pub fn admit(&mut self, column: Column) -> bool {
        if self.difficulty == Difficulty::Ultra {
            // Even a tile that is sure to be gray changes what is legal afterwards.
            return true;
        }
        let mut asks = clues_of(self.list, self.table.pool.guess(column));
        // Without a branch, which would often be mispredicted.
        let (clues, mut count) = (asks.as_mut_slice(), 0);
        for index in 0..clues.len() {
            clues[count] = clues[index];
            count += usize::from(self.matters[usize::from(clues[index])]);
        }
        let asks = &clues[..count];
        // In hard mode asking more may be worse, so a guess is dominated only by one that asks the
        // very same. Guesses are compared only within a class, and classes by number of questions
        // see to that.
        let hard = self.difficulty == Difficulty::Hard;
        let class = (self.matters.len() + if hard { asks.len() } else { 0 }) as Clue;
        let keep =
            self.could_win[column as usize] || !self.index.any_holds_all(self.kept, class, asks);
        if keep {
            self.index.insert(self.kept, asks);
            self.index.insert(self.kept, &[class]);
            self.kept += 1;
        }
        keep
    }
}

/// The guesses of one position that no refutation has ruled out.
pub(super) struct Survivors(Vec<AtomicU64>);

impl Survivors {
    pub fn new(node: Node) -> Self {
        Self(node.legal().into_iter().map(AtomicU64::new).collect())
    }

    pub fn contains(&self, column: Column) -> bool {
        self.0[column as usize / LANES].load(Relaxed) >> (column as usize % LANES) & 1 == 1
    }

    /// Rules out each guess that leaves `rows` together, under all of `demands`.
    pub fn strike(&self, node: Node, rows: &[Row], demands: &Demands) {
        // No other guess is known to leave as few words legal as a list of them has.
        if demands.only().is_some() {
            return;
        }
        let mut struck: Vec<u64> = self.0.iter().map(|bits| bits.load(Relaxed)).collect();
        for &(clue, _) in demands.clues.iter().filter(|it| !node.demands.clues.contains(it)) {
            let askers = node.table.pool.askers(clue);
            struck.iter_mut().zip(askers).for_each(|(bits, askers)| *bits &= askers);
        }
        node.table.retain_uniting(rows, &mut struck);
        for (bits, struck) in self.0.iter().zip(struck).filter(|&(_, struck)| struck != 0) {
            bits.fetch_and(!struck, Relaxed);
        }
    }
}
