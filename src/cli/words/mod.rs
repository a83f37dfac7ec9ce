//! `polydle words`.

mod import;
mod report;

use super::Status;

/// Make word lists
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle words import /usr/share/dict/words --length 7 --name seven"
)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Import(import::Args),
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    match args.command {
        Command::Import(args) => import::run(args),
    }
}
