//! `polydle solve`.

use super::Status;

/// Find the exact strategy for one board
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle solve --opener salet")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle solve` is not built yet")
}
