//! Turning totals into a whole strategy.

use super::memo::{Bound, Stage};
use super::search::Observer;
use super::{Choice, Column, Demands, NEVER, Node, Result, Row, Worker};
use crate::{Tree, colors};
use polydle_core::words::Word;

/// Up to this many answers, a sure win is the best there is.
const MAX_POLISHED: u32 = 8;
/// About how many colourings each turn of a greedy strategy may take.
const COLORINGS_PER_TURN: usize = 4_000_000;

/// A position that follows from another.
pub(super) struct Branch {
    pub rows: Vec<Row>,
    demands: Demands,
    left: u32,
}

impl Branch {
    pub fn node<'a>(&'a self, root: Node<'a>) -> Node<'a> {
        Node { rows: &self.rows, demands: &self.demands, left: self.left, ..root }
    }
}

/// Gives a position its strategy, or `None` if it finds none that always wins.
pub(super) type Planner<'a> = &'a mut dyn FnMut(&mut Worker, Node) -> Result<Option<Tree>>;

// Tables here are in list order, never the pruned ones of the search. That, and not what the memo
// happens to hold, settles which of two equal guesses goes into the tree.
impl Worker<'_> {
    /// The best guess of `node`, or `None` if it cannot always be won.
    pub fn best(&mut self, node: Node, observer: Observer) -> Result<Option<Choice>> {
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

    pub fn plan(&mut self, node: Node) -> Result<Option<Tree>> {
        if node.size() > 2 {
            self.search.spend(0)?;
        }
        node.filled(self.search.parallel, |node| match self.best(node, None)? {
            Some(best) => self.plan_after(node, best.guess),
            None => Ok(None),
        })
    }

    /// The best strategy for `node` that starts with `guess`.
    pub fn plan_after(&mut self, node: Node, guess: Word) -> Result<Option<Tree>> {
        self.open_with(node, &[guess], &mut |worker, node| worker.plan(node))
    }

    /// A strategy for `node` that always wins, if a search up to `breadth` finds one.
    pub fn sure_plan(&mut self, node: Node, breadth: Option<usize>) -> Result<Option<Tree>> {
        // Any of so few answers would do as the guess, but the best is soon found.
        if node.size() <= node.left.min(MAX_POLISHED) {
            return self.plan(node);
        }
        let Some(guess) = self.sure_guess(node, breadth)? else { return Ok(None) };
        self.open_with(node, &[guess], &mut |worker, node| worker.sure_plan(node, breadth))
    }

    /// The strategy that plays `words` whatever the colours, and goes on as `plan` says. It meets
    /// the [`Worker::endings`] in their order.
    pub fn open_with(&mut self, node: Node, words: &[Word], plan: Planner) -> Result<Option<Tree>> {
        let (guess, rest) = match words {
            _ if node.left == 0 => return Ok(None),
            [] => return plan(self, node),
            [guess, rest @ ..] => (*guess, rest),
        };
        let (table, mut branches) = (node.table, Vec::new());
        for branch in self.branches(node, guess) {
            let Some(tree) = self.open_with(branch.node(node), rest, plan)? else {
                return Ok(None);
            };
            branches.push((colors(table.list, guess, table.answer(branch.rows[0])), tree));
        }
        Ok(Some(Tree::new(guess, table.words(node.rows).any(|it| it == guess), branches)))
    }

    /// The positions in which `opening` is over. `None` if the guesses run out first.
    pub fn endings(&mut self, root: Node, opening: &[Word]) -> Option<Vec<Branch>> {
        let (rows, demands) = (root.rows.to_vec(), root.demands.clone());
        opening.iter().try_fold(vec![Branch { rows, demands, left: root.left }], |all, &guess| {
            let all = Vec::from_iter(all.iter().flat_map(|it| self.branches(it.node(root), guess)));
            all.iter().all(|it| it.left > 0).then_some(all)
        })
    }

    fn branches(&mut self, node: Node, guess: Word) -> Vec<Branch> {
        let (split, left) = (self.split(node, node.table.pool.column(guess)), node.left - 1);
        let demands = |rows| self.demands_after(node, &split, rows);
        split.groups().map(|it| Branch { rows: it.to_vec(), demands: demands(it), left }).collect()
    }

    /// A strategy from a small sample of guesses at each step, for when there is no time for a search.
    pub fn greedy_plan(&mut self, node: Node) -> Result<Option<Tree>> {
        if node.floor(node.size()) == NEVER {
            return Ok(None);
        }
        let guess = node.table.pool.guess(self.greedy_guess(node));
        self.open_with(node, &[guess], &mut |worker, node| worker.greedy_plan(node))
    }

    /// Of some answers and as many other words, the one that makes the most groups; or, where the
    /// outcomes are few, the fewest repeats.
    fn greedy_guess(&mut self, node: Node) -> Column {
        let Node { table, rows, demands, .. } = node;
        let mut best = (0, table.own_column(rows[0]));
        if rows.len() <= 2 {
            return best.1;
        }
        let sample = (COLORINGS_PER_TURN / self.search.position.candidates.len() / 2).clamp(1, 500);
        let own =
            rows.iter().step_by(rows.len().div_ceil(sample)).map(|&row| table.own_column(row));
        let others = (0..table.pool.len() as Column).step_by(table.pool.len().div_ceil(sample));
        let others = others.filter(|&column| demands.allow(table.list, table.pool.guess(column)));
        let answers = table.answer_columns(rows);
        for column in own.chain(others) {
            let (groups, repeats) = self.rate_one(node, &answers, column);
            let merit = if node.branches.is_some() { NEVER - repeats } else { groups.into() };
            if merit > best.0 {
                best = (merit, column);
            }
            if groups == node.size() {
                break;
            }
        }
        best.1
    }
}
