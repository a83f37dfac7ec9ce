//! The least number of guesses that always suffices.

use std::cmp::Reverse;

use super::{BoardPosition, Monitor, NEVER, Node, Result, Solution, Stopped, Worker};
use crate::Tree;
use polydle_core::words::Word;

/// No family is large enough to rule out more guesses than this.
const MAX_RULED_OUT_BY_FAMILY: u32 = 64;

impl BoardPosition<'_> {
    /// The strategy that starts with `opening` whose longest game is shortest, and how many guesses
    /// every strategy is proven to need on some answer. It uses the current rayon pool, and any
    /// number of threads gives the same. `report` is told the longest game of the best so far.
    pub fn shortest(
        self,
        opening: &[Word],
        breadth: Option<usize>,
        monitor: Monitor,
        report: &dyn Fn(Option<usize>),
    ) -> (Solution, usize) {
        let (mut best, mut at_least) = (None, 1);
        let shorten = |worker: &mut Worker, root: Node| {
            best = worker.open_with(root, opening, &mut |it, node| it.greedy_plan(node))?;
            let limit =
                |best: &Option<Tree>| best.as_ref().map_or(root.left, |it| it.worst() as u32 - 1);
            for left in (1..=limit(&best).min(MAX_RULED_OUT_BY_FAMILY)).rev() {
                if worker.is_lost_without_search(Node { left, ..root }, opening)? {
                    at_least = left as usize + 1;
                    break;
                }
            }
            while at_least <= limit(&best) as usize {
                report(best.as_ref().map(Tree::worst));
                let left = limit(&best);
                match worker.win_after(Node { left, ..root }, opening)? {
                    Some(tree) => best = Some(tree),
                    None if breadth.is_none() => at_least = left as usize + 1,
                    None => break,
                }
            }
            Ok(())
        };
        let position = Self { weights: None, ..self };
        let outcome = position.on_all_threads(opening, breadth, monitor, shorten);
        (Solution { tree: best, interrupted: outcome == Some(Err(Stopped)) }, at_least)
    }
}

impl Worker<'_> {
    /// A strategy that starts with `opening` and always wins.
    fn win_after(&mut self, root: Node, opening: &[Word]) -> Result<Option<Tree>> {
        let breadth = self.search.breadth;
        let mut endings = self.endings(root, opening).unwrap_or_default();
        endings.sort_by_key(|ending| Reverse(ending.rows.len()));
        let lost = self.first_found(root, true, endings.iter(), |worker, ending| {
            Ok(worker.sure_guess(ending.node(root), breadth)?.is_none().then_some(()))
        })?;
        if lost.is_some() {
            return Ok(None);
        }
        self.open_with(root, opening, &mut |worker, node| worker.sure_plan(node, breadth))
    }

    /// Whether it takes no search to see that `opening` cannot always win.
    fn is_lost_without_search(&mut self, root: Node, opening: &[Word]) -> Result<bool> {
        self.search.spend(0)?;
        let Some(endings) = self.endings(root, opening) else { return Ok(true) };
        for node in endings.iter().map(|ending| ending.node(root)).chain([root]) {
            if node.floor(node.size()) == NEVER || self.unwinnable_family(node)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
