//! The command line. Each command has a file with its `Args` and its `run`.

mod arena;
mod assist;
mod book;
mod bot_inputs;
mod bundle;
mod by;
mod challenges;
mod check;
mod completions;
mod destination;
mod history;
mod interrupt;
mod league;
mod list;
#[cfg(feature = "web")]
mod listening;
mod log;
mod lua;
mod man;
mod new;
mod openers;
mod options;
mod output;
mod play;
mod program_options;
#[cfg(feature = "web")]
mod referee;
mod replays;
mod rescore;
mod review;
#[cfg(feature = "web")]
mod serve;
mod show;
mod solve;
mod spreadsheet;
mod stats;
mod status;
mod table;
mod user_catalog;
mod verify;
mod viewing;
mod weights;
mod word_file;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[doc(hidden)]
pub use output::explained;
use polydle_lua::Budget;
use status::Status;
use user_catalog::{BUDGET, catalog};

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
    Words(words::Args),
    New(new::Args),
    List(list::Args),
    Check(check::Args),
    Bundle(bundle::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    fn needs_local_date(&self) -> bool {
        #[cfg(feature = "web")]
        if matches!(self, Self::Serve(_)) {
            return true;
        }
        matches!(self, Self::Play(_) | Self::Stats(_) | Self::History(_) | Self::Log(_))
    }

    fn run(self) -> anyhow::Result<Status> {
        if self.needs_local_date() {
            crate::player::home::check_time_zone().map_err(anyhow::Error::msg)?;
        }
        match self {
            Self::Play(args) => play::run(args),
            #[cfg(feature = "web")]
            Self::Serve(args) => serve::run(args),
            Self::Stats(args) => stats::run(args),
            Self::History(args) => history::run(args),
            Self::Assist(args) => assist::run(args),
            Self::Log(args) => log::run(args),
            Self::Challenges(args) => challenges::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Rescore(args) => rescore::run(args),
            Self::Show(args) => show::run(args),
            Self::Review(args) => review::run(args),
            Self::League(args) => league::run(args),
            #[cfg(feature = "web")]
            Self::Referee(args) => referee::run(args),
            Self::Arena(args) => arena::run(args),
            Self::Lua(args) => lua::run(args),
            Self::Openers(args) => openers::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Book(args) => book::run(args),
            Self::Words(args) => words::run(args),
            Self::New(args) => new::run(args),
            Self::List(args) => list::run(args),
            Self::Check(args) => check::run(args),
            Self::Bundle(args) => bundle::run(args),
            Self::Completions(args) => completions::run(args, definition()),
            Self::Man(args) => man::run(args, definition()),
        }
    }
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
    let outcome = match Cli::try_parse_from(args) {
        Ok(cli) => {
            BUDGET.set(cli.budget.unwrap_or_default());
            cli.command.run()
        }
        Err(usage) => output::usage(&usage).map_err(Into::into),
    };
    let status = outcome.unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Status::Fine;
        }
        output::error(&error);
        Status::Failed
    });
    status.into()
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

/// The whole command line, for completions and the manual.
fn definition() -> clap::Command {
    Cli::command()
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
        definition().debug_assert();
        assert_examples_parse(&definition(), "polydle");
    }
}
