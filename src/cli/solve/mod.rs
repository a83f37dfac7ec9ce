//! `polydle solve`: the exact strategy for one board.

mod results;
mod search;
mod text;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use jiff::SignedDuration;

use self::search::Run;
use super::options::Jobs;
use super::weights::WeightsOption;
use super::{Status, destination, output};
use crate::catalog::files::{self, AtomicFile};
use crate::catalog::{RuleOptions, Setup};
use polydle_core::game::MAX_GUESSES;
use polydle_core::text::excerpt;
use polydle_solver::assist;
use polydle_solver::solve::{Question, Start};
use polydle_solver::{Solver, split_opening};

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
    #[arg(long, value_name = "N", value_parser = parse_top, conflicts_with = "opener")]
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
    #[arg(long, value_name = "N", value_parser = parse_breadth)]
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

fn parse_breadth(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up, or leave it out for a proof")
}

fn parse_top(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up")
}

fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let time = match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => text.parse::<SignedDuration>().ok().and_then(|time| time.try_into().ok()),
    };
    time.ok_or("use seconds, or a time such as 500ms, 30s, 5m or 1h30m")
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let deadline = args.time.and_then(|time| Instant::now().checked_add(time));
    ensure!(
        args.objective == Objective::Total || args.top.is_none() && !args.all,
        "--top and --all rank guesses by their totals, so they cannot go with --objective worst; \
         `--guesses N` leaves out those that need more than N"
    );
    let catalog = super::catalog();
    let Setup { rules, list, .. } = args.changes.setup(&catalog, &args.rules)?;
    let mut start = Start::new(&rules, &list).map_err(anyhow::Error::msg)?;
    for typed in &args.after {
        play(&mut start, typed).map_err(|cause| anyhow!("--after {}: {cause}", excerpt(typed)))?;
    }
    for typed in args.opener.iter().flat_map(|typed| split_opening(&list, typed)) {
        let opened = start.open_with(typed);
        opened.map_err(|cause| anyhow!("\"{}\" cannot be the opener: {cause}", excerpt(typed)))?;
    }
    ensure!(
        args.opener.is_none() || !start.opening.is_empty(),
        "--opener has no word in it; leave it out to search for the best"
    );
    let weights = args.weights.read(&list)?;
    if let Some(path) = &args.tree {
        destination::check(&catalog, "--tree", path, destination::Output::Tree)?;
        // Better to learn now than after the search that the file cannot be written.
        AtomicFile::create(path)?;
    }

    // --objective worst asks how many guesses the rules should allow, so only the flag limits them.
    let most = args.changes.guesses.unwrap_or(MAX_GUESSES) - start.rows.len();
    let (breadth, top) = (args.breadth.map(NonZeroUsize::get), args.top.map(NonZeroUsize::get));
    let question = Question { start, breadth, weights: weights.as_deref() };
    let run = Run { question, jobs: args.jobs, started: Instant::now(), deadline, json: args.json };
    let mut reports = match (args.objective, top) {
        _ if args.all => return run.all(args.resume.as_deref()).map(|()| Status::Fine),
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
    printed?;
    Ok(Status::Fine)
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
