//! `polydle verify`.

use super::Status;

/// Check that replays are true
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle verify replays/")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle verify` is not built yet")
}
