//! `polydle check`.

use std::path::PathBuf;

use anyhow::ensure;

use super::bot_command::BotCommand;
use super::bot_inputs::BotInputs;
use super::options::RuleOptions;
use super::{Status, catalog, output, replays};
use crate::catalog::CatalogError;
use crate::check::{Checker, DEFAULT_RULES, Target};
use crate::game::{Difficulty, Game, Rules};
use crate::script::{self, Script};
use crate::text::printable;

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
    let rules = args.rules.as_deref();
    let mut chosen = None;
    if rules.is_some() || args.options != RuleOptions::default() {
        let setup = chosen.insert(args.options.setup(&catalog, rules.unwrap_or(DEFAULT_RULES))?);
        // Rules that make no game would pass any bot.
        script::sample_game(&setup.rules, &setup.list)?;
    }
    let command = &|typed: &str, bot: &Script, game: &Game| {
        let Rules { name, difficulty, .. } = game.rules();
        let (hard, ultra) = (*difficulty == Difficulty::Hard, *difficulty == Difficulty::Ultra);
        let changes = &RuleOptions { hard, ultra, ..args.options.clone() };
        let rules = rules.unwrap_or(name.as_str());
        let command = BotCommand { rules, changes, weights: None, programs: Default::default() };
        command.text(typed, bot.inputs(), game.puzzle(), |path| path)
    };
    let checker = Checker { catalog: &catalog, chosen, sweep: args.inputs.sweep(None), command };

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
