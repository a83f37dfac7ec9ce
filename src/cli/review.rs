//! `polydle review`.

use super::Status;

/// Judge each move of a game for skill and luck
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle review last")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle review` is not built yet")
}
