//! `polydle stats`.

use std::io::Write;

use super::{Status, output};
use crate::home::{self, Home, ScanDepth};
use crate::repl;

/// Show your wins, streaks and guess counts
///
/// There is a section for each ruleset and mode: daily, random, or custom for games that are not
/// standard. All of it is worked out from the replays in your home folder.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle stats\n  polydle stats wordle --json")]
pub(crate) struct Args {
    /// Show only this ruleset, by name or path
    #[arg(value_name = "RULES")]
    rules: Option<String>,
    /// Print one JSON object for each ruleset and mode
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let home = Home::new(&catalog);
    let library = home.library(ScanDepth::Thorough);
    library.warning().inspect(|warning| output::warning(warning));

    let mut tallies = library.statistics(home::now().date());
    let keep = |rules| repl::keep_ruleset(&mut tallies, &catalog, rules);
    let rules = args.rules.as_deref().map(keep).transpose()?;

    let mut out = output::stdout();
    if args.json {
        tallies.iter().try_for_each(|tally| output::json(&mut out, tally))?;
    } else {
        let painter = repl::painter_or_default(&catalog, &home.usable_settings().0.theme)?;
        let lines = repl::stats_report(&painter, &tallies, rules.as_deref(), repl::columns());
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    out.flush()?;
    Ok(Status::Fine)
}
