//! Each kind of search, run under a progress bar and then printed.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;

use super::ledger::Ledger;
use super::report::{Question, Report};
use crate::cli::options::Jobs;
use crate::cli::{interrupt, output};
use crate::solver::Tree;
use crate::solver::exact::{
    BoardPosition, Monitor, Progress, Shortest, Solution, Stopped, WeightedPosition,
};
use crate::text::{count, thousands};

pub(super) struct Run<'a> {
    pub question: Question<'a>,
    pub jobs: Jobs,
    pub deadline: Option<Instant>,
    pub json: bool,
}

/// The best strategy found, and whether it could be printed.
pub(super) type Outcome = (Option<Tree>, io::Result<()>);

impl Run<'_> {
    /// The strategy with the fewest guesses in total.
    pub fn fewest(&self) -> Result<Outcome> {
        let Question { start, breadth, .. } = &self.question;
        let solution =
            self.watch(|monitor, _| self.position().fewest(&start.opening, *breadth, monitor))?;
        let printed = self.print(&self.question.report(start.opening.first().copied(), &solution));
        Ok((solution.tree, printed))
    }

    /// The strategy whose longest game is shortest, and no longer than `most` guesses.
    pub fn shortest(&self, most: usize) -> Result<Outcome> {
        let Question { start, breadth, .. } = &self.question;
        let position = BoardPosition { guesses_left: most, ..start.position() };
        let Shortest { solution, at_least } = self.watch(|monitor, bar| {
            position.shortest(&start.opening, *breadth, monitor, &|found| {
                bar.set_message(match found.solution.tree.as_ref().map(Tree::worst) {
                    Some(worst) => format!("{worst} guesses are enough, trying {}", worst - 1),
                    None => format!("trying {}", count(most, "guess", "guesses")),
                });
            })
        })?;
        let mut report = self.question.report(start.opening.first().copied(), &solution);
        report.worst_at_least = Some(at_least);
        report.figures.proven = at_least >= report.figures.worst.unwrap_or(most + 1);
        let printed = self.print(&report);
        Ok((solution.tree, printed))
    }

    /// The `count` best first guesses.
    pub fn top(&self, count: usize) -> Result<Outcome> {
        let question = &self.question;
        let (trees, interrupted) =
            self.watch(|monitor, _| self.position().top(count, question.breadth, monitor))?;
        if trees.is_empty() {
            return Ok((
                None,
                self.print(&question.report(None, &Solution { tree: None, interrupted })),
            ));
        }
        let solutions: Vec<_> =
            trees.into_iter().map(|tree| Solution { tree: Some(tree), interrupted }).collect();
        let reports: Vec<_> =
            solutions.iter().map(|solution| question.report(None, solution)).collect();
        let mut out = output::stdout();
        let printed = if self.json {
            reports.iter().try_for_each(|report| output::json(&mut out, report))
        } else {
            let claim = if reports.len() < count {
                "no other guess always wins"
            } else {
                "no other guess does better"
            };
            question.tabulate(
                &mut out,
                reports.iter().map(|report| &report.figures),
                claim,
                interrupted,
            )
        };
        Ok((
            solutions.into_iter().next().and_then(|best| best.tree),
            printed.and_then(|()| out.flush()),
        ))
    }

    /// Every first guess. Those in the file at `path` are not worked out again, and the rest are added.
    pub fn all(&self, path: Option<&Path>) -> Result<()> {
        let question = &self.question;
        let fingerprint = question.fingerprint();
        let state = Mutex::new((Ledger::open(question.start.list, &fingerprint, path)?, Ok(())));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let record = |opener, tree| {
            let mut report = question.report(Some(opener), &Solution { tree, interrupted: false });
            report.table = Some(&fingerprint);
            let (ledger, written) = &mut *lock();
            ledger.add(&report).map_err(|error| {
                *written = Err(error);
                Stopped
            })
        };
        let is_wanted = |opener| !lock().0.has(opener);
        let outcome = self.watch(|monitor, _| {
            self.position().each_opener(&is_wanted, question.breadth, monitor, &record)
        })?;

        let (ledger, written) = &mut *lock();
        let (entries, mut out) = (ledger.sorted(), output::stdout());
        if self.json {
            entries.iter().try_for_each(|entry| out.write_all(entry.line.as_bytes()))?;
        } else {
            let rows = entries.iter().map(|entry| &entry.figures);
            question.tabulate(
                &mut out,
                rows,
                "no strategy does better with any of these guesses",
                outcome.is_err(),
            )?;
        }
        out.flush()?;
        if outcome.is_err() {
            let advice = if path.is_some() {
                "the same command goes on from there"
            } else {
                "with --resume FILE a later run can go on"
            };
            let (done, all) = (thousands(entries.len()), thousands(question.start.legal.len()));
            output::notice(format!("stopped after {done} of {all} guesses; {advice}"));
        }
        std::mem::replace(written, Ok(()))
    }

    fn position(&self) -> WeightedPosition<'_> {
        self.question.start.position().weighted(self.question.weights)
    }

    /// Searches until done, stopped by a signal, or out of time.
    fn watch<T: Send>(
        &self,
        search: impl FnOnce(Monitor<'_>, &ProgressBar) -> T + Send,
    ) -> Result<T> {
        let (stop, bar) = interrupt::watch_until(self.deadline, || output::spinner("Solving"))?;
        let unit = if self.question.start.opening.is_empty() { "openers" } else { "answers" };
        let progress = |Progress { done, of, best }| {
            if bar.is_hidden() {
                return;
            }
            let best = best.map_or_else(String::new, |best| {
                let total = self
                    .question
                    .weights
                    .is_none()
                    .then(|| format!(" with {}", thousands(best.total)));
                format!(
                    ", best so far {}{}",
                    self.question.capitals(best.guess),
                    total.unwrap_or_default()
                )
            });
            bar.set_message(format!("{} of {} {unit}{best}", thousands(done), thousands(of)));
        };
        let monitor = Monitor { interrupt: stop.asked, hurry: stop.overdue, progress: &progress };
        self.jobs.install(|| search(monitor, &bar))
    }

    fn print(&self, report: &Report<'_>) -> io::Result<()> {
        let mut out = output::stdout();
        if self.json {
            output::json(&mut out, report)?;
        } else {
            self.question.describe(&mut out, report)?;
        }
        out.flush()
    }
}
