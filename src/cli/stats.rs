//! `polydle stats`.

use super::Status;

/// Show your statistics
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle stats")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle stats` is not built yet")
}
