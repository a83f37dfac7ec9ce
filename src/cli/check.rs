//! `polydle check`.

use std::path::PathBuf;

use anyhow::ensure;

use super::bot_inputs::BotInputs;
use super::{Status, catalog, output, replays};
use crate::catalog::{CatalogError, RuleOptions};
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

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = catalog();
    let sweep = args.inputs.sweep(None);
    let checker = Checker::new(&catalog, args.rules.as_deref(), &args.options, sweep)?;

    if args.paths.is_empty() {
        let home = catalog.home()?;
        let targets = if home.exists() { Target::all_in(&catalog, home)? } else { Vec::new() };
        if targets.is_empty() {
            output::notice(format!("{} has no list, ruleset, script or settings", home.display()));
        }
        return report(&checker, &targets);
    }
    let mut status = Status::Fine;
    for path in &args.paths {
        let targets = Target::all_in(&catalog, path).and_then(|targets| {
            ensure!(!targets.is_empty(), "{} has nothing to check", path.display());
            Ok(targets)
        });
        status = status.max(match targets {
            Ok(targets) => report(&checker, &targets)?,
            Err(error) => replays::failure(error),
        });
    }
    Ok(status)
}

/// Prints each target's mistakes, and then a line with its verdict.
fn report(checker: &Checker, targets: &[Target]) -> anyhow::Result<Status> {
    let mut worst = Status::Fine;
    for target in targets {
        let (status, verdict) = match checker.check(target) {
            Ok(summary) => (Status::Fine, format!("ok, {summary}")),
            Err(faults) => {
                faults.iter().for_each(output::error);
                match faults[0].downcast_ref() {
                    Some(CatalogError::Unreadable { .. }) => (Status::Failed, "not checked".into()),
                    _ => (Status::Wrong, "wrong".into()),
                }
            }
        };
        let printed = output::print(printable(&format!("{}: {verdict}", target.label())));
        worst = replays::conclude(printed.map_err(Into::into), worst.max(status))?;
    }
    Ok(worst)
}
