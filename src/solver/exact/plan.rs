//! Turning totals into a whole strategy.

use super::choose::Observer;
use super::memo::{Bound, Key};
use super::node::{NEVER, Node, floor_by_size};
use super::search::Worker;
use super::table::Row;
use super::{Choice, Stopped};
use crate::game::Colors;
use crate::solver::{Tree, colors};
use crate::words::Word;

// Tables here are in list order, never the pruned ones of the search. That, and not what the memo
// happens to hold, settles which of two equal guesses goes into the tree.
impl Worker<'_> {
    /// The best guess of `node`, or `None` if it cannot always be won.
    pub fn best(
        &mut self,
        node: Node<'_>,
        observer: Option<Observer<'_>>,
    ) -> Result<Option<Choice>, Stopped> {
        let size = node.size();
        let floor = floor_by_size(size, node.left, size);
        if size <= 2 || floor == NEVER {
            let guess = node.table.answer(node.rows[0]);
            return Ok((floor < NEVER).then_some(Choice { guess, total: floor }));
        }
        match self.search.memo.get(Key::of(node)) {
            Some(Bound { floor: NEVER, .. }) => Ok(None),
            Some(Bound { floor, exact: true }) => self.choose(node, floor, floor + 1, observer),
            _ => self.choose(node, floor, NEVER, observer),
        }
    }

    /// The best strategy for `node`.
    pub fn plan(&mut self, node: Node<'_>) -> Result<Option<Tree>, Stopped> {
        node.filled(self.search.parallel, |node| match self.best(node, None)? {
            Some(best) => self.plan_after(node, best.guess),
            None => Ok(None),
        })
    }

    /// The best strategy for `node` that starts with `guess`.
    pub fn plan_after(&mut self, node: Node<'_>, guess: Word) -> Result<Option<Tree>, Stopped> {
        let split = self.split(node, node.table.pool.column(guess));
        let mut branches = Vec::new();
        for rows in split.groups() {
            let Some(branch) = self.plan_branch(node, guess, rows)? else { return Ok(None) };
            branches.push(branch);
        }
        Ok(Some(tree(node, guess, branches)))
    }

    /// The colours with which `guess` leaves `rows`, and the best strategy from there.
    pub fn plan_branch(
        &mut self,
        node: Node<'_>,
        guess: Word,
        rows: &[Row],
    ) -> Result<Option<Branch>, Stopped> {
        let (table, list) = (node.table, node.table.list);
        let demands = self.demands_after(node, guess, rows);
        let tree = self.plan(Node { table, rows, demands: &demands, left: node.left - 1 })?;
        let colors = colors(list, guess, table.answer(rows[0]));
        Ok(tree.map(|tree| (colors, tree)))
    }
}

pub(super) type Branch = (Colors, Tree);

/// The strategy for `node` that plays `guess` and then one of `branches`.
pub(super) fn tree(node: Node<'_>, guess: Word, branches: Vec<Branch>) -> Tree {
    Tree::new(guess, node.table.words(node.rows).any(|answer| answer == guess), branches)
}
