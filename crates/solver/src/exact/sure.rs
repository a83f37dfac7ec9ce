//! Whether a position can always be won in the guesses left, however many it takes on average.
//!
//! Most positions are won by their first or second most promising guess. So each is searched narrowly
//! first, then ever more widely. What a search of one width finds depends on the position alone.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::memo::{Finding, Key};
use super::prune::{Rivals, Survivors};
use super::scan::Rated;
use super::{Column, Demands, NEVER, Node, Result, Row, WordleList, Worker};
use polydle_core::game::Difficulty;
use polydle_core::words::Word;

/// Smaller positions are not worth waking another thread for.
const MIN_PARALLEL: u32 = 300;
/// From this many answers, a narrow search tries only a few guesses.
const MIN_HUGE: u32 = 4000;
/// So many guesses of such a position are judged by the families that they leave.
const HUGE_SHORTLIST: usize = 256;
/// The narrowest search picks its guesses from this many.
const SHORTLIST: usize = 8;

/// One of the steps by which the search widens, as an index among the `BREADTHS`.
type Width = u8;
/// How many guesses a position tries at each width.
const BREADTHS: [usize; 5] = [2, 10, 50, 250, usize::MAX];
const FULL: Width = BREADTHS.len() as Width - 1;

/// The least width that tries `breadth` guesses, or all.
fn width_of(breadth: Option<usize>) -> Width {
    BREADTHS.partition_point(|&tried| tried < breadth.unwrap_or(usize::MAX)) as Width
}

/// What searches of growing width have shown about winning a position.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// Every narrower search fails. Past the full width, the position is proven lost.
    from: Width,
    /// What the search of that width wins with, if it has been made.
    guess: Option<Word>,
    size: u8,
}

impl Verdict {
    fn new(node: Node, from: Width, guess: Option<Word>) -> Self {
        Self { from, guess, size: node.size().min(255) as u8 }
    }

    /// What a search up to `width` wins with.
    fn guess(self, width: Width) -> Option<Word> {
        self.guess.filter(|_| self.from <= width)
    }
}

impl Finding for Verdict {
    fn and(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |verdict| (verdict.from, verdict.guess.is_some()))
    }

    fn worth(self) -> u8 {
        self.size
    }
}

/// Some answers that a guess left together, and that could not be won from there.
struct Refutation {
    rows: Vec<Row>,
    /// They could not be won under these demands, nor so under any stricter ones.
    demands: Demands,
    /// Whether a wider search would not win them either.
    is_proven: bool,
    /// Whether it took a search to find.
    was_searched: bool,
}

