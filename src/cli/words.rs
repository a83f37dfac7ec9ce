//! `polydle words`.

use super::Status;

/// Make word lists
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle words import words.txt")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle words` is not built yet")
}
