//! Branch and bound on totals: over a position's guesses, and over a guess's groups.
//!
//! Each function takes a `cutoff` and returns the exact total if that is below it. Otherwise it
//! returns a lower bound that is at least the cutoff, which is far cheaper to establish.

use std::sync::Arc;

use super::clues::WordleList;
use super::contest::{Contest, Observer};
use super::demands::Demands;
use super::memo::{Finding, Key};
use super::node::{NEVER, Node, Total};
use super::pool::Column;
use super::refutations::Survivors;
use super::scan::Rated;
use super::supersets::{Superset, Supersets};
use super::table::Row;
use super::worker::{Bound, Stage, Worker};
use super::{Choice, Stopped};
use crate::math::product;

/// A proof tries this many guesses before it ranks the rest.
const FAVOURITES: usize = 4;
/// A narrow search picks the guesses that it tries from this many times as many.
const SHORTLIST_FACTOR: usize = 4;
/// Guesses still to try, times answers, from which pruning them is worth its cost.
const MIN_WORK_TO_PRUNE: u64 = 5000;
/// From this many answers, the favourites seldom settle a position.
const MIN_SCANNED_ONCE: u32 = 64;
/// Up to this many answers, one of them often tells them all apart.
const MAX_RULED_OUT_BY_FAMILY: usize = 12;
/// When no guess makes more groups than this, the answers are a family such as ?ATCH.
const FAMILY_GROUPS: u32 = 4;
/// Smaller positions are not worth waking another thread for.
const MIN_PARALLEL: u32 = 30;

/// What the guesses of one position have in common.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    /// No legal guess makes more groups than this.
    pub max_groups: u32,
    pub supersets: Option<&'a Supersets<'a>>,
    pub survivors: Option<&'a Survivors>,
}

impl Context<'_> {
    /// What is known without looking at any guess.
    pub fn of(node: Node<'_>) -> Self {
        Self { max_groups: node.size(), supersets: None, survivors: None }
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
    fn promise(&self, parent: Node<'_>) -> f32 {
        let node = self.node(parent);
        let weight = node.weight() as f32;
        let repeats = (self.bound.floor as f32 / weight - 2.0).max(0.0);
        weight * repeats * repeats
    }
}

