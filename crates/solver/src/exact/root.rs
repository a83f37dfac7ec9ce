//! Starting a search from a position, on the calling thread.

use super::demands::Demands;
use super::node::{NEVER, Node};
use super::search::Context;
use super::symmetry::Symmetry;
use super::table::{Row, Table};
use super::worker::{Memory, Search, Worker};
use super::{BoardPosition, Choice, Effort, Stopped, WeightedPosition};
use polydle_core::game::MAX_GUESSES;
use polydle_core::words::{Weights, Word, WordList};

impl<'a> BoardPosition<'a> {
    /// This position with `weights`, or with every answer weighing 1.
    pub fn weighted(self, weights: Option<&'a Weights>) -> WeightedPosition<'a> {
        WeightedPosition { position: self, weights }
    }
}

/// Whether the search finds symmetries in `list`, whose accepted words are `accepted`.
pub(crate) fn is_symmetric(list: &WordList, accepted: &[Word]) -> bool {
    Symmetry::find(list, accepted).is_some()
}

/// Each method gives `None` when no strategy within its effort always wins in the guesses left, or
/// when there is no candidate. Results are the same on every machine.
impl WeightedPosition<'_> {
    /// The best guess.
    pub fn best(self, effort: Effort) -> Result<Option<Choice>, Stopped> {
        self.single_threaded(effort, None, |worker, root| {
            root.filled(false, |root| worker.best(root, None))
        })
    }

    /// The least total that starts with `guess`.
    pub(crate) fn total_after(self, guess: Word, effort: Effort) -> Result<Option<u64>, Stopped> {
        self.single_threaded(effort, Some(guess), |worker, root| {
            let column = root.table.pool.column(guess);
            let total = root
                .filled(false, |root| worker.total_after(root, column, Context::of(root), NEVER))?;
            Ok((total < NEVER).then_some(total))
        })
    }

    pub(super) fn single_threaded<T>(
        self,
        effort: Effort,
        opener: Option<Word>,
        task: impl FnOnce(&mut Worker<'_>, Node<'_>) -> Result<Option<T>, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let memo = Memory::new();
        let search = Search::new(self.position, effort, &memo);
        self.with_root(opener.as_slice(), |root| task(&mut search.worker(root), root))
            .unwrap_or(Ok(None))
    }

    /// Runs `task` on this position as the search sees it, unless there is nothing to search.
    pub(super) fn with_root<T>(
        self,
        opening: &[Word],
        task: impl FnOnce(Node<'_>) -> T,
    ) -> Option<T> {
        let BoardPosition { list, candidates, legal, guesses_left, .. } = self.position;
        if candidates.is_empty() || guesses_left == 0 {
            return None;
        }
        let table = Table::new(list, candidates, self.weights, legal, opening);
        let rows: Vec<Row> = (0..candidates.len() as Row).collect();
        let left = guesses_left.min(MAX_GUESSES) as u32;
        Some(task(Node {
            table: &table,
            rows: &rows,
            demands: &Demands::default(),
            left,
            branches: table.outcomes.as_ref().map(|outcomes| outcomes.count as u8 - 1),
            superset: None,
        }))
    }
}
