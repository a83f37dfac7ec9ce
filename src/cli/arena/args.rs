//! The flags of `polydle arena`.

use std::path::PathBuf;

use crate::catalog::RuleOptions;
use crate::cli::bot_inputs::BotInputs;
use crate::cli::by::objectives;
use crate::cli::options::Jobs;
use crate::cli::program_options::ProgramOptions;
use crate::cli::weights::WeightsOption;
use polydle_core::game::{MAX_DEAL, Seed};
use polydle_solver::Objective;

/// Play bots on the same deals, and compare them
///
/// A bot that makes an illegal move, fails or runs over its budget forfeits that game, and the
/// match goes on. Ctrl-C prints the results so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle arena entropy best
  polydle arena mine.lua entropy --rules wordle --all
  polydle arena \"exec:python3 bot.py\" entropy --rules wordle --retries 3
  polydle arena mine.lua --baseline entropy --by score --sprt 0.2
  polydle arena entropy best --games 200 --html report.html
  polydle arena lookahead --rules wordle --param width=1,2,4
  polydle arena slate.tree --rules wordle --all --json
  polydle arena first --games 100 --seed demo --record first.replay
  polydle arena mine.lua first.replay --deal 3,17,30 --profile")]
pub(crate) struct Args {
    /// Lua bots by name or path, strategy files, .replay files, or programs as exec:COMMAND
    #[arg(required = true, value_name = "BOT")]
    pub bots: Vec<String>,

    /// The ruleset, by name or path [default: octordle, or that of the replays]
    #[arg(long, value_name = "RULES", help_heading = "Rules")]
    pub rules: Option<String>,

    /// Play this many deals [default: 1000; with --sprt, at most a million]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_DEAL))]
    pub games: Option<u64>,

    /// Play one pass through the deck: on one board, every answer once
    #[arg(long, conflicts_with = "games")]
    pub all: bool,

    /// Shuffle the deck with this seed [default: a random one]
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<Seed>,

    /// Start at this deal, or play just these [default: 0]
    #[arg(long, value_name = "FIRST|N,N…", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DEAL))]
    pub deal: Vec<u64>,

    #[command(flatten)]
    pub jobs: Jobs,

    /// Write every game to this file as a replay, in deal order
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Write a page with charts, and reviews of the hardest deals
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,

    /// Print one line of JSON for each bot
    #[arg(long)]
    pub json: bool,

    /// Print a row of CSV for each game
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Show where each Lua bot's steps go, by line and by helper
    #[arg(long, conflicts_with = "csv")]
    pub profile: bool,

    #[command(flatten)]
    pub weights: WeightsOption,

    /// Compare the others with this bot, and enter it if need be [default: the best; with --sprt, the last]
    #[arg(long, value_name = "BOT", help_heading = "Comparison")]
    pub baseline: Option<String>,

    /// What makes a bot better, and a deal hard
    #[arg(long, value_name = "MEASURE", default_value = "guesses", help_heading = "Comparison")]
    #[arg(ignore_case = true, value_parser = objectives())]
    pub by: Objective,

    /// Play until a sequential test decides whether each bot beats the baseline by this much a game
    #[arg(long, value_name = "DELTA", value_parser = read_delta, help_heading = "Comparison")]
    #[arg(conflicts_with = "weights", allow_negative_numbers = true)]
    pub sprt: Option<f64>,

    #[command(flatten)]
    pub programs: ProgramOptions,

    #[command(flatten)]
    pub inputs: BotInputs,

    #[command(flatten)]
    pub changes: RuleOptions,
}

impl Args {
    pub(super) fn rules(&self) -> &str {
        self.rules.as_deref().unwrap_or("octordle")
    }
}

fn read_delta(text: &str) -> Result<f64, &'static str> {
    let is_gain = |delta: &f64| *delta > 0.0 && *delta <= 1e6;
    text.parse().ok().filter(is_gain).ok_or("give a gain above 0, such as 0.05")
}
