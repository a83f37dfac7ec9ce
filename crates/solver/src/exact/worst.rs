//! The least number of guesses that always suffices.

use super::monitor::{Monitor, Solution};
use super::node::{NEVER, Node};
use super::verdict::Width;
use super::worker::{Memory, Search, Worker};
use super::{BoardPosition, Effort, Stopped};
use crate::Tree;
use polydle_core::words::Word;

/// No family is large enough to rule out more guesses than this.
const MAX_RULED_OUT_BY_FAMILY: u32 = 64;

/// A strategy, and what is known of better ones.
#[derive(Debug, Clone, Default)]
pub struct Shortest {
    pub solution: Solution,
    /// Every strategy takes at least this many guesses on some answer.
    pub at_least: usize,
}

impl BoardPosition<'_> {
    /// The first guess of a strategy that always wins, found on the calling thread. That is `first`
    /// if one is given. Without a breadth, `None` is a proof that there is none.
    pub fn sure_win(self, first: Option<Word>, effort: Effort) -> Result<Option<Word>, Stopped> {
        let width = Width::of(effort.breadth);
        self.weighted(None).single_threaded(effort, first, |worker, root| match first {
            Some(first) => root.filled_after(&[first], false, |root| {
                let refutation =
                    worker.refutation(root, root.table.pool.column(first), root.size(), width)?;
                Ok(refutation.is_none().then_some(first))
            }),
            None => worker.sure_guess(root, width),
        })
    }

    /// The strategy that starts with `opening` whose longest game is shortest. It uses the current
    /// rayon pool, and any number of threads gives the same. `report` is told of each step.
    pub fn shortest(
        self,
        opening: &[Word],
        breadth: Option<usize>,
        monitor: Monitor<'_>,
        report: &dyn Fn(&Shortest),
    ) -> Shortest {
        let memory = Memory::new();
        let search = Search::new(self, Effort { breadth, work: None }, &memory).on_all_threads();
        let search = search.until(monitor.interrupt);
        let mut found = Shortest { at_least: 1, ..Shortest::default() };
        self.weighted(None).with_root(opening, |root| {
            root.filled_after(opening, search.parallel, |root| {
                let outcome = search.worker(root).shorten(root, opening, &mut found, report);
                found.solution.interrupted = outcome.is_err();
            });
        });
        found
    }
}

impl Worker<'_> {
    /// Looks for ever shorter strategies, until there is none.
    fn shorten(
        &mut self,
        root: Node<'_>,
        opening: &[Word],
        found: &mut Shortest,
        report: &dyn Fn(&Shortest),
    ) -> Result<(), Stopped> {
        found.solution.tree =
            self.plan_endings(root, opening, |worker, node| Ok(worker.greedy_plan(node)))?;
        let limit = |found: &Shortest| {
            found.solution.tree.as_ref().map_or(root.left, |tree| tree.worst() as u32 - 1)
        };
        for left in (1..=limit(found).min(MAX_RULED_OUT_BY_FAMILY)).rev() {
            if self.is_lost_without_search(Node { left, ..root }, opening)? {
                found.at_least = left as usize + 1;
                break;
            }
        }

        let width = Width::of(self.search.effort.breadth);
        while found.at_least <= limit(found) as usize {
            report(found);
            let root = Node { left: limit(found), ..root };
            let Some(tree) = self.win_endings(root, opening, width)? else {
                if self.search.effort.breadth.is_none() {
                    found.at_least = root.left as usize + 1;
                }
                break;
            };
            found.solution.tree = Some(tree);
        }
        Ok(())
    }

    /// Whether it takes no search to see that `opening` cannot always win.
    fn is_lost_without_search(
        &mut self,
        root: Node<'_>,
        opening: &[Word],
    ) -> Result<bool, Stopped> {
        self.search.spend(0)?;
        let mut endings = Vec::new();
        if self.play_opening(root, opening, &mut endings).is_none() {
            return Ok(true);
        }
        for node in endings.iter().map(|ending| ending.node(root)).chain([root]) {
            if node.floor(node.size()) == NEVER || self.unwinnable_family(node)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A strategy that starts with `opening` and always wins.
    fn win_endings(
        &mut self,
        root: Node<'_>,
        opening: &[Word],
        width: Width,
    ) -> Result<Option<Tree>, Stopped> {
        let mut endings = Vec::new();
        self.play_opening(root, opening, &mut endings);
        endings.sort_by_key(|ending| std::cmp::Reverse(ending.rows.len()));
        let lost = self.first_found(root, true, endings.iter(), |worker, ending| {
            Ok(worker.sure_guess(ending.node(root), width)?.is_none().then_some(()))
        })?;
        if lost.is_some() {
            return Ok(None);
        }
        self.plan_endings(root, opening, |worker, node| worker.sure_plan(node, width))
    }

    /// The strategy that starts with `opening`, and goes on as `plan` says.
    fn plan_endings(
        &mut self,
        root: Node<'_>,
        opening: &[Word],
        plan: impl Fn(&mut Worker<'_>, Node<'_>) -> Result<Option<Tree>, Stopped>,
    ) -> Result<Option<Tree>, Stopped> {
        let mut endings = Vec::new();
        let Some(stem) = self.play_opening(root, opening, &mut endings) else { return Ok(None) };
        let trees = endings.iter().map(|ending| plan(self, ending.node(root)));
        Ok(stem.complete(&mut trees.collect::<Result<Vec<_>, _>>()?))
    }
}
