//! The best first guesses in order, or the total of every one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::clues::WordleList;
use super::monitor::Monitor;
use super::node::{NEVER, Node, Total};
use super::pool::Column;
use super::scan::Rated;
use super::search::Context;
use super::supersets::Supersets;
use super::worker::{Memory, Search, Worker};
use super::{Choice, Effort, Progress, Stopped, WeightedPosition};
use crate::Tree;
use polydle_core::words::Word;

/// Beyond those asked for, this many guesses are put in order of their likely totals.
const SHORTLIST: usize = 200;

/// Which guesses are worked out, and who is told.
trait Judge: Sync {
    /// What the total of `guess` has to get under to be of interest. 0 passes over it.
    fn cutoff(&self, guess: Word) -> Total;

    /// Takes the result for a guess: `None` if it did not get under the cutoff.
    fn record(&self, guess: Word, strategy: Option<(Total, Tree)>) -> Result<(), Stopped>;

    fn leader(&self) -> Option<Choice>;
}

/// The best so many. Of equal guesses, the earlier in the list is better.
struct TopOpeners {
    places: usize,
    best: Mutex<BTreeMap<(Total, Word), Tree>>,
}

impl Judge for TopOpeners {
    fn cutoff(&self, guess: Word) -> Total {
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        let last = best.keys().next_back().filter(|_| best.len() == self.places);
        last.map_or(NEVER, |&(total, last)| total + Total::from(guess < last))
    }

    fn record(&self, guess: Word, strategy: Option<(Total, Tree)>) -> Result<(), Stopped> {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        best.extend(strategy.map(|(total, tree)| ((total, guess), tree)));
        if best.len() > self.places {
            best.pop_last();
        }
        Ok(())
    }

    fn leader(&self) -> Option<Choice> {
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        best.keys().next().map(|&(total, guess)| Choice { guess, total })
    }
}

/// Takes each guess and its best strategy, from any thread. An error stops the search.
type Recipient<'a> = &'a (dyn Fn(Word, Option<Tree>) -> Result<(), Stopped> + Sync);

/// Every guess that is wanted.
struct AllOpeners<'a> {
    is_wanted: &'a (dyn Fn(Word) -> bool + Sync),
    recipient: Recipient<'a>,
}

impl Judge for AllOpeners<'_> {
    fn cutoff(&self, guess: Word) -> Total {
        if (self.is_wanted)(guess) { NEVER } else { 0 }
    }

    fn record(&self, guess: Word, strategy: Option<(Total, Tree)>) -> Result<(), Stopped> {
        (self.recipient)(guess, strategy.map(|(_, tree)| tree))
    }

    fn leader(&self) -> Option<Choice> {
        None
    }
}

/// These use the current rayon pool, and any number of threads gives the same.
impl WeightedPosition<'_> {
    /// The best strategies of the `count` best first guesses that always win, best first, and whether
    /// the search was cut short.
    pub fn top(
        self,
        count: usize,
        breadth: Option<usize>,
        monitor: Monitor<'_>,
    ) -> (Vec<Tree>, bool) {
        let top = TopOpeners { places: count, best: Mutex::default() };
        let entrants = breadth.map_or(usize::MAX, |breadth| count.saturating_add(breadth - 1));
        let interrupted = self.judge(&top, entrants, breadth, monitor).is_err();
        let best = top.best.into_inner().unwrap_or_else(PoisonError::into_inner);
        if interrupted && best.is_empty() {
            return (self.fewest(&[], breadth, monitor).tree.into_iter().collect(), true);
        }
        (best.into_values().collect(), interrupted)
    }

    /// Hands the best strategy for each wanted first guess to `recipient`, the most promising first.
    pub fn each_opener(
        self,
        is_wanted: &(dyn Fn(Word) -> bool + Sync),
        breadth: Option<usize>,
        monitor: Monitor<'_>,
        recipient: Recipient<'_>,
    ) -> Result<(), Stopped> {
        self.judge(&AllOpeners { is_wanted, recipient }, usize::MAX, breadth, monitor)
    }

    fn judge(
        self,
        judge: &dyn Judge,
        entrants: usize,
        breadth: Option<usize>,
        monitor: Monitor<'_>,
    ) -> Result<(), Stopped> {
        let memory = Memory::new();
        let search =
            Search::new(self.position, Effort { breadth, work: None }, &memory).on_all_threads();
        let search = search.until(monitor.interrupt);
        let judge = |root: Node<'_>| search.worker(root).judge(root, judge, entrants, monitor);
        self.with_root(&[], |root| root.filled(search.parallel, judge)).unwrap_or(Ok(()))
    }
}

impl Worker<'_> {
    fn judge(
        &mut self,
        root: Node<'_>,
        judge: &dyn Judge,
        entrants: usize,
        monitor: Monitor<'_>,
    ) -> Result<(), Stopped> {
        let is_unwinnable = self.unwinnable_family(root)?.is_some();
        let all = self.every_guess(root)?;
        let max_groups = all.iter().fold(1, |most, rated| rated.groups.max(most));
        // A narrow search breaks ties by the order of its table, which must be that of its plans.
        let list = WordleList::of(root.table.list).filter(|_| self.search.effort.breadth.is_none());
        let table = list.map(|_| self.table_of(root, &all));
        let columns = 0..all.len() as Column;
        let supersets = list
            .zip(table.as_ref())
            .and_then(|(list, table)| Supersets::new(list, table, columns.clone()));
        let context = Context { max_groups, supersets: supersets.as_ref(), survivors: None };
        let sorted = Node { table: table.as_ref().unwrap_or(root.table), ..root };

        let mut order = all.clone();
        let shortlist = all.len().min(SHORTLIST.saturating_add(if entrants == usize::MAX {
            0
        } else {
            entrants
        }));
        self.sort_by_estimate(root, &mut order[..shortlist])?;
        order.truncate(entrants);
        let mut moved_to: Vec<Column> = columns.clone().collect();
        if table.is_some() {
            columns.zip(&all).for_each(|(column, rated)| moved_to[rated.column as usize] = column);
        }

        let done = AtomicUsize::new(0);
        self.first_found::<_, ()>(root, true, order.iter(), |worker, rated| {
            let guess = root.table.pool.guess(rated.column);
            let cutoff = judge.cutoff(guess);
            if cutoff > 0 {
                let column = moved_to[rated.column as usize];
                let total = if is_unwinnable {
                    NEVER
                } else {
                    worker.total_after(sorted, column, context, cutoff)?
                };
                let tree = if total < cutoff { worker.plan_after(root, guess)? } else { None };
                judge.record(guess, tree.map(|tree| (total, tree)))?;
            }
            let done = done.fetch_add(1, Relaxed) + 1;
            (monitor.progress)(Progress { done, of: order.len(), best: judge.leader() });
            Ok(None)
        })?;
        Ok(())
    }

    /// Every guess, best first. Even one that tells nothing has a total.
    fn every_guess(&mut self, root: Node<'_>) -> Result<Vec<Rated>, Stopped> {
        let mut all = self.all_kept(Node { left: 3, ..root }, NEVER, None)?;
        let mut is_rated = vec![false; root.table.pool.len()];
        all.iter().for_each(|rated| is_rated[rated.column as usize] = true);
        let idle = (0..).zip(is_rated).filter(|&(_, is_rated)| !is_rated);
        all.extend(idle.map(|(column, _)| Rated { floor: 3 * root.weight(), column, groups: 1 }));
        Ok(all)
    }
}
