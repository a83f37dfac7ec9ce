//! Guesses that are made whatever the colours, and the positions that they lead to.

use super::demands::Demands;
use super::node::Node;
use super::plan;
use super::table::Row;
use super::worker::Worker;
use crate::{Tree, colors};
use polydle_core::game::Colors;
use polydle_core::words::Word;

/// A position in which the opening is over.
pub(super) struct Ending {
    pub rows: Vec<Row>,
    demands: Demands,
    left: u32,
}

impl Ending {
    pub fn node<'a>(&'a self, root: Node<'a>) -> Node<'a> {
        Node { rows: &self.rows, demands: &self.demands, left: self.left, ..root }
    }
}

/// The part of a strategy that an opening fixes.
pub(super) enum OpeningTree {
    Guess {
        tree: Tree,
        branches: Vec<(Colors, OpeningTree)>,
    },
    /// An index among the endings.
    Ending(usize),
}

impl Worker<'_> {
    /// Plays `opening`, and adds to `endings` where it leads. `None` if the guesses run out first.
    pub fn play_opening(
        &mut self,
        node: Node<'_>,
        opening: &[Word],
        endings: &mut Vec<Ending>,
    ) -> Option<OpeningTree> {
        let Node { table, rows, demands, left, .. } = node;
        let left = left.checked_sub(1)?;
        let Some((&guess, rest)) = opening.split_first() else {
            endings.push(Ending { rows: rows.to_vec(), demands: demands.clone(), left: node.left });
            return Some(OpeningTree::Ending(endings.len() - 1));
        };
        let split = self.split(node, table.pool.column(guess));
        let branch = |rows| {
            let demands = self.demands_after(node, &split, rows);
            let stem =
                self.play_opening(Node { rows, demands: &demands, left, ..node }, rest, endings)?;
            Some((colors(table.list, guess, table.answer(rows[0])), stem))
        };
        let branches = split.groups().map(branch).collect::<Option<_>>()?;
        Some(OpeningTree::Guess { tree: plan::tree(node, guess, Vec::new()), branches })
    }
}

impl OpeningTree {
    /// The whole strategy, if there is one for each ending.
    pub fn complete(self, endings: &mut [Option<Tree>]) -> Option<Tree> {
        match self {
            Self::Ending(index) => endings[index].take(),
            Self::Guess { tree, branches } => {
                let grow =
                    |(colors, stem): (Colors, OpeningTree)| Some((colors, stem.complete(endings)?));
                let branches = branches.into_iter().map(grow).collect::<Option<_>>()?;
                Some(Tree::new(tree.guess(), tree.answers() > 0, branches))
            }
        }
    }
}
