use anyhow::Result;

use super::options::ByOption;
use super::output;
use crate::catalog::Catalog;
use crate::player::home::{Home, ScanDepth};
use crate::repl::{self, stats};

/// Show your wins, streaks and guess counts
///
/// There is a section for each ruleset, word list and mode: daily, random, elsewhere, or custom for games
/// whose rules are not standard. All of it is worked out from the replays in your home folder.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle stats\n  polydle stats wordle --json\n  polydle stats --coach"
)]
#[command(mut_arg("by", |by| by.requires("coach")))]
pub(crate) struct Args {
    /// Show only this ruleset, by name or path
    #[arg(value_name = "RULES")]
    rules: Option<String>,
    /// Review your games, and show the trend of skill and luck, costly habits and your opening
    #[arg(long)]
    coach: bool,
    #[command(flatten)]
    by: ByOption,
    /// Print one JSON object for each section
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let home = Home::new(catalog);
    let library = home.library(ScanDepth::Thorough);
    library.warning().inspect(|warning| output::warning(warning));

    let (tallies, rules) = stats::tallies(home, &library, args.rules.as_deref())?;
    let settings = home.usable_settings().0;
    let coach = || stats::coach(home, &library, rules.as_deref(), args.by.or(&settings));
    if args.json && args.coach {
        return Ok(output::print_json_lines(coach())?);
    } else if args.json {
        return Ok(output::print_json_lines(tallies)?);
    }
    let painter = repl::painter(catalog, None, &settings)?;
    let lines = match args.coach {
        true => painter.coach(&coach(), repl::columns()),
        false => stats::report(&painter, &tallies, rules.as_deref()),
    };
    Ok(output::print_drawn(&painter, &lines)?)
}
