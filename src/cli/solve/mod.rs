//! `polydle solve`: the exact strategy for one board.

mod results;
mod text;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use indicatif::ProgressBar;
use jiff::SignedDuration;
use parking_lot::Mutex;

use self::results::Results;
use super::destination::Destination;
use super::options::Jobs;
use super::word_file::WeightsOption;
use super::{interrupt, output};
use crate::catalog::{Catalog, RuleOptions, Setup, files};
use polydle_core::game::MAX_GUESSES;
use polydle_core::text::{count, excerpt, printable, thousands};
use polydle_solver::exact::{Monitor, Progress, Solution, Stopped};
use polydle_solver::solve::{Question, Report, Start};
use polydle_solver::{Solver, assist, split_opening};

/// Find the best strategy for one board, with proof
///
/// The best strategy takes the fewest guesses in total over all the answers, and never runs out.
/// One opener usually takes under a second; proving which opener is best takes longer.
/// Ctrl-C prints the best strategy found so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle solve --opener slate
  polydle solve --opener slate --hard --tree slate.tree
  polydle solve --after crane:..Y.G --top 5
  polydle solve --opener parse,clint
  polydle solve --all --resume table.jsonl --time 1h
  polydle solve --objective worst --hard
  polydle solve --breadth 10  (quick, and no proof)
  polydle solve --words en4 --guesses 8 --json")]
pub(crate) struct Args {
    /// The ruleset, by name or path
    #[arg(long, value_name = "RULES", default_value = "wordle", help_heading = "Rules")]
    rules: String,
    /// Start from a game in which this guess showed these colours; repeat it for each row
    #[arg(long, value_name = "WORD:COLOURS")]
    after: Vec<String>,
    /// Guess this next, or several words between commas [default: search for the best]
    #[arg(long, value_name = "WORD")]
    opener: Option<String>,
    /// Find the N best first guesses
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "opener")]
    top: Option<NonZeroUsize>,
    /// Work out every first guess, which can take hours
    #[arg(long, conflicts_with_all = ["opener", "top", "tree"])]
    all: bool,
    /// Add each result of --all to this file, and go on from those that it has
    #[arg(long, value_name = "FILE", requires = "all", conflicts_with_all = ["opener", "top", "tree"])]
    resume: Option<PathBuf>,
    /// What to make least
    #[arg(long, value_name = "GOAL", default_value = "total")]
    objective: Objective,
    #[command(flatten)]
    weights: WeightsOption,
    /// Stop after this long with the best so far, such as 30s, 5m or 1h30m
    #[arg(long, value_name = "LIMIT", value_parser = parse_time)]
    time: Option<Duration>,
    /// Try only the N most promising guesses at each step: faster, but no proof
    #[arg(long, value_name = "N", value_parser = parse_count)]
    breadth: Option<NonZeroUsize>,
    /// Write the strategy to this file, which `arena` and `play --bot` can follow
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print each result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    changes: RuleOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Objective {
    /// The guesses over all the answers, and so their mean
    #[value(alias = "mean")]
    Total,
    /// The guesses in the longest game
    Worst,
}

pub(super) fn parse_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => text.parse::<SignedDuration>().ok().and_then(|time| time.try_into().ok()),
    };
    time.ok_or("use seconds, or a time such as 500ms, 30s, 5m or 1h30m")
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let deadline = args.time.and_then(|time| Instant::now().checked_add(time));
    ensure!(
        args.objective == Objective::Total || args.top.is_none() && !args.all,
        "--top and --all rank guesses by their totals, so they cannot go with --objective worst; \
         `--guesses N` leaves out those that need more than N"
    );
    let Setup { rules, list, .. } = args.changes.setup(catalog, &args.rules)?;
    let mut start = Start::new(&rules, &list).map_err(anyhow::Error::msg)?;
    for typed in &args.after {
        play(&mut start, typed).map_err(|cause| anyhow!("--after {}: {cause}", excerpt(typed)))?;
    }
    for typed in args.opener.iter().flat_map(|typed| split_opening(&list, typed)) {
        let opened = start.open_with(typed);
        opened.map_err(|cause| anyhow!("\"{}\" cannot be the opener: {cause}", excerpt(typed)))?;
    }
    let has_word = args.opener.is_none() || !start.opening.is_empty();
    ensure!(has_word, "--opener has no word in it; leave it out to search for the best");
    let weights = args.weights.read(&list)?;
    if let Some(path) = &args.tree {
        // Better to learn now than after the search that the file cannot be written.
        Destination::Tree.create(catalog, path, &[])?;
    }

    // --objective worst asks how many guesses the rules should allow, so only the flag limits them.
    let most = args.changes.guesses.unwrap_or(MAX_GUESSES) - start.rows.len();
    let (breadth, top) = (args.breadth.map(NonZeroUsize::get), args.top.map(NonZeroUsize::get));
    let question = Question { start, breadth, weights: weights.as_deref() };
    let run = Run { question, jobs: args.jobs, started: Instant::now(), deadline, json: args.json };
    let mut reports = match (args.objective, top) {
        _ if args.all => return run.all(args.resume.as_deref()),
        (Objective::Worst, _) => vec![run.shortest(most)?],
        (Objective::Total, Some(top)) => run.watch(|monitor, _| run.question.top(top, monitor))?,
        (Objective::Total, None) => {
            let mut report = run.watch(|monitor, _| run.question.fewest(monitor))?;
            if report.tree.is_none() && !report.figures.interrupted {
                let weighted = weights.clone().map(|it| Solver::weighted(list.clone(), it));
                run.question.evaluate(&mut report, &weighted.unwrap_or(Solver::new(list.clone())));
            }
            vec![report]
        }
    };

    // The search may have taken hours, so the file is written even if printing fails.
    let printed = run.print(&mut reports, top);
    match (&args.tree, &reports[0].tree) {
        (Some(path), Some(tree)) => files::write(path, tree.write(&list).as_bytes())?,
        (Some(path), None) => {
            output::warning(format!("there is no strategy to write to {}", path.display()));
        }
        (None, _) => {}
    }
    Ok(printed?)
}

