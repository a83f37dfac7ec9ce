use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::options::kind_parser;
use super::output;
use crate::bots::{Command, UNIX_ONLY};
use crate::catalog::{Catalog, Kind, SheetOptions, built_in_under, editor_files, files};
use polydle_core::text::{Name, printable_lines};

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
    #[command(flatten)]
    sheet: SheetOptions,
}

/// No file that is already there is replaced.
pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let Args { kind, name, dir, python, from, sheet } = args;
    ensure!(!python || kind == Kind::Bot, "only a bot can be written in Python");
    let extension = format!(".{}", if python { "py" } else { kind.extension() });
    let name: Name = name.strip_suffix(&extension).unwrap_or(&name).parse()?;
    let file = format!("{name}{extension}");
    ensure!(!file.starts_with('.'), "a name that starts with a dot would make a hidden file");
    ensure!(from.is_none() || kind == Kind::Pack, "only a pack is made from a spreadsheet");
    let text = match from {
        Some(path) => catalog.read_sheet(&path, &name, &sheet)?.1,
        None if python => include_str!("../../examples/python/bot.py").replace("bot.py", &file),
        None => template(kind).context("a list has no starter")?.replace("NAME", name.as_str()),
    };
    let path = dir.clone().map_or_else(|| catalog.folder(kind), Ok)?.join(file);
    ensure!(!path.exists(), "{} already exists; edit it, or choose another name", path.display());
    files::create(&path, text.as_bytes())?;

    let mut lines = vec![format!("Wrote  {}", path.display())];
    if kind.is_script() && !python {
        let folder = dir.clone().map_or_else(|| catalog.home().map(|it| it.join("scripts")), Ok)?;
        for (file, text) in editor_files().filter(|(file, _)| !folder.join(file).exists()) {
            files::write(&folder.join(file), text.as_bytes())?;
        }
        let folder = folder.display();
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

fn template(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Ruleset => include_str!("../../words/starters/ruleset.toml"),
        Kind::Group => include_str!("../../words/starters/league.toml"),
        Kind::Pack => include_str!("../../words/starters/pack.toml"),
        Kind::List => return None,
        script => built_in_under(&format!("scripts/starters/{}.lua", script.names()[0])).next()?.1,
    })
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
