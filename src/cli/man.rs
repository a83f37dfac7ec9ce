//! `polydle man`.

use super::Status;

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle man")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle man` is not built yet")
}
