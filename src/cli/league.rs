//! `polydle league`.

use super::Status;

/// Make standings from verified replays
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  polydle league chat.txt")]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args) -> anyhow::Result<Status> {
    anyhow::bail!("`polydle league` is not built yet")
}
