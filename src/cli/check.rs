//! `polydle check`.

use super::Status;

/// Find the mistakes in lists, rulesets and scripts
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle check mine.toml")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle check` is not built yet")
}
