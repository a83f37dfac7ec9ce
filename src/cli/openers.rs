//! `polydle openers`.

use super::Status;

/// Rank opening words
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle openers")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle openers` is not built yet")
}
