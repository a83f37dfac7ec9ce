//! Branch and bound on totals.
//!
//! Each function takes a `cutoff` and returns the exact total if that is below it. Otherwise it
//! returns a lower bound that is at least the cutoff, which is far cheaper to establish.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::clues::Demands;
use super::memo::{Bound, Key, Memo};
use super::node::{NEVER, Node, Total, floor_by_size};
use super::pairwise::MAX_PAIRWISE;
use super::pool::Column;
use super::split::{Split, Tally};
use super::table::Row;
use super::{BoardPosition, Effort, Stopped};
use crate::words::Word;

/// What setting up any step costs, in colourings.
const WORK_PER_STEP: u64 = 1000;
/// Up to this many answers, one of them often tells them all apart.
const MAX_SELF_SPLIT: u32 = 12;

/// What the threads of one search share.
pub(super) struct Search<'a> {
    pub position: BoardPosition<'a>,
    pub effort: Effort,
    pub memo: &'a Memo,
    pub parallel: bool,
    interrupt: Option<&'a AtomicBool>,
    spent: AtomicU64,
}

impl<'a> Search<'a> {
    /// A search on the calling thread. Searches that share `memo` must have the same breadth.
    pub fn new(position: BoardPosition<'a>, effort: Effort, memo: &'a Memo) -> Self {
        Self { position, effort, memo, parallel: false, interrupt: None, spent: AtomicU64::new(0) }
    }

    pub fn on_all_threads(self) -> Self {
        Self { parallel: rayon::current_num_threads() > 1, ..self }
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
        let tally = Tally::new(self.position.list.length(), node.rows.len());
        Worker { search: self, tally, patterns: Vec::new(), short_patterns: Vec::new() }
    }
}

/// One thread's part in a search, with its scratch space.
pub(super) struct Worker<'a> {
    pub search: &'a Search<'a>,
    pub tally: Tally,
    pub patterns: Vec<u32>,
    pub short_patterns: Vec<u8>,
}

/// A group that a guess leaves, while its total is being narrowed down.
struct Group<'a> {
    rows: &'a [Row],
    demands: Demands,
    key: Key,
    bound: Bound,
    measured: bool,
}

impl Worker<'_> {
    /// The total of `node` when the next guess is the one in `column`. No legal guess splits `node`
    /// into more than `max_groups`.
    pub fn total_after(
        &mut self,
        node: Node<'_>,
        column: Column,
        max_groups: u32,
        cutoff: Total,
    ) -> Result<Total, Stopped> {
        self.search.spend_singly(2 * u64::from(node.size()))?;
        let split = self.split(node, column);
        let left = node.left - 1;
        let floor = |rows: &[Row]| floor_by_size(rows.len() as u32, left, max_groups);
        let mut total =
            split.groups().fold(node.size(), |total, rows| (total + floor(rows)).min(NEVER));
        if total >= cutoff {
            return Ok(total);
        }

        // Three rounds, each costlier than the last, as most guesses fail early: what is cached for
        // each group, what one look at every guess shows, and a full search.
        let mut groups = Vec::new();
        for rows in split.groups().filter(|rows| rows.len() > 2) {
            let demands = self.demands_after(node, node.table.pool.guess(column), rows);
            let key = Key::of(Node { rows, demands: &demands, left, ..node });
            let known = self.search.memo.get(key);
            let unknown = Bound { floor: floor(rows), exact: false };
            let bound = known.map_or(unknown, |known| known.max(unknown));
            total += bound.floor - unknown.floor;
            if total >= cutoff {
                return Ok(total.min(NEVER));
            }
            if !bound.exact {
                groups.push(Group { rows, demands, key, bound, measured: known.is_some() });
            }
        }
        groups.sort_by_key(|group| group.rows.len());
        for group in groups.iter_mut().filter(|group| !group.measured) {
            let child = Node { rows: group.rows, demands: &group.demands, left, ..node };
            let bound = self.measure(child, group.key)?.max(group.bound);
            total += bound.floor - std::mem::replace(&mut group.bound, bound).floor;
            if total >= cutoff {
                return Ok(total.min(NEVER));
            }
        }
        for group in groups.iter().filter(|group| !group.bound.exact) {
            let child = Node { rows: group.rows, demands: &group.demands, left, ..node };
            let others = total - group.bound.floor;
            total = others + self.total(child, group.key, group.bound.floor, cutoff - others)?;
            if total >= cutoff {
                break;
            }
        }
        Ok(total.min(NEVER))
    }

    /// The total of `node`, which is known to be at least `floor`.
    fn total(
        &mut self,
        node: Node<'_>,
        key: Key,
        floor: Total,
        cutoff: Total,
    ) -> Result<Total, Stopped> {
        let unwinnable = node.size() * node.left + 1;
        let bound = match node.filled(self.search.parallel, |node| {
            self.choose(node, floor, cutoff.min(unwinnable), None)
        })? {
            Some(best) => Bound { floor: best.total, exact: true },
            None if cutoff >= unwinnable => Bound { floor: NEVER, exact: true },
            None => Bound { floor: cutoff, exact: false },
        };
        self.search.memo.learn(key, node.size(), bound);
        Ok(bound.floor)
    }

    /// The lowest floor of any guess. If that guess leaves no group above two, it is the total.
    fn measure(&mut self, node: Node<'_>, key: Key) -> Result<Bound, Stopped> {
        let size = node.size();
        let mut floor = NEVER;
        // Few answers are often told apart by one of themselves, and then nothing can do better.
        if size <= MAX_SELF_SPLIT {
            for &row in node.rows {
                node.table.color(node.table.own_column(row), node.rows, &mut self.patterns);
                let repeats = size - self.tally.distinct(&self.patterns);
                if repeats == 0 || node.left > 2 {
                    floor = floor.min(2 * size - 1 + repeats);
                }
                if repeats == 0 {
                    break;
                }
            }
        }
        if floor > 2 * size {
            let parallel = self.search.parallel;
            let mut scan = |node: Node<'_>| {
                self.scan(node, 0..node.table.pool.blocks(), floor, |rated| {
                    floor = rated.floor;
                    floor
                })
            };
            if size <= MAX_PAIRWISE { node.filled(parallel, scan) } else { scan(node) }?;
        }
        let bound = Bound { floor, exact: floor <= 2 * size || floor == NEVER };
        self.search.memo.learn(key, size, bound);
        Ok(bound)
    }

    pub fn split(&mut self, node: Node<'_>, column: Column) -> Split {
        node.table.color(column, node.rows, &mut self.patterns);
        self.tally.split(node, column, &self.patterns)
    }

    /// What is demanded once `guess` has left `rows`.
    pub fn demands_after(&self, node: Node<'_>, guess: Word, rows: &[Row]) -> Demands {
        let Node { table, demands, .. } = node;
        demands.after(table.list, self.search.position.difficulty, guess, table.answer(rows[0]))
    }
}
