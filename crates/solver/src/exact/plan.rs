//! Turning totals into a whole strategy.

use super::contest::Observer;
use super::node::{NEVER, Node};
use super::verdict::Width;
use super::worker::{Bound, Stage, Worker};
use super::{Choice, Stopped};
use crate::{Tree, colors};
use polydle_core::game::Colors;
use polydle_core::words::Word;

/// Up to this many answers, a sure win is the best there is.
const MAX_POLISHED: u32 = 8;

// Tables here are in list order, never the pruned ones of the search. That, and not what the memo
// happens to hold, settles which of two equal guesses goes into the tree.
impl Worker<'_> {
    /// The best guess of `node`, or `None` if it cannot always be won.
    pub fn best(
        &mut self,
        node: Node<'_>,
        observer: Option<Observer<'_>>,
    ) -> Result<Option<Choice>, Stopped> {
        let floor = node.floor(node.size());
        if node.size() <= 2 || floor == NEVER {
            let guess = node.table.answer(node.rows[0]);
            return Ok((floor < NEVER).then_some(Choice { guess, total: floor }));
        }
        let key = self.search.key(node);
        let best = match self.search.memo.bounds.get(key) {
            Some(Bound { floor: NEVER, .. }) => None,
            Some(Bound { floor, stage: Stage::Exact, .. }) => {
                self.choose(node, floor, floor + 1, observer)?
            }
            _ if self.unwinnable_family(node)?.is_some() => None,
            _ => self.choose(node, floor, NEVER, observer)?,
        };
        let total = best.map_or(NEVER, |best| best.total);
        self.search.memo.bounds.learn(key, Bound::new(node, total, Stage::Exact));
        Ok(best)
    }

    /// The best strategy for `node`.
    pub fn plan(&mut self, node: Node<'_>) -> Result<Option<Tree>, Stopped> {
        if node.size() > 2 {
            self.search.spend(0)?;
        }
        node.filled(self.search.parallel, |node| match self.best(node, None)? {
            Some(best) => self.plan_after(node, best.guess),
            None => Ok(None),
        })
    }

    /// The best strategy for `node` that starts with `guess`.
    pub fn plan_after(&mut self, node: Node<'_>, guess: Word) -> Result<Option<Tree>, Stopped> {
        self.branch_out(node, guess, |worker, node| worker.plan(node))
    }

    /// A strategy for `node` that always wins, if a search up to `width` finds one.
    pub fn sure_plan(&mut self, node: Node<'_>, width: Width) -> Result<Option<Tree>, Stopped> {
        // Any of so few answers would do as the guess, but the best is soon found.
        if node.size() <= node.left.min(MAX_POLISHED) {
            return self.plan(node);
        }
        let Some(guess) = self.sure_guess(node, width)? else { return Ok(None) };
        self.branch_out(node, guess, |worker, node| worker.sure_plan(node, width))
    }

    /// The strategy that plays `guess`, and goes on as `plan` says.
    pub fn branch_out(
        &mut self,
        node: Node<'_>,
        guess: Word,
        plan: impl Fn(&mut Self, Node<'_>) -> Result<Option<Tree>, Stopped>,
    ) -> Result<Option<Tree>, Stopped> {
        let split = self.split(node, node.table.pool.column(guess));
        let mut branches = Vec::new();
        for rows in split.groups() {
            let demands = self.demands_after(node, &split, rows);
            let child = Node { rows, demands: &demands, left: node.left - 1, ..node };
            let Some(tree) = plan(self, child)? else { return Ok(None) };
            branches.push((colors(node.table.list, guess, node.table.answer(rows[0])), tree));
        }
        Ok(Some(tree(node, guess, branches)))
    }
}

pub(super) type Branch = (Colors, Tree);

/// The strategy for `node` that plays `guess` and then one of `branches`.
pub(super) fn tree(node: Node<'_>, guess: Word, branches: Vec<Branch>) -> Tree {
    Tree::new(guess, node.table.words(node.rows).any(|answer| answer == guess), branches)
}
