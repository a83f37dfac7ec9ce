//! Bounds on a position's total that need no search.

use super::Stopped;
use super::node::{NEVER, Node, Total};
use super::pairwise::MAX_PAIRWISE;
use super::scan::Rated;
use super::worker::{Bound, Stage, Worker};

impl Worker<'_> {
    /// What trying the answers as guesses shows. Few answers are often told apart by one of
    /// themselves, and then no other word can do better.
    pub fn glance(&mut self, node: Node<'_>) -> Bound {
        let twice = 2 * node.weight();
        let (mut floor, mut stage) = (twice, Stage::Glanced);
        for &row in node.rows {
            let least = twice - node.table.weight(row);
            if least > floor || least == floor && stage == Stage::Exact {
                break;
            }
            node.table.color(node.table.own_column(row), node.rows, &mut self.patterns);
            let shape = self.tally.shape(node, &self.patterns);
            if least + shape.repeats > floor || node.left == 2 && shape.repeats > 0 {
                continue;
            }
            let reached = if shape.largest <= 2 { Stage::Exact } else { Stage::Glanced };
            stage = if least + shape.repeats < floor { reached } else { stage.max(reached) };
            floor = least + shape.repeats;
        }
        Bound::new(node, floor, stage)
    }

    /// The lowest floor of any guess, which is known to be at least `known`. It settles for showing
    /// that none is under `enough`, which is quicker.
    pub fn measure(
        &mut self,
        node: Node<'_>,
        known: Total,
        enough: Total,
    ) -> Result<Bound, Stopped> {
        let is_counted = node.branches.is_some();
        let enough = if node.left == 2 || is_counted { NEVER } else { enough };
        let mut measure = |node: Node<'_>| {
            let mut best = None;
            let branches = self.scan(node, 0..node.table.pool.blocks(), enough, &mut |rated| {
                best = Some(rated);
                if rated.floor <= known { 0 } else { rated.floor }
            })?;
            let (floor, stage) = match best {
                Some(best) if best.floor >= known && self.reaches_floor(node, best) => {
                    (best.floor, Stage::Exact)
                }
                Some(best) => (best.floor, Stage::Measured),
                None if enough == NEVER => (NEVER, Stage::Exact),
                None => (enough, Stage::Glanced),
            };
            // Floors put guesses in order, so in a narrow search they must not depend on the way here.
            let branches =
                if self.search.effort.breadth.is_none() { branches } else { node.branches };
            Ok(Bound::new(Node { branches, ..node }, floor, stage))
        };
        if node.size() <= MAX_PAIRWISE || is_counted {
            node.filled(false, measure)
        } else {
            measure(node)
        }
    }

    /// Whether a guess leaves no group above two, so that its floor is its total.
    fn reaches_floor(&mut self, node: Node<'_>, guess: Rated) -> bool {
        2 * guess.groups >= node.size() && {
            node.table.color(guess.column, node.rows, &mut self.patterns);
            self.tally.shape(node, &self.patterns).largest <= 2
        }
    }

    /// A floor that sees past the third guess. Without it, every order of trying the members of a
    /// family such as ?ATCH would be searched.
    pub fn family_floor(&mut self, node: Node<'_>) -> Result<Total, Stopped> {
        let mut branches = 1;
        self.scan(node, 0..node.table.pool.blocks(), NEVER, &mut |rated| {
            if rated.groups > branches {
                branches = branches.max(rated.groups - u32::from(node.could_win(rated.column)));
            }
            NEVER
        })?;
        Ok(node.floor_by_branches(branches))
    }
}
