//! A search that uses every thread, reports its progress, and can be interrupted.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::memo::Memo;
use super::node::Node;
use super::plan::{self, Branch};
use super::search::{Search, Worker};
use super::table::Row;
use super::{BoardPosition, Effort, Progress, Stopped};
use crate::solver::Tree;
use crate::words::Word;

/// The breadths that finish an interrupted strategy. The next is tried when one cannot always win.
const FALLBACK_BREADTHS: [usize; 2] = [3, 20];

/// Groups up to this size take next to no time.
const SMALL_GROUP: usize = 30;

/// A search's progress callback and interrupt flag.
#[derive(Clone, Copy)]
pub struct Monitor<'a> {
    /// Once set, the search finishes its strategy with a quick, narrow search.
    pub interrupt: &'a AtomicBool,
    /// Called now and then, from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// The result of a monitored search.
#[derive(Debug, Clone)]
pub struct Solution {
    /// The best strategy found that always wins.
    pub tree: Option<Tree>,
    /// Whether the search was cut short.
    pub interrupted: bool,
}

impl BoardPosition<'_> {
    /// The best strategy, found on all threads of the current rayon pool. Any number gives the same.
    pub fn solve(
        self,
        opener: Option<Word>,
        breadth: Option<usize>,
        monitor: Monitor<'_>,
    ) -> Solution {
        let memo = Memo::new();
        let search = Search::new(self, Effort { breadth, work: None }, &memo).on_all_threads();
        let solution = self.with_root(opener, |root| match opener {
            Some(opener) => with_opener(&search.until(monitor.interrupt), root, opener, monitor),
            None => root.filled(search.parallel, |root| with_any_opener(search, root, monitor)),
        });
        solution.unwrap_or(Solution { tree: None, interrupted: false })
    }
}

fn with_any_opener(search: Search<'_>, root: Node<'_>, monitor: Monitor<'_>) -> Solution {
    let best = Mutex::new(None);
    let observer = |progress: Progress| {
        *best.lock().unwrap_or_else(PoisonError::into_inner) = progress.best;
        (monitor.progress)(progress);
    };
    let outcome = search.until(monitor.interrupt).worker(root).best(root, Some(&observer));
    let best = outcome.unwrap_or(best.into_inner().unwrap_or_else(PoisonError::into_inner));
    let tree = match (best, outcome) {
        // Its total is known, so the memo leads straight to its tree.
        (Some(best), _) => {
            with_opener(&search, root, best.guess, Monitor { progress: &|_| (), ..monitor }).tree
        }
        (None, Ok(_)) => None,
        (None, Err(Stopped)) => with_narrow_search(&search, root, |worker| worker.plan(root)),
    };
    Solution { tree, interrupted: outcome.is_err() }
}

fn with_opener(
    search: &Search<'_>,
    root: Node<'_>,
    opener: Word,
    monitor: Monitor<'_>,
) -> Solution {
    let split = search.worker(root).split(root, root.table.pool.column(opener));
    let mut groups: Vec<&[Row]> = split.groups().collect();
    // Small groups are where an opener is quickest shown to fail. After them the largest go first,
    // so that no thread is left alone with one at the end.
    groups.sort_by_key(|rows| (rows.len() > SMALL_GROUP, Reverse(rows.len())));
    let (done, of) = (AtomicUsize::new(0), groups.iter().map(|rows| rows.len()).sum());
    let interrupted = AtomicBool::new(false);
    let plan_branch = |rows: &[Row]| {
        let plan = |worker: &mut Worker<'_>| worker.plan_branch(root, opener, rows);
        let branch = plan(&mut search.worker(Node { rows, ..root })).unwrap_or_else(|Stopped| {
            interrupted.store(true, Relaxed);
            with_narrow_search(search, root, plan)
        });
        let done = done.fetch_add(rows.len(), Relaxed) + rows.len();
        (monitor.progress)(Progress { done, of, best: None });
        branch
    };
    let branches: Option<Vec<Branch>> = groups.into_iter().par_bridge().map(plan_branch).collect();
    let tree = branches.map(|branches| plan::tree(root, opener, branches));
    Solution { tree, interrupted: interrupted.into_inner() }
}

/// Runs `plan` under searches so narrow that they end at once.
fn with_narrow_search<T>(
    search: &Search<'_>,
    root: Node<'_>,
    plan: impl Fn(&mut Worker<'_>) -> Result<Option<T>, Stopped>,
) -> Option<T> {
    FALLBACK_BREADTHS.into_iter().find_map(|breadth| {
        let (memo, effort) = (Memo::new(), Effort { breadth: Some(breadth), work: None });
        plan(&mut Search::new(search.position, effort, &memo).on_all_threads().worker(root)).ok()?
    })
}
