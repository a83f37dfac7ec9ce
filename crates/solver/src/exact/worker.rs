//! What the threads of a search share, and what each has to itself.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::families::Families;
use super::memo::{Bound, Key, Memo};
use super::split::{Split, Tally};
use super::sure::Verdict;
use super::{BoardPosition, Column, Node, Result, Stopped, WordleList};
use crate::kernel::Lanes;

/// What setting up any step costs, in colourings.
const WORK_PER_STEP: u64 = 1000;

/// What searches of one position have found out. Those that share it must have the same breadth.
#[derive(Default)]
pub(super) struct Memory {
    pub bounds: Memo<Bound>,
    pub verdicts: Memo<Verdict>,
    families: OnceLock<Families>,
}

/// What the threads of one search share.
pub(super) struct Search<'a> {
    pub position: BoardPosition<'a>,
    pub breadth: Option<usize>,
    pub memo: Arc<Memory>,
    pub parallel: bool,
    interrupt: Option<&'a AtomicBool>,
    spent: AtomicU64,
}

impl<'a> Search<'a> {
    /// A search on the calling thread.
    pub fn new(position: BoardPosition<'a>, breadth: Option<usize>) -> Self {
        let (memo, spent) = Default::default();
        Self { position, breadth, memo, parallel: false, interrupt: None, spent }
    }

    pub fn on_all_threads(self) -> Self {
        Self { parallel: rayon::current_num_threads() > 1, ..self }
    }

    pub fn families(&self, list: WordleList) -> &Families {
        self.memo.families.get_or_init(|| Families::new(list, self.position))
    }

    /// The key to the bounds of `node`. A narrow search may fare otherwise in a symmetric position.
    #[inline]
    pub fn key(&self, node: Node) -> Key {
        match node.symmetry().filter(|_| self.breadth.is_none()) {
            Some(symmetry) => Key::of_parts(node, [symmetry.hash(node)].into_iter()),
            None => Key::of(node),
        }
    }

    /// The same search, but stopping once `interrupt` is set.
    pub fn until(&self, interrupt: &'a AtomicBool) -> Self {
        let memo = Arc::clone(&self.memo);
        Self { memo, interrupt: Some(interrupt), spent: AtomicU64::new(0), ..*self }
    }

    /// Counts a step that handled so many colourings in vectors, and says when to stop.
    pub fn spend(&self, colorings: u64) -> Result<()> {
        let work = colorings + WORK_PER_STEP;
        let exhausted =
            self.position.work.is_some_and(|cap| self.spent.fetch_add(work, Relaxed) + work > cap);
        let is_interrupted = self.interrupt.is_some_and(|flag| flag.load(Relaxed));
        if exhausted || is_interrupted { Err(Stopped) } else { Ok(()) }
    }

    /// As [`Search::spend`], for colourings handled one at a time.
    pub fn spend_singly(&self, colorings: u64) -> Result<()> {
        self.spend(8 * colorings)
    }

    /// A worker with room for `node` and all that follows from it.
    pub fn worker(&self, node: Node) -> Worker<'_> {
        let tally = Tally::new(self.position.list.length(), node.rows.len());
        let (patterns, short_patterns, scan_buffers) = Default::default();
        Worker { search: self, tally, patterns, short_patterns, scan_buffers }
    }
}

/// One thread's part in a search, with its scratch space.
pub(super) struct Worker<'a> {
    pub search: &'a Search<'a>,
    pub tally: Tally,
    pub patterns: Vec<u32>,
    pub short_patterns: Vec<u8>,
    /// The legal guesses, those that could win, and the colours of the batch in hand.
    pub scan_buffers: (Vec<u64>, Vec<u64>, Vec<Lanes>),
}

impl Worker<'_> {
    /// Runs `task` on `items` in order until it gives something, and returns what the earliest gave.
    /// If `parallel`, any thread may take the next item, with a worker that has room for `node`.
    pub fn first_found<I: Send, T: Send>(
        &mut self,
        node: Node,
        parallel: bool,
        mut items: impl Iterator<Item = I> + Send,
        task: impl Fn(&mut Worker, I) -> Result<Option<T>> + Sync,
    ) -> Result<Option<T>> {
        let search = self.search;
        if !(parallel && search.parallel) {
            return items.find_map(|item| task(self, item).transpose()).transpose();
        }
        let items = Mutex::new(Some(items.enumerate()));
        let work = |_| {
            let mut worker = None;
            loop {
                let (index, item) = items.lock().as_mut()?.next()?;
                let worker = worker.get_or_insert_with(|| search.worker(node));
                if let Some(found) = task(worker, item).transpose() {
                    *items.lock() = None;
                    return Some((index, found));
                }
            }
        };
        let threads = (0..rayon::current_num_threads()).into_par_iter();
        threads.filter_map(work).min_by_key(|&(index, _)| index).map(|(_, found)| found).transpose()
    }

    /// As [`Worker::first_found`], for a task that gives nothing.
    pub fn for_each<I: Send>(
        &mut self,
        node: Node,
        parallel: bool,
        items: impl Iterator<Item = I> + Send,
        task: impl Fn(&mut Worker, I) -> Result<()> + Sync,
    ) -> Result<()> {
        let task = |worker: &mut Worker, item| task(worker, item).map(|()| None::<()>);
        self.first_found(node, parallel, items, task).map(drop)
    }

    pub fn split(&mut self, node: Node, column: Column) -> Split {
        node.table.color(column, node.rows, &mut self.patterns);
        self.tally.split(node, column, &self.patterns)
    }
}
