//! The command line. Each command has a file with its `Args` and its `run`.

mod arena;
mod assist;
mod book;
mod bundle;
mod challenges;
mod check;
mod completions;
mod destination;
mod history;
mod interrupt;
mod league;
mod list;
mod log;
mod lua;
mod man;
mod new;
mod openers;
mod options;
pub(crate) mod output;
mod play;
#[cfg(feature = "web")]
mod referee;
mod replays;
mod rescore;
mod review;
#[cfg(feature = "web")]
mod serve;
mod show;
mod solve;
mod stats;
mod status;
mod table;
mod verify;
mod word_file;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Error, Result};
use clap::{CommandFactory, Parser, Subcommand};

use crate::catalog::Catalog;
use crate::player::home;
use polydle_lua::Budget;

const AFTER_HELP: &str = "\
Examples:
  polydle                       Play Octordle
  polydle play wordle --daily   Play today's Wordle
  polydle verify chat.txt       Check every replay pasted into a chat
  polydle arena entropy best    Compare two bots

Your games, lists and scripts are kept in $POLYDLE_HOME, or else in your data folder.
`polydle list` shows where that is.";

/// An engine for Octordle, Wordle and their family
#[derive(Parser)]
#[command(name = "polydle", version, after_help = AFTER_HELP, max_term_width = 100)]
#[command(override_usage = "polydle [COMMAND]")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Multiply the work and memory that a Lua script may use
    #[arg(long, global = true, value_name = "FACTOR", display_order = 100)]
    budget: Option<Budget>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    #[cfg(feature = "web")]
    Serve(serve::Args),
    Stats(stats::Args),
    History(history::Args),
    Assist(assist::Args),
    Log(log::Args),
    Challenges(challenges::Args),
    Verify(verify::Args),
    Rescore(rescore::Args),
    Show(show::Args),
    Review(review::Args),
    League(league::Args),
    #[cfg(feature = "web")]
    Referee(referee::Args),
    Arena(arena::Args),
    Lua(lua::Args),
    Openers(openers::Args),
    Solve(solve::Args),
    Book(book::Args),
    #[command(subcommand)]
    Words(words::Command),
    New(new::Args),
    List(list::Args),
    Check(check::Args),
    Bundle(bundle::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn run(self, catalog: Catalog) -> Result<()> {
        let with_local_date = || home::check_time_zone().map_err(Error::msg);
        match self {
            Self::Play(args) => with_local_date().and_then(|()| play::run(args, catalog)),
            #[cfg(feature = "web")]
            Self::Serve(args) => with_local_date().and_then(|()| serve::run(args, catalog)),
            Self::Stats(args) => with_local_date().and_then(|()| stats::run(args, &catalog)),
            Self::History(args) => with_local_date().and_then(|()| history::run(args, &catalog)),
            Self::Assist(args) => assist::run(args, &catalog),
            Self::Log(args) => with_local_date().and_then(|()| log::run(args, &catalog)),
            Self::Challenges(args) => challenges::run(args, &catalog),
            Self::Verify(args) => verify::run(args, &catalog),
            Self::Rescore(args) => rescore::run(args, &catalog),
            Self::Show(args) => show::run(args, &catalog),
            Self::Review(args) => review::run(args, &catalog),
            Self::League(args) => league::run(args, &catalog),
            #[cfg(feature = "web")]
            Self::Referee(args) => referee::run(args, catalog),
            Self::Arena(args) => arena::run(args, &catalog),
            Self::Lua(args) => lua::run(args, &catalog),
            Self::Openers(args) => openers::run(args, &catalog),
            Self::Solve(args) => solve::run(args, &catalog),
            Self::Book(args) => book::run(args, &catalog),
            Self::Words(words::Command::Import(args)) => words::run(args, &catalog),
            Self::New(args) => new::run(args, &catalog),
            Self::List(args) => list::run(args, &catalog),
            Self::Check(args) => check::run(args, &catalog),
            Self::Bundle(args) => bundle::run(args, &catalog),
            Self::Completions(args) => completions::run(args, Cli::command(), &catalog),
            Self::Man(man::Args {}) => man::run(Cli::command()),
        }
    }
}

/// The user's catalog, with its notices and progress on standard error.
fn open_catalog(budget: Budget) -> Catalog {
    let mut catalog = Catalog::open().on_notice(|text| output::notice(text));
    catalog.budget = budget;
    catalog.start_progress = Some(output::opener_progress);
    catalog
}

/// Runs the `polydle` program with this process's arguments.
pub fn run() -> ExitCode {
    run_with(std::env::args_os().collect()).into()
}

pub(crate) fn run_with(args: Vec<OsString>) -> u8 {
    #[cfg(unix)]
    if let Some(status) = crate::bots::keeper::run_if_asked(&args) {
        return status;
    }
    // Once this is caught, a write past a file-size limit fails as on a full disk, and kills nothing.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::new(false.into()))
        .ok();
    run_command(with_default_command(args))
}

/// Runs one command, and gives its exit status.
pub(crate) fn run_command(args: Vec<OsString>) -> u8 {
    status::finish(match Cli::try_parse_from(args) {
        Ok(cli) => cli.command.run(open_catalog(cli.budget.unwrap_or_default())),
        Err(usage) => output::usage(&usage),
    })
}

/// `polydle` is `polydle play`, and so `polydle --daily` is `polydle play --daily`.
fn with_default_command(mut args: Vec<OsString>) -> Vec<OsString> {
    let is_for_play = args.get(1).is_none_or(|first| {
        first.as_encoded_bytes().starts_with(b"--") && first != "--help" && first != "--version"
    });
    if is_for_play {
        args.insert(args.len().min(1), "play".into());
    }
    args
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_examples_parse(command: &clap::Command, invocation: &str) {
        let help = command.get_after_help().or(command.get_after_long_help());
        let help = help.map(ToString::to_string).unwrap_or_default();
        let examples = help.lines().filter_map(|line| line.strip_prefix("  "));
        // An example may be part of a pipeline, and have a remark after a wide gap.
        let examples: Vec<&str> = examples
            .flat_map(|line| line.trim().split("  ").next().unwrap().split(['|', '>', '<']))
            .map(str::trim)
            .filter(|example| example.starts_with("polydle"))
            .collect();
        assert!(
            examples.iter().any(|example| example.starts_with(invocation)),
            "`{invocation} --help` has no example"
        );
        for example in examples {
            let args = shlex::split(example).unwrap().into_iter().map(Into::into).collect();
            if let Err(error) = Cli::try_parse_from(with_default_command(args)) {
                panic!("`{example}` does not parse: {error}");
            }
        }
        for inner in command.get_subcommands() {
            assert_examples_parse(inner, &format!("{invocation} {}", inner.get_name()));
        }
    }

    #[test]
    fn every_help_has_examples_that_parse() {
        Cli::command().debug_assert();
        assert_examples_parse(&Cli::command(), "polydle");
    }
}
