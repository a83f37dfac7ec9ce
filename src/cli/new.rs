//! `polydle new`.

use super::Status;

/// Write a starter script or ruleset
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle new bot mine")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle new` is not built yet")
}
