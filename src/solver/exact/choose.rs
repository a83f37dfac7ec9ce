//! Finding the best guess of one position, on one thread or many.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::node::{NEVER, Node, Total, floor_by_branches};
use super::pool::Column;
use super::prune::drop_dominated;
use super::scan::Rated;
use super::search::Worker;
use super::{Choice, Stopped};
use crate::solver::kernel::LANES;
use crate::solver::math::product;

/// A proof tries this many guesses before it ranks the rest.
const FAVOURITES: usize = 4;
/// Guesses still to try, times answers, from which pruning them is worth its cost.
const MIN_WORK_TO_PRUNE: u64 = 5000;
/// What it costs to look one guess over for pruning, in colourings.
const WORK_PER_PRUNED_GUESS: usize = 200;
/// A narrow search picks the guesses that it tries from this many times as many.
const SHORTLIST_FACTOR: usize = 4;
/// When no guess makes more groups than this, the answers are a family such as ?ATCH.
const FAMILY_GROUPS: u32 = 4;
/// Smaller positions are not worth waking another thread for.
const MIN_PARALLEL: u32 = 30;

/// How far a search has come: in openers, or in answers if the opener was given.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    /// How many are dealt with.
    pub done: usize,
    /// How many there are, as far as is known. It can grow.
    pub of: usize,
    /// The best opener so far.
    pub best: Option<Choice>,
}

/// Told how far the choice has come.
pub(super) type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// Guesses competing in a fixed order. The lowest total wins and the earlier guess wins a tie,
/// whichever finishes first, so that thread timing cannot change the result.
struct Contest<'a> {
    /// No total is below this.
    floor: Total,
    max_groups: u32,
    standing: Mutex<Standing>,
    observer: Option<Observer<'a>>,
}

struct Standing {
    cutoff: Total,
    best: Option<Choice>,
    best_place: usize,
    done: usize,
}

impl Contest<'_> {
    fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the guess at `place` has to get under.
    fn cutoff(&self, place: usize) -> Total {
        let standing = self.standing();
        standing.cutoff + Total::from(place < standing.best_place)
    }

    fn record(&self, place: usize, choice: Option<Choice>, entrants: usize) {
        let mut standing = self.standing();
        if let Some(choice) =
            choice.filter(|choice| (choice.total, place) < (standing.cutoff, standing.best_place))
        {
            (standing.cutoff, standing.best, standing.best_place) =
                (choice.total, Some(choice), place);
        }
        standing.done += 1;
        if let Some(observer) = self.observer {
            observer(Progress { done: standing.done, of: entrants, best: standing.best });
        }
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
        let mut favourites =
            self.lowest(node, count, if breadth.is_some() { NEVER } else { cutoff })?;
        let (Some(&first), Some(&last)) = (favourites.first(), favourites.last()) else {
            return Ok(None);
        };
        let complete = favourites.len() < count || breadth.is_some();
        self.sort_by_estimate(node, &mut favourites)?;
        favourites.truncate(breadth.unwrap_or(count));

        let max_groups = max_groups(node, first);
        let is_family = max_groups <= FAMILY_GROUPS && max_groups < node.size();
        let contest = Contest {
            floor: if is_family { floor.max(self.family_floor(node)?) } else { floor },
            max_groups,
            standing: Mutex::new(Standing { cutoff, best: None, best_place: 0, done: 0 }),
            observer,
        };
        let entrants = favourites.len();
        self.enter(node, &contest, &favourites, 0)?;
        if !complete && last.floor.max(contest.floor) < contest.cutoff(entrants) {
            self.enter_the_rest(node, &contest, last, entrants)?;
        }
        let best = contest.standing().best;
        Ok(best)
    }

    /// A floor that sees past the third guess. Without it, every order of trying a family's members
    /// would be searched.
    fn family_floor(&mut self, node: Node<'_>) -> Result<Total, Stopped> {
        let could_win = |column| node.rows.iter().any(|&row| node.table.own_column(row) == column);
        let branches =
            |rated: Rated| max_groups(node, rated) - 2 * u32::from(could_win(rated.column));
        let most = self.all_under(node, NEVER)?.into_iter().map(branches).max();
        Ok(floor_by_branches(node.size(), node.left, most.unwrap_or(1)))
    }

    /// Tries the guesses that rank after `last`, the last of `tried` favourites.
    fn enter_the_rest(
        &mut self,
        node: Node<'_>,
        contest: &Contest<'_>,
        last: Rated,
        tried: usize,
    ) -> Result<(), Stopped> {
        let cutoff = contest.cutoff(tried);
        let under_cutoff = self.all_under(node, cutoff)?;
        let rest = &under_cutoff[under_cutoff.partition_point(|&rated| rated <= last)..];
        if product(rest.len(), node.rows.len()) < MIN_WORK_TO_PRUNE || node.left == 2 {
            return self.enter(node, contest, rest, tried);
        }

        // With so much to try, a table of only the useful guesses, best first, pays for itself.
        let mut useful = self.all_under(node, NEVER)?;
        let before = useful.len();
        drop_dominated(node, self.search.position.difficulty, &mut useful);
        self.search.spend(
            product(WORK_PER_PRUNED_GUESS, before) + product(node.rows.len(), useful.len()),
        )?;
        let columns: Vec<Column> = useful.iter().map(|rated| rated.column).collect();
        let limits = useful.chunks(LANES).map(|block| max_groups(node, block[0])).collect();
        let table = node.table.of_columns(node.rows, &columns, limits).filled(self.search.parallel);
        let rest: Vec<Rated> = (0..)
            .zip(&useful)
            .filter(|&(_, &rated)| rated > last && rated.floor < cutoff)
            .map(|(column, &rated)| Rated { column, ..rated })
            .collect();
        node.moved_to(&table, |node| self.enter(node, contest, &rest, tried))
    }

    /// Tries `guesses`, whose places in the contest start at `first_place`.
    fn enter(
        &mut self,
        node: Node<'_>,
        contest: &Contest<'_>,
        guesses: &[Rated],
        first_place: usize,
    ) -> Result<(), Stopped> {
        let next = AtomicUsize::new(0);
        let work = |worker: &mut Worker<'_>| loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(rated) = guesses.get(index) else { return Ok(()) };
            let place = first_place + index;
            let cutoff = contest.cutoff(place);
            let mut choice = None;
            if rated.floor.max(contest.floor) < cutoff {
                let total = worker.total_after(node, rated.column, contest.max_groups, cutoff)?;
                choice = (total < cutoff)
                    .then(|| Choice { guess: node.table.pool.guess(rated.column), total });
            }
            contest.record(place, choice, first_place + guesses.len());
        };
        let search = self.search;
        if search.parallel && node.size() >= MIN_PARALLEL && guesses.len() > 1 {
            let threads = rayon::current_num_threads().min(guesses.len());
            (0..threads).into_par_iter().try_for_each(|_| work(&mut search.worker(node)))
        } else {
            work(self)
        }
    }
}

/// The most groups that any guess makes whose floor is no lower than `rated`'s.
fn max_groups(node: Node<'_>, rated: Rated) -> u32 {
    3 * node.size() - rated.floor
}
