//! Branch and bound over a position's guesses.

use parking_lot::Mutex;

use super::prune::Survivors;
use super::scan::Rated;
use super::supersets::Supersets;
use super::{Choice, Context, NEVER, Node, Progress, Result, Total, WordleList, Worker};
use crate::math::product;

/// A proof tries this many guesses before it ranks the rest.
const FAVOURITES: usize = 4;
/// A narrow search picks the guesses that it tries from this many times as many.
const SHORTLIST_FACTOR: usize = 4;
/// Guesses still to try, times answers, from which pruning them is worth its cost.
const MIN_WORK_TO_PRUNE: u64 = 5000;
/// From this many answers, the favourites seldom settle a position.
const MIN_SCANNED_ONCE: u32 = 64;
/// When no guess makes more groups than this, the answers are a family such as ?ATCH.
const FAMILY_GROUPS: u32 = 4;
/// Smaller positions are not worth waking another thread for.
const MIN_PARALLEL: u32 = 30;

/// Told how far the choice has come.
pub(super) type Observer<'a> = Option<&'a (dyn Fn(Progress) + Sync)>;

/// Guesses competing in a fixed order. The lowest total wins and the earlier guess wins a tie,
/// whichever finishes first, so that thread timing cannot change the result.
struct Contest<'a> {
    /// No total is below this.
    floor: Total,
    context: Context<'a>,
    standing: &'a Mutex<Standing>,
    observer: Observer<'a>,
}

struct Standing {
    /// The total to beat, and the place of the guess that has it.
    lead: (Total, usize),
    best: Option<Choice>,
    /// How many guesses have been dealt with.
    done: usize,
}

impl Standing {
    /// What the guess at `place` has to get under.
    fn cutoff(&self, place: usize) -> Total {
        self.lead.0 + Total::from(place < self.lead.1)
    }
}

impl Worker<'_> {
    /// The best guess with a total under `cutoff`, given that none is under `floor`.
    ///
    /// Which of several equal guesses is chosen depends on the position and its table alone.
    pub fn choose(
        &mut self,
        node: Node,
        floor: Total,
        cutoff: Total,
        observer: Observer,
    ) -> Result<Option<Choice>> {
        let breadth = self.search.breadth;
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
        let standing = &Mutex::new(Standing { lead: (cutoff, 0), best: None, done: 0 });
        let contest = Contest { floor, context: Context::new(max_groups), standing, observer };
        self.enter(node, &contest, &favourites)?;
        let Standing { lead: (to_beat, _), best, done: tried } = *standing.lock();
        if complete || last.floor.max(floor) >= to_beat {
            return Ok(best);
        }

        let ranked = if scans_once { ranked } else { self.all_under(node, to_beat)? };
        let rest = &ranked[tried..ranked.partition_point(|rated| rated.floor < to_beat)];
        let is_long = product(rest.len(), node.rows.len()) >= MIN_WORK_TO_PRUNE && node.left != 2;
        if let Some(list) = WordleList::of(node.table.list).filter(|_| is_long) {
            // With so much to try, a table of only the useful guesses, best first, pays for itself.
            let is_whole = scans_once && cutoff > 3 * node.weight();
            let all = if is_whole { ranked } else { self.all_under(node, NEVER)? };
            let useful = self.useful(list, node, &all)?;
            let table = self.table_of(node, &useful);
            let rest: Vec<Rated> = (0..)
                .zip(useful)
                .filter(|&(_, rated)| rated > last && rated.floor < to_beat)
                .map(|(column, rated)| Rated { column, ..rated })
                .collect();
            let supersets = Supersets::new(list, &table, &rest);
            let context = Context { supersets: supersets.as_ref(), ..contest.context };
            node.moved_to(&table, |node| self.enter(node, &Contest { context, ..contest }, &rest))?;
        } else {
            self.enter(node, &contest, rest)?;
        }
        Ok(standing.lock().best)
    }

    /// Tries `guesses`, which come after all that have been entered.
    fn enter(&mut self, node: Node, contest: &Contest, guesses: &[Rated]) -> Result<()> {
        // What beats a narrow search need not beat it among more answers.
        let is_long_proof = guesses.len() > FAVOURITES && self.search.breadth.is_none();
        let survivors = is_long_proof.then(|| Survivors::new(node));
        let context = Context { survivors: survivors.as_ref(), ..contest.context };
        let parallel = node.size() >= MIN_PARALLEL && guesses.len() > 1;
        let first = contest.standing.lock().done;
        self.for_each(node, parallel, (first..).zip(guesses), |worker, (place, rated)| {
            let cutoff = contest.standing.lock().cutoff(place);
            let is_open = rated.floor.max(contest.floor) < cutoff
                && context.survivors.is_none_or(|it| it.contains(rated.column));
            let total = if is_open {
                worker.total_after(node, rated.column, context, cutoff)?
            } else {
                NEVER
            };
            let mut standing = contest.standing.lock();
            if total < standing.cutoff(place) {
                standing.lead = (total, place);
                standing.best = Some(Choice { guess: node.table.pool.guess(rated.column), total });
            }
            standing.done += 1;
            if let Some(observer) = contest.observer {
                let Standing { done, best, .. } = *standing;
                observer(Progress { done, of: first + guesses.len(), best });
            }
            Ok(())
        })
    }

    /// A floor that sees past the third guess. Without it, every order of trying the members of a
    /// family such as ?ATCH would be searched.
    fn family_floor(&mut self, node: Node) -> Result<Total> {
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
