//! The exact strategy for one board: the fewest guesses, summed over the answers, that always win.
//!
//! A guess splits n answers into groups. At best one answer takes one guess, one in each other group
//! takes two, and the rest take three, so counting a guess's groups gives a *floor* under its total.
//! The search tries guesses from the lowest floor up, and drops each as soon as the floors of its
//! groups add up to the best total so far.
//!
//! What is true of Wordle's colours only takes a `WordleList`, which no other feedback can give.
//!
//! | Files | Job |
//! |---|---|
//! | `clues`, `terms`, `table`, `node`, `split` | positions: what is legal, and what colours each guess gives |
//! | `sorting`, `batch`, `outcomes`, `supersets`, `scan` | the floors of all guesses at once |
//! | `order`, `prune`, `symmetry` | which guesses to try first, and which never |
//! | `search`, `groups` | branch and bound over a position's guesses, and over a guess's groups |
//! | `sure`, `families` | whether a position can always be won, whatever its total |
//! | `worker`, `memo` | threads, limits on work, and what has been found out |
//! | `plan` | whole strategies |
//! | `fewest`, `worst`, `ranking` | entry points on all threads, with progress and interruption |

mod batch;
mod clues;
mod families;
mod fewest;
mod groups;
mod memo;
mod node;
mod order;
mod outcomes;
mod plan;
mod prune;
mod ranking;
mod scan;
mod search;
mod sorting;
mod split;
mod supersets;
mod sure;
mod symmetry;
mod table;
mod terms;
mod worker;
mod worst;

#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

pub(crate) use clues::WordleList;
pub(crate) use symmetry::Symmetry;

use self::clues::Demands;
use self::groups::Context;
use self::node::Node;
use self::table::Table;
use self::worker::{Search, Worker};
use crate::Tree;
use polydle_core::game::{Difficulty, MAX_GUESSES};
use polydle_core::words::{Weights, Word, WordList};

/// One board at some point of a game. A search of it with a `breadth` tries only so many guesses at
/// each step, the most promising. Without one it is a proof.
#[derive(Debug, Clone, Copy)]
pub struct BoardPosition<'a> {
    pub list: &'a WordList,
    /// The answers still possible, in list order.
    pub candidates: &'a [Word],
    /// The guesses that are legal now, in list order. Candidates count as legal in any case.
    pub legal: &'a [Word],
    /// How the rows from here on bind later guesses.
    pub difficulty: Difficulty,
    /// How many guesses may still be made.
    pub guesses_left: usize,
    /// How likely the candidates are, if not equally. Totals count each as often as it weighs.
    pub weights: Option<&'a Weights>,
    /// A search gives up after this much work, which is roughly a count of the colourings looked at.
    pub work: Option<u64>,
}

/// Guesses summed over answers, each answer counted as often as it weighs.
type Total = u64;

/// The total of a position that cannot always be won. Real totals stay below it, and two of it fit.
const NEVER: Total = 1 << 62;

/// An answer's index in a [`Table`].
type Row = u32;

/// A guess's index in a [`Table`].
type Column = u32;

/// A guess, and what it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub guess: Word,
    /// The guesses still to make, this one included, summed over the candidates.
    pub total: u64,
}

/// The search reached its cap on work, or was interrupted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;

type Result<T, E = Stopped> = std::result::Result<T, E>;

/// How far a search has come: in openers, or in answers if the opener was given.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    /// How many are dealt with.
    pub done: usize,
    /// How many there are, as far as is known. It can grow.
    pub of: usize,
    /// The best opener so far.
    pub best: Option<Choice>,
}

/// A search's progress callback, and the flags that stop it.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    /// Once set, the search finishes its strategy with a narrow search.
    pub interrupt: &'a AtomicBool,
    /// Once this is set too, it finishes with no search at all.
    pub hurry: &'a AtomicBool,
    /// Called now and then, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// The result of a monitored search.
#[derive(Debug, Clone, Default)]
pub struct Solution {
    /// The best strategy found that always wins.
    pub tree: Option<Tree>,
    /// Whether the search was cut short.
    pub interrupted: bool,
}

/// These search on the calling thread. Each gives `None` when it finds no strategy that always
/// wins in the guesses left, or when there is no candidate. Results are the same on every machine.
impl BoardPosition<'_> {
    pub fn best(self, breadth: Option<usize>) -> Result<Option<Choice>> {
        self.single_threaded(breadth, None, |worker, root| {
            root.filled(false, |root| worker.best(root, None))
        })
    }

    /// The least total that starts with `guess`.
    pub fn total_after(self, guess: Word, breadth: Option<usize>) -> Result<Option<u64>> {
        self.single_threaded(breadth, Some(guess), |worker, root| {
            let (column, context) = (root.table.pool.column(guess), Context::new(root.size()));
            let total =
                root.filled(false, |root| worker.total_after(root, column, context, NEVER))?;
            Ok((total < NEVER).then_some(total))
        })
    }

    /// The first guess of some strategy that always wins. That is `first` if one is given.
    pub fn sure_win(self, first: Option<Word>, breadth: Option<usize>) -> Result<Option<Word>> {
        Self { weights: None, ..self }.single_threaded(breadth, first, |worker, root| match first {
            Some(first) => root.filled_after(&[first], false, |root| {
                Ok(worker.always_wins(root, first, breadth)?.then_some(first))
            }),
            None => worker.sure_guess(root, breadth),
        })
    }

    fn single_threaded<T>(
        self,
        breadth: Option<usize>,
        opener: Option<Word>,
        task: impl FnOnce(&mut Worker, Node) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let search = Search::new(self, breadth);
        let task = |root: Node| task(&mut search.worker(root), root);
        self.with_root(opener.as_slice(), task).unwrap_or(Ok(None))
    }

    /// As [`BoardPosition::with_root`], for a search on the current rayon pool.
    fn on_all_threads<T>(
        self,
        opening: &[Word],
        breadth: Option<usize>,
        monitor: Monitor,
        task: impl FnOnce(&mut Worker, Node) -> T,
    ) -> Option<T> {
        let search = Search::new(self, breadth).on_all_threads().until(monitor.interrupt);
        let task = |root: Node| task(&mut search.worker(root), root);
        self.with_root(opening, |root| root.filled_after(opening, search.parallel, task))
    }

    /// Runs `task` on this position as the search sees it, unless there is nothing to search.
    fn with_root<T>(self, opening: &[Word], task: impl FnOnce(Node) -> T) -> Option<T> {
        if self.candidates.is_empty() || self.guesses_left == 0 {
            return None;
        }
        let (table, demands) = (&Table::new(self, opening), &Demands::default());
        let rows = &Vec::from_iter(0..table.len() as Row);
        let left = self.guesses_left.min(MAX_GUESSES) as u32;
        let branches = table.outcomes.as_ref().map(|outcomes| outcomes.count as u8 - 1);
        Some(task(Node { table, rows, demands, left, branches, superset: None }))
    }
}
