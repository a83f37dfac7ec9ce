use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;

use super::output;
use crate::catalog::{Catalog, Kind};

/// Print a script that completes polydle's commands in your shell
///
/// The script knows the rulesets, lists and scripts that are installed now. Make it again after
/// you add one.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle completions bash > ~/.local/share/bash-completion/completions/polydle
  polydle completions zsh > ~/.zfunc/_polydle
  polydle completions fish > ~/.config/fish/completions/polydle.fish")]
pub(crate) struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(crate) fn run(args: Args, definition: Command, catalog: &Catalog) -> Result<()> {
    let mut command = offering_names(definition, catalog);
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "polydle", &mut script);
    Ok(output::print(String::from_utf8(script)?.trim_end())?)
}

/// The command with the installed names as the choices of each argument that takes one.
fn offering_names(command: Command, catalog: &Catalog) -> Command {
    let offer = |arg: Arg| match kind_taken_by(&arg) {
        Some(kind) => {
            let names = catalog.names(kind).into_iter().map(|name| &*name.to_string().leak());
            arg.value_parser(PossibleValuesParser::new(names))
        }
        None => arg,
    };
    command.mut_args(offer).mut_subcommands(|inner| offering_names(inner, catalog))
}

fn kind_taken_by(arg: &Arg) -> Option<Kind> {
    match (arg.get_long(), arg.get_value_names()?.first()?.as_str()) {
        (_, "RULES") => Some(Kind::Ruleset),
        (_, "LIST") => Some(Kind::List),
        (_, "PACK") => Some(Kind::Pack),
        (_, "BOT") => Some(Kind::Bot),
        (_, "THEME") => Some(Kind::Theme),
        (Some("daily-script"), _) => Some(Kind::Daily),
        (Some("score"), _) => Some(Kind::Score),
        (Some("feedback"), _) => Some(Kind::Feedback),
        (Some("group"), _) => Some(Kind::Group),
        _ => None,
    }
}
