//! Starting a search from a position.

use super::clues::Demands;
use super::memo::Memo;
use super::node::{NEVER, Node};
use super::search::{Search, Worker};
use super::table::{Row, Table};
use super::{BoardPosition, Choice, Effort, Stopped};
use crate::game::MAX_GUESSES;
use crate::words::Word;

/// Each method gives `None` when no strategy within its effort always wins in the guesses left, or
/// when there is no candidate. Results are the same on every machine.
impl BoardPosition<'_> {
    /// The best guess, found on the calling thread.
    pub fn best(self, effort: Effort) -> Result<Option<Choice>, Stopped> {
        self.single_threaded(effort, None, |worker, root| {
            root.filled(false, |root| worker.best(root, None))
        })
    }

    /// The least total that starts with `guess`, found on the calling thread.
    pub fn total_after(self, guess: Word, effort: Effort) -> Result<Option<u32>, Stopped> {
        self.single_threaded(effort, Some(guess), |worker, root| {
            let column = root.table.pool.column(guess);
            let total =
                root.filled(false, |root| worker.total_after(root, column, root.size(), NEVER))?;
            Ok((total < NEVER).then_some(total))
        })
    }

    pub(super) fn single_threaded<T>(
        self,
        effort: Effort,
        opener: Option<Word>,
        task: impl FnOnce(&mut Worker<'_>, Node<'_>) -> Result<Option<T>, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let memo = Memo::new();
        let search = Search::new(self, effort, &memo);
        self.with_root(opener, |root| task(&mut search.worker(root), root)).unwrap_or(Ok(None))
    }

    /// Runs `task` on this position as the search sees it, unless there is nothing to search.
    pub(super) fn with_root<T>(
        self,
        opener: Option<Word>,
        task: impl FnOnce(Node<'_>) -> T,
    ) -> Option<T> {
        if self.candidates.is_empty() || self.guesses_left == 0 {
            return None;
        }
        let table = Table::new(self.list, self.candidates, self.legal, opener);
        let rows: Vec<Row> = (0..self.candidates.len() as Row).collect();
        let left = self.guesses_left.min(MAX_GUESSES) as u32;
        Some(task(Node { table: &table, rows: &rows, demands: &Demands::default(), left }))
    }
}
