//! `polydle show`.

use super::Status;

/// Draw a replay's boards
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle show last")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle show` is not built yet")
}
