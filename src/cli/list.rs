//! `polydle list`.

use super::Status;

/// Show everything that is installed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle list")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle list` is not built yet")
}
