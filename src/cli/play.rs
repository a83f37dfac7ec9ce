//! `polydle play`.

use super::Status;

/// Play a game at the prompt
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle play wordle")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle play` is not built yet")
}
