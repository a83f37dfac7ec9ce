//! `polydle rescore`.

use super::Status;

/// Work out a replay's colours and result afresh
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle rescore game.replay")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle rescore` is not built yet")
}
