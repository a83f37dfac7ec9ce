//! What the threads of a search share, and what each has to itself.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::clues::WordleList;
use super::families::Families;
use super::memo::{Finding, Key, Memo};
use super::node::{Node, Total};
use super::pool::Column;
use super::split::{Split, Tally};
use super::verdict::Verdict;
use super::{BoardPosition, Effort, Stopped};
use crate::kernel::Lanes;

/// What setting up any step costs, in colourings.
const WORK_PER_STEP: u64 = 1000;

/// How far a position's total has been worked out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Unseen,
    /// Its answers have been tried as guesses, and perhaps some other words.
    Glanced,
    /// The floor is that of its best guess, or higher.
    Measured,
    /// The floor is the total.
    Exact,
}

/// What is known of a position's total.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    /// The total is at least this.
    pub floor: Total,
    pub stage: Stage,
    /// As in [`Node`].
    pub branches: Option<u8>,
    /// How many answers it has, as far as a byte counts.
    size: u8,
}

impl Bound {
    pub fn new(node: Node<'_>, floor: Total, stage: Stage) -> Self {
        Self { floor, stage, branches: node.branches, size: node.size().min(255) as u8 }
    }
}

impl Finding for Bound {
    fn and(self, other: Self) -> Self {
        Self {
            floor: self.floor.max(other.floor),
            stage: self.stage.max(other.stage),
            branches: self.branches.min(other.branches),
            ..self
        }
    }

    fn worth(self) -> u8 {
        self.size
    }
}

/// What searches of one position have found out. Those that share it must have the same breadth.
pub(super) struct Memory {
    pub bounds: Memo<Bound>,
    pub verdicts: Memo<Verdict>,
    families: OnceLock<Families>,
}

impl Memory {
    pub fn new() -> Self {
        Self { bounds: Memo::new(), verdicts: Memo::new(), families: OnceLock::new() }
    }
}

/// What the threads of one search share.
pub(super) struct Search<'a> {
    pub position: BoardPosition<'a>,
    pub effort: Effort,
    pub memo: &'a Memory,
    pub parallel: bool,
    interrupt: Option<&'a AtomicBool>,
    spent: AtomicU64,
}

impl<'a> Search<'a> {
    /// A search on the calling thread.
    pub fn new(position: BoardPosition<'a>, effort: Effort, memo: &'a Memory) -> Self {
        Self { position, effort, memo, parallel: false, interrupt: None, spent: AtomicU64::new(0) }
    }

    pub fn on_all_threads(self) -> Self {
        Self { parallel: rayon::current_num_threads() > 1, ..self }
    }

    pub fn families(&self, list: WordleList<'_>) -> &'a Families {
        self.memo.families.get_or_init(|| Families::new(list, self.position))
    }

    /// The key to the bounds of `node`. A narrow search may fare otherwise in a symmetric position.
    #[inline]
    pub fn key(&self, node: Node<'_>) -> Key {
        match node.symmetry().filter(|_| self.effort.breadth.is_none()) {
            Some(symmetry) => Key::of_parts(node, [symmetry.hash(node)].into_iter()),
            None => Key::of(node),
        }
    }

    /// The same search, but stopping once `interrupt` is set.
    pub fn until(&self, interrupt: &'a AtomicBool) -> Self {
        Self { interrupt: Some(interrupt), spent: AtomicU64::new(0), ..*self }
    }

    /// Counts a step that handled so many colourings in vectors, and says when to stop.
    pub fn spend(&self, colorings: u64) -> Result<(), Stopped> {
        let work = colorings + WORK_PER_STEP;
        let exhausted =
            self.effort.work.is_some_and(|cap| self.spent.fetch_add(work, Relaxed) + work > cap);
        if exhausted || self.interrupt.is_some_and(|flag| flag.load(Relaxed)) {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// As [`Search::spend`], for colourings handled one at a time.
    pub fn spend_singly(&self, colorings: u64) -> Result<(), Stopped> {
        self.spend(8 * colorings)
    }

    /// A worker with room for `node` and all that follows from it.
    pub fn worker(&self, node: Node<'_>) -> Worker<'_> {
        Worker {
            search: self,
            tally: Tally::new(self.position.list.length(), node.rows.len()),
            patterns: Vec::new(),
            short_patterns: Vec::new(),
            scratch: Scratch::default(),
        }
    }
}

/// One thread's part in a search, with its scratch space.
pub(super) struct Worker<'a> {
    pub search: &'a Search<'a>,
    pub tally: Tally,
    pub patterns: Vec<u32>,
    pub short_patterns: Vec<u8>,
    pub scratch: Scratch,
}

/// The buffers of a scan.
#[derive(Default)]
pub(super) struct Scratch {
    /// A bit for each guess to look at.
    pub wanted: Vec<u64>,
    /// A bit for each guess that could be the answer.
    pub winners: Vec<u64>,
    /// The colours of the guesses in hand against each answer.
    pub colors: Vec<Lanes>,
}

impl Worker<'_> {
    /// Runs `task` on `items` in order until it gives something, and returns what the earliest gave.
    /// If `parallel`, any thread may take the next item, with a worker that has room for `node`.
    pub fn first_found<I: Send, T: Send>(
        &mut self,
        node: Node<'_>,
        parallel: bool,
        mut items: impl Iterator<Item = I> + Send,
        task: impl Fn(&mut Worker<'_>, I) -> Result<Option<T>, Stopped> + Sync,
    ) -> Result<Option<T>, Stopped> {
        let search = self.search;
        if !(parallel && search.parallel) {
            return items.find_map(|item| task(self, item).transpose()).transpose();
        }
        let items = Mutex::new(Some(items.enumerate()));
        let items = || items.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |_| {
            let mut worker = None;
            loop {
                let (index, item) = items().as_mut()?.next()?;
                let worker = worker.get_or_insert_with(|| search.worker(node));
                if let Some(found) = task(worker, item).transpose() {
                    *items() = None;
                    return Some((index, found));
                }
            }
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        threads.filter_map(work).min_by_key(|&(index, _)| index).map(|(_, found)| found).transpose()
    }

    pub fn split(&mut self, node: Node<'_>, column: Column) -> Split {
        node.table.color(column, node.rows, &mut self.patterns);
        self.tally.split(node, column, &self.patterns)
    }
}
