//! The total after one guess, by raising the floors of its groups: first without a search, then with one.
//!
//! Given a `cutoff`, the result is the exact total if that is below it. Otherwise it is a lower bound
//! that is at least the cutoff, which is far cheaper to establish.

use std::sync::Arc;

use super::batch::MAX_PAIRWISE;
use super::memo::{Bound, Finding, Key, Stage};
use super::prune::Survivors;
use super::scan::Rated;
use super::supersets::{Superset, Supersets};
use super::{Column, Demands, NEVER, Node, Result, Row, Total, Worker};

/// Up to this many answers, one of them often tells them all apart.
const MAX_GLANCED: usize = 12;

/// What the guesses of one position have in common.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// No legal guess makes more groups than this.
    pub max_groups: u32,
    pub supersets: Option<&'a Supersets<'a>>,
    pub survivors: Option<&'a Survivors>,
}

impl Context<'_> {
    pub fn new(max_groups: u32) -> Self {
        Self { max_groups, supersets: None, survivors: None }
    }
}

/// A group that a guess leaves, while its total is being narrowed down.
struct Group<'a> {
    rows: &'a [Row],
    demands: Demands,
    key: Key,
    bound: Bound,
    superset: Option<Arc<Superset>>,
}

impl Group<'_> {
    fn node<'a>(&'a self, parent: Node<'a>) -> Node<'a> {
        let superset = self.superset.as_deref().or(parent.superset);
        let (left, branches) = (parent.left - 1, self.bound.branches);
        Node { rows: self.rows, demands: &self.demands, left, branches, superset, ..parent }
    }

    /// Takes in `bound`, and returns by how much the floor rose.
    fn raise(&mut self, bound: Bound) -> Total {
        let before = self.bound.floor;
        self.bound = self.bound.and(bound);
        self.bound.floor - before
    }

    /// How far above its floor its total is likely to be, beside other groups'.
    fn promise(&self, parent: Node) -> f32 {
        let node = self.node(parent);
        let weight = node.weight() as f32;
        let repeats = (self.bound.floor as f32 / weight - 2.0).max(0.0);
        weight * repeats * repeats
    }
}

