//! Each kind of search, run under a progress bar and then printed.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::Result;
use indicatif::ProgressBar;

use super::results::Results;
use super::text::Text;
use crate::cli::options::Jobs;
use crate::cli::{interrupt, output};
use polydle_core::text::{count, thousands};
use polydle_solver::exact::{Monitor, Progress, Solution, Stopped};
use polydle_solver::solve::{Question, Report};

pub(super) struct Run<'a> {
    pub question: Question<'a>,
    pub jobs: Jobs,
    pub started: Instant,
    pub deadline: Option<Instant>,
    pub json: bool,
}

impl Run<'_> {
    pub fn shortest(&self, most: usize) -> Result<Report<'_>> {
        let message = |worst| match worst {
            Some(worst) => format!("{worst} guesses are enough, trying {}", worst - 1),
            None => format!("trying {}", count(most, "guess", "guesses")),
        };
        self.watch(|monitor, bar| {
            self.question.shortest(most, monitor, &|worst| bar.set_message(message(worst)))
        })
    }

    /// Every first guess. Those in the file at `path` are not worked out again, and the rest are added.
    pub fn all(&self, path: Option<&Path>) -> Result<()> {
        let question = &self.question;
        let fingerprint = question.fingerprint();
        let state = Mutex::new((Results::open(question.start.list, &fingerprint, path)?, Ok(())));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        let record = |opener, tree| {
            let mut report = question.report(Some(opener), Solution { tree, interrupted: false });
            (report.table, report.seconds) = (Some(fingerprint.as_str()), self.seconds());
            let (results, written) = &mut *lock();
            results.add(&report).map_err(|error| {
                *written = Err(error);
                Stopped
            })
        };
        let is_wanted = |opener| !lock().0.has(opener);
        let outcome = self.watch(|monitor, _| {
            question.position().each_opener(&is_wanted, question.breadth, monitor, &record)
        })?;

        let (results, written) = &mut *lock();
        let (entries, mut out) = (results.sorted(), output::stdout());
        if self.json {
            entries.iter().try_for_each(|entry| out.write_all(entry.line.as_bytes()))?;
        } else {
            let rows = entries.iter().map(|entry| &entry.figures);
            let claim = "no strategy does better with any of these guesses";
            Text(question).tabulate(&mut out, rows, claim, outcome.is_err())?;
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

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_millis() as f64 / 1000.0
    }

    /// Searches until done, stopped by a signal, or out of time.
    pub fn watch<T: Send>(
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
                let word = Text(&self.question).capitals(best.guess);
                match self.question.weights {
                    Some(_) => format!(", best so far {word}"),
                    None => format!(", best so far {word} with {}", thousands(best.total)),
                }
            });
            bar.set_message(format!("{} of {} {unit}{best}", thousands(done), thousands(of)));
        };
        let monitor = Monitor { interrupt: stop.asked, hurry: stop.overdue, progress: &progress };
        self.jobs.install(|| search(monitor, &bar))
    }

    /// Prints one result, or the ranking of the `top` that were asked for.
    pub fn print(&self, reports: &mut [Report<'_>], top: Option<usize>) -> io::Result<()> {
        let (mut out, text, seconds) = (output::stdout(), Text(&self.question), self.seconds());
        reports.iter_mut().for_each(|report| report.seconds = seconds);
        match top.filter(|_| reports[0].tree.is_some()) {
            _ if self.json => reports.iter().try_for_each(|it| output::json(&mut out, it))?,
            Some(top) => {
                let claim = match reports.len() < top {
                    true => "no other guess always wins",
                    false => "no other guess does better",
                };
                let rows = reports.iter().map(|report| &report.figures);
                text.tabulate(&mut out, rows, claim, reports[0].figures.interrupted)?;
            }
            None => text.describe(&mut out, &reports[0])?,
        }
        out.flush()
    }
}