/// Adds a row that is typed as `WORD:COLOURS`.
fn play(start: &mut Start, typed: &str) -> Result<(), String> {
    // A tile may be a colon, and a square's shortcode has two.
    let mut splits =
        typed.match_indices(':').map(|(colon, _)| (typed[..colon].trim(), &typed[colon + 1..]));
    let with_word = splits.clone().find(|(word, _)| start.list.find(word).is_ok());
    let (word, cell) =
        with_word.or(splits.next()).ok_or("give a word and its colours, such as crane:..Y.G")?;
    start.play(word, assist::cell(cell.trim())?.ok_or("give colours, not a dash")?)
}

/// Runs each kind of search under a progress bar, and prints it.
struct Run<'a> {
    question: Question<'a>,
    jobs: Jobs,
    started: Instant,
    deadline: Option<Instant>,
    json: bool,
}

impl Run<'_> {
    fn shortest(&self, most: usize) -> Result<Report<'_>> {
        let message = |worst| match worst {
            Some(worst) => format!("{worst} guesses are enough, trying {}", worst - 1),
            None => format!("trying {}", count(most, "guess", "guesses")),
        };
        self.watch(|monitor, bar| {
            self.question.shortest(most, monitor, &|worst| bar.set_message(message(worst)))
        })
    }

    /// Every first guess. Those in the file at `path` are not worked out again, and the rest are added.
    fn all(&self, path: Option<&Path>) -> Result<()> {
        let question = &self.question;
        let fingerprint = question.fingerprint();
        let state = Mutex::new((Results::open(question.start.list, &fingerprint, path)?, Ok(())));
        let record = |opener, tree| {
            let mut report = question.report(Some(opener), Solution { tree, interrupted: false });
            (report.table, report.seconds) = (Some(fingerprint.as_str()), self.seconds());
            let (results, written) = &mut *state.lock();
            results.add(&report).map_err(|error| {
                *written = Err(error);
                Stopped
            })
        };
        let is_wanted = |opener| !state.lock().0.has(opener);
        let outcome = self.watch(|monitor, _| {
            question.position().each_opener(&is_wanted, question.breadth, monitor, &record)
        })?;

        let (results, written) = &mut *state.lock();
        let entries = results.sorted();
        if self.json {
            let lines: String = entries.iter().map(|entry| entry.line.as_str()).collect();
            let mut out = output::stdout();
            out.write_all(lines.as_bytes()).and_then(|()| out.flush())?;
        } else {
            let rows = Vec::from_iter(entries.iter().map(|entry| &entry.figures));
            let claim = "no strategy does better with any of these guesses";
            output::print(text::ranking(question, &rows, claim, outcome.is_err()))?;
        }
        if outcome.is_err() {
            let advice = match path {
                Some(_) => "the same command goes on from there",
                None => "with --resume FILE a later run can go on",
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
    fn watch<T: Send>(&self, search: impl FnOnce(Monitor, &ProgressBar) -> T + Send) -> Result<T> {
        let [interrupt, hurry] = interrupt::watch_until(self.deadline)?;
        let bar = interrupt::shown_on(output::spinner("Solving"));
        let unit = if self.question.start.opening.is_empty() { "openers" } else { "answers" };
        let progress = |Progress { done, of, best }| {
            if bar.is_hidden() {
                return;
            }
            let best = best.map_or_else(String::new, |best| {
                let word = printable(&self.question.start.list.capitals(best.guess)).into_owned();
                match self.question.weights {
                    Some(_) => format!(", best so far {word}"),
                    None => format!(", best so far {word} with {}", thousands(best.total)),
                }
            });
            bar.set_message(format!("{} of {} {unit}{best}", thousands(done), thousands(of)));
        };
        let monitor = Monitor { interrupt, hurry, progress: &progress };
        self.jobs.install(|| search(monitor, &bar))
    }

    /// Prints one result, or the ranking of the `top` that were asked for.
    fn print(&self, reports: &mut [Report<'_>], top: Option<usize>) -> io::Result<()> {
        let (question, seconds) = (&self.question, self.seconds());
        reports.iter_mut().for_each(|report| report.seconds = seconds);
        let claim = match top.filter(|_| reports[0].tree.is_some()) {
            _ if self.json => return output::print_json_lines(reports),
            None => return output::print(text::strategy(question, &reports[0])),
            Some(top) if reports.len() < top => "no other guess always wins",
            Some(_) => "no other guess does better",
        };
        let rows = Vec::from_iter(reports.iter().map(|report| &report.figures));
        output::print(text::ranking(question, &rows, claim, rows[0].interrupted))
    }
}
