//! Leaving out guesses that cannot beat an earlier one.
//!
//! Once a few letters are known, most guesses ask only some of the questions that a better one
//! asks. Such a guess can be dropped here and in every position that follows.

use super::Stopped;
use super::clues::{Clue, ClueIndex, WordleList, clue_count, clues_of};
use super::node::Node;
use super::pool::Column;
use super::scan::Rated;
use super::table::Table;
use super::worker::Worker;
use crate::kernel::LANES;
use crate::math::product;
use polydle_core::game::Difficulty;

/// What it costs to look one guess over for pruning, in colourings.
const WORK_PER_GUESS: usize = 200;

impl Worker<'_> {
    /// Those of `all` the guesses that are useful, best first, and a table with them as its columns.
    pub fn pruned<'t>(
        &mut self,
        list: WordleList<'t>,
        node: Node<'t>,
        all: Vec<Rated>,
    ) -> Result<(Table<'t>, Vec<Rated>), Stopped> {
        let mut rivals = Rivals::new(list, node, self.search.position.difficulty, all.len());
        let mut useful = Vec::new();
        for guesses in all.chunks(16 * LANES) {
            self.search.spend(product(WORK_PER_GUESS, guesses.len()))?;
            useful.extend(guesses.iter().filter(|rated| rivals.admit(rated.column)));
        }
        self.search.spend(product(node.rows.len(), useful.len()))?;
        Ok((self.table_of(node, &useful), useful))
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
        asks.retain(|clue| self.matters[usize::from(clue)]);
        // In hard mode asking more may be worse, so a guess is dominated only by one that asks the
        // very same. Guesses are compared only within a class, and classes by number of questions
        // see to that.
        let hard = self.difficulty == Difficulty::Hard;
        let class = (self.matters.len() + if hard { asks.len() } else { 0 }) as Clue;
        let keep =
            self.could_win[column as usize] || !self.index.any_holds_all(self.kept, class, &asks);
        if keep {
            self.index.insert(self.kept, &asks);
            self.index.insert(self.kept, &[class]);
            self.kept += 1;
        }
        keep
    }
}
