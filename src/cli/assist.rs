//! `polydle assist`.

use super::Status;

/// Get advice on a game that you are playing elsewhere
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle assist wordle")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle assist` is not built yet")
}
