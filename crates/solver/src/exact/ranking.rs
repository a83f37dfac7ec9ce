//! The best first guesses in order, or the total of every one.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::scan::Rated;
use super::supersets::Supersets;
use super::{
    BoardPosition, Choice, Column, Context, Monitor, NEVER, Node, Progress, Result, Stopped, Total,
    WordleList, Worker,
};
use crate::Tree;
use polydle_core::words::Word;

/// Beyond those asked for, this many guesses are put in order of their likely totals.
const SHORTLIST: usize = 200;

/// These use the current rayon pool, and any number of threads gives the same.
impl BoardPosition<'_> {
    /// The best strategies of the `count` best first guesses that always win, best first, and whether
    /// the search was cut short. Of equal guesses, the earlier in the list is better.
    pub fn top(self, count: usize, breadth: Option<usize>, monitor: Monitor) -> (Vec<Tree>, bool) {
        let top = Mutex::new(BTreeMap::<(Total, Word), Tree>::new());
        let cutoff = |guess| {
            let top = top.lock();
            let last = top.keys().next_back().filter(|_| top.len() == count);
            last.map_or(NEVER, |&(total, last)| total + Total::from(guess < last))
        };
        let record = |guess, total, tree: Option<Tree>| {
            let mut top = top.lock();
            top.extend(tree.map(|tree| ((total, guess), tree)));
            if top.len() > count {
                top.pop_last();
            }
            Ok(())
        };
        let progress = |progress| {
            let best = top.lock().keys().next().map(|&(total, guess)| Choice { guess, total });
            (monitor.progress)(Progress { best, ..progress });
        };
        let entrants = breadth.map(|breadth| count.saturating_add(breadth - 1));
        let outcome = self.on_all_threads(&[], breadth, monitor, |worker, root| {
            worker.rank(root, entrants, &cutoff, &record, &progress)
        });
        let interrupted = outcome == Some(Err(Stopped));
        let trees = Vec::from_iter(std::mem::take(&mut *top.lock()).into_values());
        if interrupted && trees.is_empty() {
            return (self.fewest(&[], breadth, monitor).tree.into_iter().collect(), true);
        }
        (trees, interrupted)
    }

    /// Hands the best strategy for each wanted first guess to `record`, the most promising first and
    /// from any thread. An error of that stops the search.
    pub fn each_opener(
        self,
        is_wanted: &(dyn Fn(Word) -> bool + Sync),
        breadth: Option<usize>,
        monitor: Monitor,
        record: &(dyn Fn(Word, Option<Tree>) -> Result<()> + Sync),
    ) -> Result<()> {
        let cutoff = |guess| if is_wanted(guess) { NEVER } else { 0 };
        let record = |guess, _, tree| record(guess, tree);
        let rank =
            |it: &mut Worker, root: Node| it.rank(root, None, &cutoff, &record, monitor.progress);
        self.on_all_threads(&[], breadth, monitor, rank).unwrap_or(Ok(()))
    }
}

impl Worker<'_> {
    /// Works out the most promising `entrants`, or all guesses. `record` gets each with its total, and
    /// with its strategy if that is under its `cutoff`. A cutoff of 0 passes over the guess.
    fn rank(
        &mut self,
        root: Node,
        entrants: Option<usize>,
        cutoff: &(dyn Fn(Word) -> Total + Sync),
        record: &(dyn Fn(Word, Total, Option<Tree>) -> Result<()> + Sync),
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<()> {
        let is_unwinnable = self.unwinnable_family(root)?.is_some();
        let mut all = self.every_guess(root)?;
        let max_groups = all.iter().fold(1, |most, rated| rated.groups.max(most));
        // A narrow search breaks ties by the order of its table, which must be that of its plans.
        let list = WordleList::of(root.table.list).filter(|_| self.search.breadth.is_none());
        let table = list.map(|_| self.table_of(root, &all));
        let sorted = Node { table: table.as_ref().unwrap_or(root.table), ..root };
        let mut moved_to = Vec::from_iter(0..all.len() as Column);
        if table.is_some() {
            (0..).zip(&all).for_each(|(column, rated)| moved_to[rated.column as usize] = column);
        }
        // The supersets count all the guesses, whichever column each has moved to.
        let supersets = list.and_then(|list| Supersets::new(list, sorted.table, &all));
        let context = Context { max_groups, supersets: supersets.as_ref(), survivors: None };

        let shortlist = all.len().min(SHORTLIST.saturating_add(entrants.unwrap_or(0)));
        self.sort_by_estimate(root, &mut all[..shortlist])?;
        all.truncate(entrants.unwrap_or(usize::MAX));
        let done = AtomicUsize::new(0);
        self.for_each(root, true, all.iter(), |worker, &Rated { column, .. }| {
            let guess = root.table.pool.guess(column);
            let cutoff = cutoff(guess);
            if cutoff > 0 {
                let mut search =
                    || worker.total_after(sorted, moved_to[column as usize], context, cutoff);
                let total = if is_unwinnable { NEVER } else { search()? };
                let tree = if total < cutoff { worker.plan_after(root, guess)? } else { None };
                record(guess, total, tree)?;
            }
            progress(Progress { done: done.fetch_add(1, Relaxed) + 1, of: all.len(), best: None });
            Ok(())
        })
    }

    /// Every guess, best first. Even one that tells nothing has a total.
    fn every_guess(&mut self, root: Node) -> Result<Vec<Rated>> {
        let mut all = self.all_kept(Node { left: 3, ..root }, NEVER, None)?;
        let mut is_rated = vec![false; root.table.pool.len()];
        all.iter().for_each(|rated| is_rated[rated.column as usize] = true);
        let idle = (0..).zip(is_rated).filter(|&(_, is_rated)| !is_rated);
        all.extend(idle.map(|(column, _)| Rated { floor: 3 * root.weight(), column, groups: 1 }));
        Ok(all)
    }
}
