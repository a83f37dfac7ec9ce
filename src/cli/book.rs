//! `polydle book`.

use super::Status;

/// Compute an opening book
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle book")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle book` is not built yet")
}
