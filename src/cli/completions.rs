//! `polydle completions`.

use super::Status;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle completions bash")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle completions` is not built yet")
}
