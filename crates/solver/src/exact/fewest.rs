//! The strategy with the fewest guesses in total, found on all threads and at any time interruptible.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::{
    BoardPosition, Choice, Monitor, Node, Progress, Result, Search, Solution, Stopped, Worker,
};
use crate::Tree;
use crate::math::product;
use polydle_core::game::Difficulty;
use polydle_core::words::Word;

/// The breadth that finishes an interrupted strategy.
const FALLBACK_BREADTH: usize = 3;
/// Groups up to this size take next to no time.
const SMALL_GROUP: usize = 30;
/// From this size a proof takes so long that finding any sure win first costs nothing beside it.
const LARGE_GROUP: usize = 400;

/// A search for the strategy of one position after the opening.
struct Part<'a> {
    node: Node<'a>,
    /// The best that has been found for it.
    tree: Mutex<Option<Tree>>,
    is_settled: AtomicBool,
}

impl Part<'_> {
    /// Keeps `tree` if it is the best so far.
    fn offer(&self, tree: Option<Tree>) {
        let mut best = self.tree.lock();
        *best = best.take().into_iter().chain(tree).min_by_key(|tree| self.node.total_of(tree));
    }
}

impl BoardPosition<'_> {
    /// The best strategy that starts with `opening`, each word of which must be legal whatever the
    /// colours. It uses the current rayon pool, and any number of threads gives the same.
    pub fn fewest(self, opening: &[Word], breadth: Option<usize>, monitor: Monitor) -> Solution {
        let solve = |worker: &mut Worker, root: Node| {
            let endings = worker.endings(root, opening)?;
            let part = |node| Part { node, tree: Mutex::default(), is_settled: false.into() };
            let parts: Vec<_> = endings.iter().map(|ending| part(ending.node(root))).collect();
            let outcome = worker.settle(root, &parts, monitor);
            match outcome {
                Ok(true) => {}
                Ok(false) => return None,
                Err(Stopped) => finish(&worker.search.until(monitor.hurry), root, &parts, monitor),
            }
            let mut trees = parts.iter().map(|part| part.tree.lock().take());
            let tree = worker.open_with(root, opening, &mut |_, _| Ok(trees.next().flatten()));
            Some(Solution { tree: tree.ok()?, interrupted: outcome.is_err() })
        };
        self.on_all_threads(opening, breadth, monitor, solve).flatten().unwrap_or_default()
    }
}

impl Worker<'_> {
    /// Finds the best strategy for each part. False if one has none.
    fn settle(&mut self, root: Node, parts: &[Part], monitor: Monitor) -> Result<bool> {
        let is_root = parts.iter().any(|part| part.node.left == root.left);
        let mut parts = Vec::from_iter(parts);
        // Small groups are where an opener is quickest shown to fail. After them the largest go first,
        // so that no thread is left alone with one at the end.
        parts.sort_by_key(|part| (part.node.rows.len() > SMALL_GROUP, Reverse(part.node.size())));
        let (search, grace) = (self.search, self.search.until(monitor.hurry));

        // A sure win is far quicker found than the best one, and is something to show if time runs out.
        let is_large = |it: &&&Part| it.node.rows.len() >= LARGE_GROUP && search.breadth.is_none();
        // Where demands can trap it, a wide search for any win is as slow as the proof itself.
        let breadth = if search.position.difficulty == Difficulty::Normal { 250 } else { 10 };
        self.for_each(root, true, parts.iter().filter(is_large), |worker, part| {
            worker.sure_plan(part.node, Some(breadth)).map(|tree| part.offer(tree))
        })?;

        let (done, of) = (AtomicUsize::new(0), parts.iter().map(|it| it.node.rows.len()).sum());
        let lost = self.first_found(root, true, parts.iter(), |worker, part| {
            search.spend(0)?;
            let (size, best, counted) =
                (part.node.rows.len(), Mutex::new(None), AtomicUsize::new(0));
            let count_up_to = |answers: usize| {
                let more = answers.saturating_sub(counted.fetch_max(answers, Relaxed));
                if more > 0 && !is_root {
                    let done = done.fetch_add(more, Relaxed) + more;
                    (monitor.progress)(Progress { done, of, best: None });
                }
            };
            let observer = |progress: Progress| {
                *best.lock() = progress.best;
                if is_root {
                    (monitor.progress)(progress);
                } else if progress.of > size {
                    // A group with so many guesses to try takes long, so it counts bit by bit.
                    count_up_to((product(size, progress.done) / progress.of as u64) as usize);
                }
            };
            let (outcome, tree) = part.node.filled(search.parallel, |node| {
                let outcome = worker.best(node, Some(&observer));
                // Its total is known, so the memo leads straight to its tree.
                let plan = |best: Choice| grace.worker(node).plan_after(node, best.guess);
                let best = outcome.unwrap_or(*best.lock());
                (outcome, best.map_or(Ok(None), plan))
            });
            let tree = tree?;
            if outcome.is_err() {
                part.offer(tree);
                return Err(Stopped);
            }
            let is_lost = tree.is_none();
            *part.tree.lock() = tree;
            part.is_settled.store(true, Relaxed);
            count_up_to(size);
            Ok(is_lost.then_some(()))
        })?;
        Ok(lost.is_none())
    }
}

/// Gives the parts that are not settled the best strategy that there is time for.
fn finish(search: &Search, root: Node, parts: &[Part], monitor: Monitor) {
    let mut open: Vec<_> = parts.iter().filter(|part| !part.is_settled.load(Relaxed)).collect();
    open.sort_by_key(|part| part.node.size());
    let narrow = Search::new(search.position, Some(FALLBACK_BREADTH));
    let narrow = narrow.on_all_threads().until(monitor.hurry);
    // Each round has all the parts, so that none is left with nothing for the sake of another.
    for round in 0..3 {
        let _ = narrow.worker(root).for_each(root, true, open.iter(), |worker, part| {
            let (node, has_tree) = (part.node, part.tree.lock().is_some());
            let tree = match round {
                0 | 1 if has_tree => Ok(None),
                0 => worker.greedy_plan(node),
                1 => search.worker(node).sure_plan(node, search.breadth),
                _ => worker.plan(node),
            };
            tree.map(|tree| part.offer(tree))
        });
    }
}
