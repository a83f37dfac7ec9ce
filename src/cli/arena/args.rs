//! The flags of `polydle arena`.

use std::path::PathBuf;

use crate::cli::options::{Jobs, RuleOptions};
use crate::game::{MAX_DEAL, Seed};

/// Play bots on the same deals, and compare them
///
/// A bot that makes an illegal move, fails or runs over its budget forfeits that game, and the
/// match goes on. Ctrl-C prints the results so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle arena entropy best
  polydle arena mine.lua entropy --rules wordle --all
  polydle arena slate.tree --rules wordle --all --json
  polydle arena first --games 100 --seed demo --record first.replay")]
pub(crate) struct Args {
    /// Lua bots by name or path, or .tree files
    #[arg(required = true, value_name = "BOT")]
    pub bots: Vec<String>,

    /// The ruleset, by name or path
    #[arg(long, value_name = "RULES", default_value = "octordle", help_heading = "Rules")]
    pub rules: String,

    /// Play this many deals [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_DEAL))]
    pub games: Option<u64>,

    /// Play one pass through the deck: on one board, every answer once
    #[arg(long, conflicts_with = "games")]
    pub all: bool,

    /// Shuffle the deck with this seed [default: a random one]
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<Seed>,

    /// Start at this deal
    #[arg(long, value_name = "FIRST", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DEAL))]
    pub deal: u64,

    #[command(flatten)]
    pub jobs: Jobs,

    /// Write every game to this file as a replay, in deal order
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Print one line of JSON for each bot
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub changes: RuleOptions,
}
