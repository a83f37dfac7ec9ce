//! `polydle new`.

use std::path::PathBuf;

use anyhow::Result;
use encoding_rs::Encoding;

use super::options::kind_parser;
use super::output;
use crate::bots::{Command, UNIX_ONLY};
use crate::catalog::{Catalog, Kind, SheetOptions, Starter};
use polydle_core::text::{encoding_named, printable_lines};

/// Write a short working script, ruleset, pack or league file to start from
///
/// It goes in your home folder, where every command finds it by name. A script comes with the type
/// annotations that give completion in lua-language-server.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle new bot mine\n  polydle new bot agent --python --dir .\n  polydle new ruleset trio\n  polydle new pack week --from week.csv\n  polydle new league family\n  polydle new theme night --dir ."
)]
pub(crate) struct Args {
    /// What to write
    #[arg(ignore_case = true, value_parser = kind_parser(false, Some(Kind::List)))]
    kind: Kind,
    /// Its name: letters, digits, `.`, `_` and `-`
    name: String,
    /// Write it in this folder, not at home
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Write a bot in Python, which runs as a program of its own
    #[arg(long)]
    python: bool,
    /// Make a pack of a spreadsheet's CSV, with the columns date, answers and clue
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Read its dates like 4/1/2027 with the day first, or the month
    #[arg(long, value_name = "ORDER", requires = "from", value_parser = ["dmy", "mdy"])]
    date_order: Option<String>,
    /// Its encoding, if not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", requires = "from")]
    #[arg(value_parser = |name: &str| encoding_named(name).ok_or("no encoding has this name"))]
    encoding: Option<&'static Encoding>,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let Args { kind, name, dir, python, from, date_order, encoding } = args;
    let options = SheetOptions { encoding, is_day_first: date_order.map(|it| it == "dmy") };
    let sheet = from.as_deref().map(|path| (path, options));
    let Starter { name, path, editor_folder } =
        catalog.write_starter(kind, &name, dir.as_deref(), python, sheet)?;
    let mut lines = vec![format!("Wrote  {}", path.display())];
    if let Some(folder) = editor_folder.as_ref().map(|folder| folder.display()) {
        lines.push(format!("Edit   with {folder} open as the editor's folder, for completion"));
    }
    if python {
        if cfg!(not(unix)) {
            output::warning(UNIX_ONLY);
        }
        lines.push(format!("Try    {} --rules wordle", first_use(kind, &Command::to_run(&path))));
    } else {
        if dir.is_none() && kind.built_in(&name).is_some() {
            output::warning(format!("this hides the built-in {} `{name}`", kind.noun()));
        }
        let it = if dir.is_some() { output::quoted(&path) } else { name.to_string() };
        lines.push(format!("Check  polydle check {it}\nTry    {}", first_use(kind, &it)));
    }
    Ok(output::print(printable_lines(&lines.join("\n")))?)
}

fn first_use(kind: Kind, it: &str) -> String {
    match kind {
        Kind::Bot => format!("polydle arena {it} entropy"),
        Kind::Theme => format!("polydle play --theme {it}"),
        Kind::Daily => format!("polydle play --daily --daily-script {it}"),
        Kind::Score => format!("polydle rescore last --score {it}"),
        Kind::Feedback => format!("polydle play --feedback {it}"),
        Kind::Pack => format!("polydle play --pack {it}"),
        Kind::Group => format!("polydle league CHAT --group {it}"),
        Kind::Ruleset | Kind::List => format!("polydle play {it}"),
    }
}