impl Worker<'_> {
    /// The best guess with a total under `cutoff`, given that none is under `floor`.
    ///
    /// Which of several equal guesses is chosen depends on the position and its table alone.
    pub fn choose(
        &mut self,
        node: Node<'_>,
        floor: Total,
        cutoff: Total,
        observer: Option<Observer<'_>>,
    ) -> Result<Option<Choice>, Stopped> {
        let breadth = self.search.effort.breadth;
        let count = breadth.map_or(FAVOURITES, |breadth| breadth.saturating_mul(SHORTLIST_FACTOR));
        // Where the favourites are unlikely to settle it, one scan serves for the rest as well.
        let is_counted = node.branches.is_some();
        let scans_once = breadth.is_none()
            && (is_counted || node.size() >= MIN_SCANNED_ONCE || cutoff <= floor + 3);
        let ranked = match breadth {
            _ if scans_once => self.all_under(node, cutoff)?,
            Some(_) => self.lowest(node, count, NEVER)?,
            None => self.lowest(node, count, cutoff)?,
        };
        let mut favourites = ranked[..count.min(ranked.len())].to_vec();
        let (Some(&first), Some(&last)) = (favourites.first(), favourites.last()) else {
            return Ok(None);
        };
        let complete = favourites.len() < count || breadth.is_some();
        self.sort_by_estimate(node, &mut favourites)?;
        favourites.truncate(breadth.unwrap_or(count));

        // Without weights, the lowest floor goes with the most groups, give or take a win.
        let max_groups = if node.table.is_weighted() || is_counted {
            node.size()
        } else {
            (3 * node.weight() - first.floor) as u32
        };
        let is_family = !is_counted && first.groups <= FAMILY_GROUPS && first.groups < node.size();
        let floor = if is_family { floor.max(self.family_floor(node)?) } else { floor };
        let contest = Contest::new(floor, cutoff, observer);
        let context = Context { max_groups, supersets: None, survivors: None };
        let tried = favourites.len();
        self.enter(node, context, &contest, &favourites, 0)?;
        if complete || last.floor.max(floor) >= contest.cutoff(tried) {
            return Ok(contest.winner());
        }

        let is_whole = scans_once && cutoff > 3 * node.weight();
        let cutoff = contest.cutoff(tried);
        let ranked = if scans_once { ranked } else { self.all_under(node, cutoff)? };
        let rest = &ranked[tried..ranked.partition_point(|rated| rated.floor < cutoff)];
        let is_long = product(rest.len(), node.rows.len()) >= MIN_WORK_TO_PRUNE && node.left != 2;
        if let Some(list) = WordleList::of(node.table.list).filter(|_| is_long) {
            // With so much to try, a table of only the useful guesses, best first, pays for itself.
            let all = if is_whole { ranked } else { self.all_under(node, NEVER)? };
            let (table, useful) = self.pruned(list, node, all)?;
            let rest: Vec<Rated> = (0..)
                .zip(&useful)
                .filter(|&(_, &rated)| rated > last && rated.floor < cutoff)
                .map(|(column, &rated)| Rated { column, ..rated })
                .collect();
            let supersets = Supersets::new(list, &table, rest.iter().map(|rated| rated.column));
            let context = Context { supersets: supersets.as_ref(), ..context };
            node.moved_to(&table, |node| self.enter(node, context, &contest, &rest, tried))?;
        } else {
            self.enter(node, context, &contest, rest, tried)?;
        }
        Ok(contest.winner())
    }

    /// Tries `guesses`, whose places in the contest start at `first_place`.
    fn enter(
        &mut self,
        node: Node<'_>,
        context: Context<'_>,
        contest: &Contest<'_>,
        guesses: &[Rated],
        first_place: usize,
    ) -> Result<(), Stopped> {
        // What beats a narrow search need not beat it among more answers.
        let is_long_proof = guesses.len() > FAVOURITES && self.search.effort.breadth.is_none();
        let survivors = is_long_proof.then(|| Survivors::new(node));
        let context = Context { survivors: survivors.as_ref(), ..context };
        let is_open =
            |column| survivors.as_ref().is_none_or(|survivors| survivors.contains(column));
        let parallel = node.size() >= MIN_PARALLEL && guesses.len() > 1;
        self.first_found::<_, ()>(
            node,
            parallel,
            (first_place..).zip(guesses),
            |worker, (place, rated)| {
                let cutoff = contest.cutoff(place);
                let mut choice = None;
                if rated.floor.max(contest.floor) < cutoff && is_open(rated.column) {
                    let total = worker.total_after(node, rated.column, context, cutoff)?;
                    choice = (total < cutoff)
                        .then(|| Choice { guess: node.table.pool.guess(rated.column), total });
                }
                contest.record(place, choice, first_place + guesses.len());
                Ok(None)
            },
        )?;
        Ok(())
    }

    /// The total of `node` when the next guess is the one in `column`.
    pub fn total_after(
        &mut self,
        node: Node<'_>,
        column: Column,
        context: Context<'_>,
        cutoff: Total,
    ) -> Result<Total, Stopped> {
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
        parent: Node<'_>,
        column: Column,
        context: Context<'_>,
        groups: &mut Vec<Group<'_>>,
        shortfall: Total,
    ) -> Result<Total, Stopped> {
        groups.sort_by_key(|group| group.rows.len());
        for group in groups.iter_mut().filter(|group| group.bound.stage == Stage::Unseen) {
            if self.unwinnable_family(group.node(parent))?.is_some() {
                let bound = Bound::new(group.node(parent), NEVER, Stage::Exact);
                self.search.memo.bounds.learn(group.key, bound);
                group.raise(bound);
                return Ok(NEVER);
            }
        }
        let clues = context.supersets.map(|supersets| (supersets, supersets.shared_clues(column)));
        let superset_of = |rows: &[Row]| {
            clues.as_ref().and_then(|(supersets, clues)| supersets.around(rows, clues))
        };
        let mut gained = self.measure_groups(parent, groups, shortfall, superset_of)?;
        if gained < shortfall {
            groups.retain(|group| group.bound.stage < Stage::Exact);
            gained += self.search_groups(parent, groups, shortfall - gained)?;
        }
        Ok(gained)
    }

    /// Raises the floors of `groups`, which come smallest first, by `shortfall` in all or as far as
    /// can be done without a search. It returns by how much.
    fn measure_groups(
        &mut self,
        parent: Node<'_>,
        groups: &mut [Group<'_>],
        shortfall: Total,
        superset_of: impl Fn(&[Row]) -> Option<Arc<Superset>>,
    ) -> Result<Total, Stopped> {
        let mut gained = 0;
        // With weights, a glance may find a guess that a narrow search would miss.
        let may_glance = self.search.effort.breadth.is_none() || !parent.table.is_weighted();
        for group in
            groups.iter_mut().take_while(|group| group.rows.len() <= MAX_RULED_OUT_BY_FAMILY)
        {
            if group.bound.stage == Stage::Unseen && may_glance {
                gained += group.raise(self.glance(group.node(parent)));
                self.search.memo.bounds.learn(group.key, group.bound);
                if gained >= shortfall {
                    return Ok(gained);
                }
            }
        }
        // The largest have the most to give.
        for group in groups.iter_mut().rev() {
            if group.bound.stage < Stage::Measured {
                group.superset = superset_of(group.rows);
                let known = group.bound.floor;
                let enough = (known + shortfall - gained).min(NEVER);
                gained += group.raise(self.measure(group.node(parent), known, enough)?);
                self.search.memo.bounds.learn(group.key, group.bound);
                if gained >= shortfall {
                    break;
                }
            }
        }
        Ok(gained)
    }

    /// As [`Worker::measure_groups`], but if it falls short, every floor is exact.
    ///
    /// The guesses that a group must try multiply with each step that its floor is raised. So each
    /// group is asked for a share of the shortfall before any is asked for all.
    fn search_groups(
        &mut self,
        parent: Node<'_>,
        groups: &mut [Group<'_>],
        shortfall: Total,
    ) -> Result<Total, Stopped> {
        let mut gained = 0;
        let mut promised: f32 = groups.iter().map(|group| group.promise(parent)).sum();
        for group in groups.iter_mut() {
            let promise = group.promise(parent);
            let part = (promise / promised).min(1.0);
            promised -= promise;
            let share = ((shortfall - gained) as f32 * part + 0.5) as Total;
            if share > 0 {
                gained += self.search_group(parent, group, share.min(shortfall - gained))?;
                if gained >= shortfall {
                    return Ok(gained);
                }
            }
        }
        for group in groups.iter_mut().filter(|group| group.bound.stage < Stage::Exact) {
            gained += self.search_group(parent, group, shortfall - gained)?;
            if gained >= shortfall {
                break;
            }
        }
        Ok(gained)
    }

    /// Raises a group's floor by `share` or makes it exact, and returns by how much it rose.
    fn search_group(
        &mut self,
        parent: Node<'_>,
        group: &mut Group<'_>,
        share: Total,
    ) -> Result<Total, Stopped> {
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
}