impl Worker<'_> {
    /// The first guess of a strategy that always wins, if a search up to `breadth` finds one.
    pub fn sure_guess(&mut self, node: Node, breadth: Option<usize>) -> Result<Option<Word>> {
        Ok(self.verdict(node, width_of(breadth))?.guess(width_of(breadth)))
    }

    /// Whether a search up to `breadth` finds a strategy that starts with `guess` and always wins.
    pub fn always_wins(&mut self, node: Node, guess: Word, breadth: Option<usize>) -> Result<bool> {
        let column = node.table.pool.column(guess);
        Ok(self.refutation(node, column, node.size(), width_of(breadth))?.is_none())
    }

    fn verdict(&mut self, node: Node, width: Width) -> Result<Verdict> {
        if node.size() <= node.left {
            return Ok(Verdict::new(node, 0, Some(node.table.answer(node.rows[0]))));
        }
        if node.left <= 1 {
            return Ok(Verdict::new(node, FULL + 1, None));
        }
        let key = Key::of(node);
        let known = self.search.memo.verdicts.get(key);
        if let Some(known) = known.filter(|known| known.guess.is_some() || known.from > width) {
            return Ok(known);
        }
        self.search.spend(0)?;
        let verdict = if known.is_none() && self.unwinnable_family(node)?.is_some() {
            Verdict::new(node, FULL + 1, None)
        } else {
            let from = known.map_or(0, |known| known.from);
            node.filled(self.search.parallel, |node| self.widen(node, from, width))?
        };
        self.search.memo.verdicts.learn(key, verdict);
        Ok(verdict)
    }

    /// Searches at each width in turn until one settles it.
    fn widen(&mut self, node: Node, from: Width, to: Width) -> Result<Verdict> {
        let mut all = None;
        for width in from..=to {
            if width > 0 && all.is_none() && node.is_sparse() {
                return node.compacted(false, |node| self.widen(node, width, to));
            }
            let (guesses, is_all) = if node.left == 2 {
                (self.lowest(node, 1, NEVER)?, true)
            } else if width == 0 {
                let mut favourites = self.lowest(node, SHORTLIST, NEVER)?;
                self.sort_by_estimate(node, &mut favourites)?;
                (favourites, false)
            } else {
                (all.take().map_or_else(|| self.likeliest_to_win(node), Ok)?, true)
            };
            let max_groups = guesses.iter().fold(0, |most, rated| rated.groups.max(most));
            let max_groups = if is_all && node.left > 2 { max_groups } else { node.size() };
            let columns = guesses.iter().map(|rated| rated.column);
            match self.first_that_wins(node, columns, max_groups, width)? {
                Ok(guess) => return Ok(Verdict::new(node, width, Some(guess))),
                Err(true) if is_all => return Ok(Verdict::new(node, FULL + 1, None)),
                Err(_) => all = is_all.then_some(guesses),
            }
        }
        Ok(Verdict::new(node, to + 1, None))
    }

    /// Every guess, the likeliest to win first. That goes by its groups, but among very many answers
    /// more by how far it wears down the largest families.
    fn likeliest_to_win(&mut self, node: Node) -> Result<Vec<Rated>> {
        let mut all = self.all_under(node, NEVER)?;
        if let Some(list) = WordleList::of(node.table.list).filter(|_| node.size() >= MIN_HUGE) {
            let (families, mut burdened) = (self.search.families(list), Vec::new());
            for &rated in all.iter().take(HUGE_SHORTLIST) {
                self.search.spend_singly(4 * u64::from(node.size()))?;
                let split = self.split(node, rated.column);
                let large = |rows| families.larger_than(node.left + 2, Node { rows, ..node });
                let subsets = split.groups().flat_map(large);
                let burden: u128 = subsets.map(|it| 1 << it.members.count_ones()).sum();
                burdened.push((burden, rated));
            }
            burdened.sort();
            all.iter_mut().zip(burdened).for_each(|(place, (_, rated))| *place = rated);
        }
        Ok(all)
    }

    /// The first of `guesses` that wins at `width`, or else whether none would at any.
    fn first_that_wins(
        &mut self,
        node: Node,
        guesses: impl ExactSizeIterator<Item = Column> + Send,
        max_groups: u32,
        width: Width,
    ) -> Result<Result<Word, bool>> {
        let difficulty = self.search.position.difficulty;
        let (survivors, is_proven) = (Survivors::new(node), AtomicBool::new(true));
        let (most, mut rivals) = (guesses.len(), None);
        let is_useful = |&column: &Column| {
            let Some(list) = WordleList::of(node.table.list).filter(|_| width > 0) else {
                return true;
            };
            rivals.get_or_insert_with(|| Rivals::new(list, node, difficulty, most)).admit(column)
        };
        let mut entrants = guesses.filter(|&column| survivors.contains(column)).filter(is_useful);
        let breadth = BREADTHS[usize::from(width)].min(self.search.breadth.unwrap_or(usize::MAX));

        // With so many answers each try is dear, and a win is likelier missed by a narrow search below
        // a good guess than by trying too few.
        let is_huge = node.size() >= MIN_HUGE && breadth < usize::MAX;
        let most_tries = if is_huge { breadth.ilog2().max(1) as usize } else { breadth };
        let tries = AtomicUsize::new(0);
        let next =
            std::iter::from_fn(|| (tries.load(Relaxed) < most_tries).then(|| entrants.next())?);

        // Which refutations come first would change a narrow search, so there the threads share groups.
        let parallel = node.size() >= MIN_PARALLEL && breadth == usize::MAX;
        let winner = self.first_found(node, parallel, next, |worker, column| {
            let Some(refutation) = worker.refutation(node, column, max_groups, width)? else {
                return Ok(Some(node.table.pool.guess(column)));
            };
            tries.fetch_add(usize::from(refutation.was_searched || !is_huge), Relaxed);
            is_proven.fetch_and(refutation.is_proven, Relaxed);
            survivors.strike(node, &refutation.rows, &refutation.demands);
            Ok(None)
        })?;
        Ok(winner.ok_or_else(|| is_proven.load(Relaxed) && entrants.next().is_none()))
    }

    /// Why the guess in `column` does not always win at `width`, unless it does.
    fn refutation(
        &mut self,
        node: Node,
        column: Column,
        max_groups: u32,
        width: Width,
    ) -> Result<Option<Refutation>> {
        self.search.spend_singly(node.work_of_split())?;
        let split = self.split(node, column);
        let left = node.left - 1;
        let mut groups: Vec<_> = split.groups().filter(|rows| rows.len() > left as usize).collect();
        groups.sort_unstable_by_key(|rows| (Reverse(rows.len()), rows[0]));
        let proven = |rows, demands| {
            Ok(Some(Refutation { rows, demands, is_proven: true, was_searched: false }))
        };
        if let Some(&rows) =
            groups.first().filter(|rows| Node { rows, left, ..node }.floor(max_groups) == NEVER)
        {
            let enough = if left <= 2 { max_groups as usize + 1 } else { rows.len() };
            return proven(rows[..rows.len().min(enough)].to_vec(), Demands::default());
        }
        for &rows in groups.iter().filter(|_| left > 2 && node.table.list.feedback().is_wordle()) {
            let demands = self.demands_after(node, &split, rows);
            let group = Node { rows, demands: &demands, left, ..node };
            if let Some(family) = self.unwinnable_family(group)? {
                return proven(family, demands);
            }
        }
        // Where the demands of hard mode fall, a small group is as likely to be lost as a large one.
        if self.search.position.difficulty != Difficulty::Normal && left > 2 {
            groups.reverse();
        }
        let parallel = node.size() >= MIN_PARALLEL && left > 3;
        self.first_found(node, parallel, groups.into_iter(), |worker, rows| {
            let demands = worker.demands_after(node, &split, rows);
            let verdict = worker.verdict(Node { rows, demands: &demands, left, ..node }, width)?;
            let is_proven = verdict.from > FULL;
            let refutation = |rows| Refutation { rows, demands, is_proven, was_searched: true };
            Ok(verdict.guess(width).is_none().then(|| refutation(rows.to_vec())))
        })
    }
}
