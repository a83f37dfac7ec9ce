//! `polydle solve`: the exact strategy for one board.

mod report;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{anyhow, bail};

use self::report::SolveReport;
use super::options::{Jobs, RuleOptions};
use super::{Status, destination, interrupt, output};
use crate::catalog::Setup;
use crate::catalog::files::{self, AtomicFile};
use crate::game::Rules;
use crate::solver::Tree;
use crate::solver::exact::{BoardPosition, Monitor, Progress, Solution};
use crate::text::{excerpt, printable, thousands};
use crate::words::{Word, WordError, WordList};

/// Find the best strategy for one board, with proof
///
/// The best strategy takes the fewest guesses in total over all the answers, and never runs out.
/// One opener usually takes under a second; proving which opener is best takes minutes. Ctrl-C
/// prints the best strategy found so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle solve --opener slate
  polydle solve --opener slate --hard --tree slate.tree
  polydle solve --breadth 10  (quick, and no proof)
  polydle solve --words en4 --guesses 8 --json")]
pub(crate) struct Args {
    /// The ruleset, by name or path
    #[arg(long, value_name = "RULES", default_value = "wordle", help_heading = "Rules")]
    rules: String,

    /// Start with this word [default: search for the best]
    #[arg(long, value_name = "WORD")]
    opener: Option<String>,

    /// Try only the N most promising guesses at each step: faster, but no proof
    #[arg(long, value_name = "N", value_parser = parse_breadth)]
    breadth: Option<NonZeroUsize>,

    /// Write the strategy to this file, which `arena` and `play --bot` can follow
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,

    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    changes: RuleOptions,
}

fn parse_breadth(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "use a whole number from 1 up, or leave it out for a proof")
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let Setup { rules, list, .. } = args.changes.setup(&catalog, &args.rules)?;
    check_solvable(&rules)?;
    let opener = args.opener.as_deref().map(|typed| find_opener(&list, typed)).transpose()?;
    if let Some(path) = &args.tree {
        destination::check(&catalog, "--tree", path, destination::Output::Tree)?;
        // Better to learn now than after the search that the file cannot be written.
        AtomicFile::create(path)?;
    }

    let started = Instant::now();
    let breadth = args.breadth.map(NonZeroUsize::get);
    let solution = search(&rules, &list, opener, breadth, args.jobs)?;
    let report = SolveReport::new(&rules, &list, opener, breadth, &solution, started.elapsed());

    // Each is tried whatever becomes of the other: the search may have taken hours.
    let printed = report.print(args.json, &list);
    match (&args.tree, &solution.tree) {
        (Some(path), Some(tree)) => files::write(path, tree.write(&list).as_bytes())?,
        (Some(path), None) => {
            output::warning(format!("there is no strategy to write to {}", path.display()));
        }
        (None, _) => {}
    }
    printed?;
    Ok(Status::Fine)
}

fn check_solvable(rules: &Rules) -> anyhow::Result<()> {
    if rules.adversary {
        bail!(
            "{} has an adversary, and `solve` needs an answer that stays put; \
             `polydle arena best --rules {0}` plays against it",
            rules.name
        );
    }
    Tree::suits(rules).map_err(|obstacle| {
        anyhow!("{obstacle}; solve --rules wordle, or try `polydle arena best` on this game")
    })
}

fn find_opener(list: &WordList, typed: &str) -> anyhow::Result<Word> {
    list.find(typed).map_err(|error| {
        let cause = match error {
            WordError::NotAWord => format!("it is not on the list {}", list.name()),
            _ => format!("the words of {} have {} tiles", list.name(), list.length()),
        };
        anyhow!("\"{}\" cannot be the opener: {cause}", excerpt(typed))
    })
}

/// Searches under a progress bar, until done or Ctrl-C.
fn search(
    rules: &Rules,
    list: &WordList,
    opener: Option<Word>,
    breadth: Option<usize>,
    jobs: Jobs,
) -> anyhow::Result<Solution> {
    let (interrupt, bar) = interrupt::watch(|| output::spinner("Solving"))?;

    let unit = if opener.is_some() { "answers" } else { "openers" };
    let progress = |Progress { done, of, best }| {
        let best = best.map_or_else(String::new, |best| {
            let word = list.capitals(best.guess);
            format!(", best so far {} with {}", printable(&word), thousands(best.total))
        });
        bar.set_message(format!("{} of {} {unit}{best}", thousands(done), thousands(of)));
    };
    let accepted: Vec<Word> = list.accepted().collect();
    let position = BoardPosition {
        list,
        candidates: list.answers(),
        legal: &accepted,
        difficulty: rules.difficulty,
        guesses_left: rules.guesses,
    };
    let monitor = Monitor { interrupt, progress: &progress };
    jobs.install(|| position.solve(opener, breadth, monitor))
}
