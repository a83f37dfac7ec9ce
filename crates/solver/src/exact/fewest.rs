//! The strategy with the fewest guesses in total, found on all threads and at any time interruptible.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::contest::Observer;
use super::monitor::{Monitor, Solution};
use super::node::Node;
use super::verdict::Width;
use super::worker::{Memory, Search};
use super::{Effort, Progress, Stopped, WeightedPosition};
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
    tree: Option<Tree>,
    is_settled: bool,
}

impl WeightedPosition<'_> {
    /// The best strategy that starts with `opening`, each word of which must be legal whatever the
    /// colours. It uses the current rayon pool, and any number of threads gives the same.
    pub fn fewest(
        self,
        opening: &[Word],
        breadth: Option<usize>,
        monitor: Monitor<'_>,
    ) -> Solution {
        let memory = Memory::new();
        let search =
            Search::new(self.position, Effort { breadth, work: None }, &memory).on_all_threads();
        let solve = |root: Node<'_>| {
            let mut endings = Vec::new();
            let stem = search.worker(root).play_opening(root, opening, &mut endings)?;
            let part = |node| Mutex::new(Part { node, tree: None, is_settled: false });
            let parts: Vec<_> = endings.iter().map(|ending| part(ending.node(root))).collect();
            let outcome = settle(&search, root, &parts, opening.is_empty(), monitor);
            if outcome == Ok(false) {
                return None;
            }
            if outcome.is_err() {
                finish(&search, root, &parts, monitor);
            }
            let tree = |part: Mutex<Part<'_>>| {
                part.into_inner().unwrap_or_else(PoisonError::into_inner).tree
            };
            let mut trees: Vec<_> = parts.into_iter().map(tree).collect();
            Some(Solution { tree: stem.complete(&mut trees), interrupted: outcome.is_err() })
        };
        self.with_root(opening, |root| root.filled_after(opening, search.parallel, solve))
            .flatten()
            .unwrap_or_default()
    }
}

fn lock<'p, 'a>(part: &'p Mutex<Part<'a>>) -> std::sync::MutexGuard<'p, Part<'a>> {
    part.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Finds the best strategy for each part. False if one has none.
fn settle(
    search: &Search<'_>,
    root: Node<'_>,
    parts: &[Mutex<Part<'_>>],
    is_root: bool,
    monitor: Monitor<'_>,
) -> Result<bool, Stopped> {
    let mut parts: Vec<_> = parts.iter().map(|part| (lock(part).node, part)).collect();
    // Small groups are where an opener is quickest shown to fail. After them the largest go first,
    // so that no thread is left alone with one at the end.
    parts.sort_by_key(|(node, _)| (node.rows.len() > SMALL_GROUP, Reverse(node.size())));
    let (proof, grace) = (search.until(monitor.interrupt), search.until(monitor.hurry));
    let mut worker = proof.worker(root);

    // A sure win is far quicker found than the best one, and is something to show if time runs out.
    let is_large = |(node, _): &&(Node<'_>, _)| node.rows.len() >= LARGE_GROUP;
    let large = parts.iter().filter(is_large).filter(|_| search.effort.breadth.is_none());
    worker.first_found::<_, ()>(root, true, large, |worker, &(node, part)| {
        // Where demands can trap it, a wide search for any win is as slow as the proof itself.
        let is_normal = search.position.difficulty == Difficulty::Normal;
        let tree = worker.sure_plan(node, Width::of(Some(if is_normal { 250 } else { 10 })))?;
        lock(part).tree = tree;
        Ok(None)
    })?;

    let (done, of) = (AtomicUsize::new(0), parts.iter().map(|(node, _)| node.rows.len()).sum());
    let lost = worker.first_found(root, true, parts.iter(), |worker, &(node, part)| {
        worker.search.spend(0)?;
        let (best, counted) = (Mutex::new(None), AtomicUsize::new(0));
        let count_up_to = |answers: usize| {
            let more = answers.saturating_sub(counted.fetch_max(answers, Relaxed));
            if more > 0 && !is_root {
                (monitor.progress)(Progress {
                    done: done.fetch_add(more, Relaxed) + more,
                    of,
                    best: None,
                });
            }
        };
        let observer = |progress: Progress| {
            *best.lock().unwrap_or_else(PoisonError::into_inner) = progress.best;
            if is_root {
                (monitor.progress)(progress);
            } else if progress.of > node.rows.len() {
                // A group with so many guesses to try takes long, so it counts bit by bit.
                count_up_to(
                    (product(node.rows.len(), progress.done) / progress.of as u64) as usize,
                );
            }
        };
        let observer: Observer<'_> = &observer;
        let (outcome, tree) = node.filled(search.parallel, |node| {
            let outcome = worker.best(node, Some(observer));
            let best = outcome.unwrap_or(*best.lock().unwrap_or_else(PoisonError::into_inner));
            // Its total is known, so the memo leads straight to its tree.
            (outcome, best.map_or(Ok(None), |best| grace.worker(node).plan_after(node, best.guess)))
        });
        let tree = tree?;
        if outcome.is_err() {
            lock(part).offer(tree);
            return Err(Stopped);
        }
        let is_lost = tree.is_none();
        *lock(part) = Part { node, tree, is_settled: true };
        count_up_to(node.rows.len());
        Ok(is_lost.then_some(()))
    })?;
    Ok(lost.is_none())
}

/// Gives the parts that are not settled the best strategy that there is time for.
fn finish(search: &Search<'_>, root: Node<'_>, parts: &[Mutex<Part<'_>>], monitor: Monitor<'_>) {
    let mut open: Vec<_> = parts.iter().filter(|part| !lock(part).is_settled).collect();
    open.sort_by_key(|part| lock(part).node.size());
    let (memory, effort) = (Memory::new(), Effort { breadth: Some(FALLBACK_BREADTH), work: None });
    let narrow =
        Search::new(search.position, effort, &memory).on_all_threads().until(monitor.hurry);
    let grace = search.until(monitor.hurry);
    // Each round has all the parts, so that none is left with nothing for the sake of another.
    for round in 0..3 {
        let _ =
            narrow.worker(root).first_found::<_, ()>(root, true, open.iter(), |worker, part| {
                let (node, has_tree) = {
                    let part = lock(part);
                    (part.node, part.tree.is_some())
                };
                let tree = match round {
                    0 | 1 if has_tree => None,
                    0 => worker.greedy_plan(node),
                    1 => grace.worker(node).sure_plan(node, Width::of(search.effort.breadth))?,
                    _ => worker.plan(node)?,
                };
                lock(part).offer(tree);
                Ok(None)
            });
    }
}

impl Part<'_> {
    /// Keeps `tree` if it is the best so far.
    fn offer(&mut self, tree: Option<Tree>) {
        let node = self.node;
        self.tree = self.tree.take().into_iter().chain(tree).min_by_key(|tree| node.total_of(tree));
    }
}
