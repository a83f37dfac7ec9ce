//! `polydle arena`.

use super::Status;

/// Play bots against each other on the same deals
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle arena entropy best")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle arena` is not built yet")
}
