use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::options::BotInputs;
use super::output;
use super::status::{self, Status};
use crate::catalog::{Catalog, CatalogError, RuleOptions};
use crate::check::{Checker, Target};
use polydle_core::text::printable;

/// Find the mistakes in lists, rulesets, scripts, league files, strategy trees and settings
///
/// Every mistake is reported in one run. A script is loaded and tried out: a bot plays a game of
/// each built-in ruleset. The exit status is 1 if anything is wrong.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle check                                 Everything in your home folder
  polydle check trio.toml bots/
  polydle check mine --rules wordle --hard      One bot, by its name, in one kind of game")]
pub(crate) struct Args {
    /// Files, folders or installed names [default: your home folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Try scripts and trees with this ruleset only [default for a tree: wordle]
    #[arg(long, value_name = "RULES", help_heading = "Rules")]
    rules: Option<String>,
    #[command(flatten)]
    options: RuleOptions,
    #[command(flatten)]
    inputs: BotInputs,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let sweep = args.inputs.sweep(None);
    let checker = Checker::new(catalog, args.rules.as_deref(), &args.options, sweep)?;

    if args.paths.is_empty() {
        let home = catalog.home()?;
        let targets = if home.exists() { Target::all_in(catalog, home)? } else { Vec::new() };
        if targets.is_empty() {
            output::notice(format!("{} has no list, ruleset, script or settings", home.display()));
        }
        return report(&checker, &targets);
    }
    for path in &args.paths {
        match Target::all_in(catalog, path) {
            Ok(targets) if !targets.is_empty() => report(&checker, &targets)?,
            Ok(_) => status::fail(anyhow!("{} has nothing to check", path.display())),
            Err(error) => status::fail(error),
        }
    }
    Ok(())
}

/// Prints each target's mistakes, and then a line with its verdict.
fn report(checker: &Checker, targets: &[Target]) -> Result<()> {
    for target in targets {
        let checked = checker.check(target).inspect_err(|it| it.iter().for_each(output::error));
        let (status, verdict) = match checked.as_ref().map_err(|faults| faults[0].downcast_ref()) {
            Ok(summary) => (Status::Fine, format!("ok, {summary}")),
            Err(Some(CatalogError::Unreadable { .. })) => (Status::Failed, "not checked".into()),
            Err(_) => (Status::Wrong, "wrong".into()),
        };
        status.raise();
        let printed = output::print(printable(&format!("{}: {verdict}", target.label())));
        printed.or_else(|error| output::unless_closed(error.into()))?;
    }
    Ok(())
}
