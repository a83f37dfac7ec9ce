//! `polydle stats`.

use std::io::Write;

use super::by::ByOption;
use super::{Status, output, viewing};
use crate::player::home::{self, Home, ScanDepth};
use crate::repl;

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

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let home = Home::new(&catalog);
    let library = home.library(ScanDepth::Thorough);
    library.warning().inspect(|warning| output::warning(warning));

    let mut tallies = library.statistics(home::now().date());
    let keep = |rules| repl::keep_ruleset(&mut tallies, &catalog, rules);
    let rules = args.rules.as_deref().map(keep).transpose()?;

    let settings = || home.usable_settings().0;
    let painter = || viewing::painter(&catalog, None, &settings());
    let coached = args.coach.then(|| {
        let games = home.games_to_coach(&library, rules.as_deref());
        let progress =
            output::progress(games.iter().map(Vec::len).sum::<usize>() as u64, "Reviewing");
        home.coach(&games, args.by.or(&settings()), &|| progress.inc(1))
    });

    let mut out = output::stdout();
    if !args.json {
        let lines = match &coached {
            Some(coached) => painter()?.coach(coached, repl::columns()),
            None => repl::stats_report(&painter()?, &tallies, rules.as_deref(), repl::columns()),
        };
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    } else if let Some(coached) = coached {
        coached.iter().try_for_each(|coaching| output::json(&mut out, coaching))?;
    } else {
        tallies.iter().try_for_each(|tally| output::json(&mut out, tally))?;
    }
    out.flush()?;
    Ok(Status::Fine)
}
