//! The exact strategy for one board: the fewest guesses, summed over the answers, that always win.
//!
//! A guess splits n answers into groups. At best one answer takes one guess, one in each other group
//! takes two, and the rest take three, so counting a guess's groups gives a *floor* under its total.
//! The search tries guesses from the lowest floor up, and drops each as soon as the floors of its
//! groups add up to the best total so far.
//!
//! | Files | Job |
//! |---|---|
//! | `clues`, `pool`, `table`, `node`, `split` | positions: what is legal, and what colours each guess gives |
//! | `scan`, `pairwise`, `order`, `prune` | floors of all guesses at once; which to try first; which never |
//! | `search`, `choose`, `memo` | branch and bound over a guess's groups, and over a position's guesses |
//! | `plan`, `watched` | the tree; threads, progress and interruption |

mod choose;
mod clues;
mod memo;
mod node;
mod order;
mod pairwise;
mod plan;
mod pool;
mod prune;
mod scan;
mod search;
mod split;
mod table;
mod watched;

#[cfg(test)]
mod tests;

pub use watched::{Progress, Solution, Watch};

use self::clues::Demands;
use self::memo::Memo;
use self::node::{NEVER, Node};
use self::search::{Search, Worker};
use self::table::{Row, Table};
#[cfg(test)]
use super::Tree;
use crate::game::{Difficulty, MAX_GUESSES};
use crate::words::{Word, WordList};

/// One board at some point of a game.
#[derive(Debug, Clone, Copy)]
pub struct Position<'a> {
    /// The words of the game.
    pub list: &'a WordList,
    /// The answers still possible, in list order.
    pub candidates: &'a [Word],
    /// The guesses that are legal now, in list order. Candidates count as legal in any case.
    pub legal: &'a [Word],
    /// How the rows from here on bind later guesses.
    pub difficulty: Difficulty,
    /// How many guesses may still be made.
    pub guesses_left: usize,
}

/// How hard to search. The default is a proof, however long it takes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Effort {
    /// Try only this many guesses at each step, the most promising.
    pub breadth: Option<usize>,
    /// Give up after this much work, which is roughly a count of the colourings looked at.
    pub work: Option<u64>,
}

/// A guess, and what it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// The word to play.
    pub guess: Word,
    /// The guesses still to make, this one included, summed over the candidates.
    pub total: u32,
}

/// The search reached its cap on work, or was interrupted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped before it finished")]
pub struct Stopped;

/// Each method gives `None` when no strategy within its effort always wins in the guesses left, or
/// when there is no candidate. Results are the same on every machine.
impl Position<'_> {
    /// The best guess, found on the calling thread.
    pub fn best(self, effort: Effort) -> Result<Option<Choice>, Stopped> {
        self.alone(effort, None, |worker, root| root.filled(false, |root| worker.best(root, None)))
    }

    /// The least total that starts with `guess`, found on the calling thread.
    pub fn total_after(self, guess: Word, effort: Effort) -> Result<Option<u32>, Stopped> {
        self.alone(effort, Some(guess), |worker, root| {
            let column = root.table.pool.column(guess);
            let total =
                root.filled(false, |root| worker.total_after(root, column, root.size(), NEVER))?;
            Ok((total < NEVER).then_some(total))
        })
    }

    /// The best strategy, from `opener` if one is given, found on the calling thread.
    #[cfg(test)]
    pub fn strategy(self, opener: Option<Word>, effort: Effort) -> Result<Option<Tree>, Stopped> {
        self.alone(effort, opener, |worker, root| match opener {
            Some(opener) => worker.plan_after(root, opener),
            None => worker.plan(root),
        })
    }

    /// The best strategy, found on all threads of the current rayon pool, and the same on any number.
    pub fn solve(self, opener: Option<Word>, breadth: Option<usize>, watch: Watch<'_>) -> Solution {
        self.with_root(opener, |root| watched::solve(self, root, opener, breadth, watch))
            .unwrap_or(Solution { tree: None, interrupted: false })
    }

    fn alone<T>(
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
    fn with_root<T>(self, opener: Option<Word>, task: impl FnOnce(Node<'_>) -> T) -> Option<T> {
        if self.candidates.is_empty() || self.guesses_left == 0 {
            return None;
        }
        let table = Table::new(self.list, self.candidates, self.legal, opener);
        let rows: Vec<Row> = (0..self.candidates.len() as Row).collect();
        let left = self.guesses_left.min(MAX_GUESSES) as u32;
        Some(task(Node { table: &table, rows: &rows, demands: &Demands::default(), left }))
    }
}