impl Worker<'_> {
    /// The total of `node` when the next guess is the one in `column`.
    pub fn total_after(
        &mut self,
        node: Node,
        column: Column,
        context: Context,
        cutoff: Total,
    ) -> Result<Total> {
        self.search.spend_singly(node.work_of_split())?;
        let split = self.split(node, column);
        let child = |rows| Node { rows, left: node.left - 1, ..node };
        let floor = |rows| child(rows).floor(context.max_groups);
        let mut total =
            split.groups().fold(node.weight(), |total, rows| (total + floor(rows)).min(NEVER));
        if total >= cutoff {
            return Ok(total);
        }

        let mut groups = Vec::new();
        for rows in split.groups().filter(|rows| rows.len() > 2) {
            let demands = self.demands_after(node, &split, rows);
            let key = self.search.key(Node { demands: &demands, ..child(rows) });
            let bound = Bound::new(child(rows), floor(rows), Stage::Unseen);
            let mut group = Group { rows, demands, key, bound, superset: None };
            total += self.search.memo.bounds.get(key).map_or(0, |known| group.raise(known));
            if group.bound.stage < Stage::Exact || group.bound.floor == NEVER {
                groups.push(group);
            }
            if total >= cutoff {
                break;
            }
        }
        if total < cutoff {
            total += self.raise_groups(node, column, context, &mut groups, cutoff - total)?;
        }
        if let Some(survivors) = context.survivors
            && let Some(lost) = groups.iter().find(|group| group.bound.floor == NEVER)
        {
            let family = self.unwinnable_family(lost.node(node))?;
            survivors.strike(node, family.as_deref().unwrap_or(lost.rows), &lost.demands);
        }
        Ok(total.min(NEVER))
    }

    /// Raises the floors of the groups of the guess in `column` by `shortfall` in all, or else until
    /// they are exact. It returns by how much. Each round costs more than the last.
    fn raise_groups(
        &mut self,
        parent: Node,
        column: Column,
        context: Context,
        groups: &mut Vec<Group>,
        shortfall: Total,
    ) -> Result<Total> {
        groups.sort_by_key(|group| group.rows.len());
        for group in groups.iter_mut().filter(|group| group.bound.stage == Stage::Unseen) {
            if self.unwinnable_family(group.node(parent))?.is_some() {
                let bound = Bound::new(group.node(parent), NEVER, Stage::Exact);
                self.search.memo.bounds.learn(group.key, bound);
                group.raise(bound);
                return Ok(NEVER);
            }
        }
        let mut gained = 0;
        // With weights, a glance may find a guess that a narrow search would miss.
        let may_glance = self.search.breadth.is_none() || !parent.table.is_weighted();
        for group in groups.iter_mut().take_while(|group| group.rows.len() <= MAX_GLANCED) {
            if group.bound.stage == Stage::Unseen && may_glance && gained < shortfall {
                gained += group.raise(self.glance(group.node(parent)));
                self.search.memo.bounds.learn(group.key, group.bound);
            }
        }
        let clues = context.supersets.map(|supersets| (supersets, supersets.shared_clues(column)));
        // The floors of the largest groups can rise the most.
        for group in groups.iter_mut().rev() {
            if group.bound.stage < Stage::Measured && gained < shortfall {
                group.superset =
                    clues.as_ref().and_then(|(it, clues)| it.around(group.rows, clues));
                let known = group.bound.floor;
                let enough = (known + shortfall - gained).min(NEVER);
                gained += group.raise(self.measure(group.node(parent), known, enough)?);
                self.search.memo.bounds.learn(group.key, group.bound);
            }
        }
        if gained < shortfall {
            groups.retain(|group| group.bound.stage < Stage::Exact);
            gained += self.search_groups(parent, groups, shortfall - gained)?;
        }
        Ok(gained)
    }

    /// Raises the floors of `groups` by `goal` in all, or else makes each exact. It returns by how much.
    ///
    /// The guesses that a group must try multiply with each step that its floor is raised. So each
    /// group is asked for a share of the goal before any is asked for all.
    fn search_groups(&mut self, parent: Node, groups: &mut [Group], goal: Total) -> Result<Total> {
        let mut gained = 0;
        let mut promised: f32 = groups.iter().map(|group| group.promise(parent)).sum();
        for group in groups.iter_mut() {
            let promise = group.promise(parent);
            let part = (promise / promised).min(1.0);
            promised -= promise;
            let share = ((goal - gained) as f32 * part + 0.5) as Total;
            if share > 0 {
                gained += self.search_group(parent, group, share.min(goal - gained))?;
                if gained >= goal {
                    return Ok(gained);
                }
            }
        }
        for group in groups {
            if group.bound.stage < Stage::Exact && gained < goal {
                gained += self.search_group(parent, group, goal - gained)?;
            }
        }
        Ok(gained)
    }

    /// Raises a group's floor by `share` or makes it exact, and returns by how much it rose.
    fn search_group(&mut self, parent: Node, group: &mut Group, share: Total) -> Result<Total> {
        let (node, floor) = (group.node(parent), group.bound.floor);
        let unwinnable = node.weight() * Total::from(node.left) + 1;
        let cutoff = unwinnable.min(floor + share);
        let best =
            node.filled(self.search.parallel, |node| self.choose(node, floor, cutoff, None))?;
        let bound = match best {
            Some(best) => Bound::new(node, best.total, Stage::Exact),
            None if cutoff == unwinnable => Bound::new(node, NEVER, Stage::Exact),
            None => Bound::new(node, cutoff, Stage::Measured),
        };
        self.search.memo.bounds.learn(group.key, bound);
        Ok(group.raise(bound))
    }

    /// What trying the answers as guesses shows. Few answers are often told apart by one of
    /// themselves, and then no other word can do better.
    fn glance(&mut self, node: Node) -> Bound {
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
    fn measure(&mut self, node: Node, known: Total, enough: Total) -> Result<Bound> {
        let is_counted = node.branches.is_some();
        let enough = if node.left == 2 || is_counted { NEVER } else { enough };
        let mut measure = |node: Node| {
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
            let branches = if self.search.breadth.is_none() { branches } else { node.branches };
            Ok(Bound::new(Node { branches, ..node }, floor, stage))
        };
        if node.size() <= MAX_PAIRWISE || is_counted {
            node.filled(false, measure)
        } else {
            measure(node)
        }
    }

    /// Whether a guess leaves no group above two, so that its floor is its total.
    fn reaches_floor(&mut self, node: Node, guess: Rated) -> bool {
        2 * guess.groups >= node.size() && {
            node.table.color(guess.column, node.rows, &mut self.patterns);
            self.tally.shape(node, &self.patterns).largest <= 2
        }
    }
}
