//! `polydle new`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::{Status, catalog, output};
use crate::bot::{Command, UNIX_ONLY};
use crate::catalog::{Kind, Origin, files};
use crate::script;
use crate::text::{Name, printable};

const RULESET_STARTER: &str = include_str!("../../words/starters/ruleset.toml");
const LEAGUE_STARTER: &str = include_str!("../../words/starters/league.toml");
const PYTHON_STARTER: &str = include_str!("../../examples/python/bot.py");

/// Write a short working script, ruleset or league file to start from
///
/// It goes in your home folder, where every command finds it by name. A script comes with the type
/// annotations that give completion in lua-language-server.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle new bot mine\n  polydle new bot agent --python --dir .\n  polydle new ruleset trio\n  polydle new league family\n  polydle new theme night --dir ."
)]
pub(crate) struct Args {
    /// What to write
    #[arg(ignore_case = true)]
    kind: Starter,
    /// Its name: letters, digits, `.`, `_` and `-`
    name: String,
    /// Write it in this folder, not at home
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Write a bot in Python, which runs as a program of its own
    #[arg(long)]
    python: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Starter {
    Bot,
    Theme,
    Daily,
    Score,
    #[value(alias = "rules")]
    Ruleset,
    #[value(alias = "group")]
    League,
}

impl Starter {
    fn script_kind(self) -> Option<script::Kind> {
        match self {
            Self::Bot => Some(script::Kind::Bot),
            Self::Theme => Some(script::Kind::Theme),
            Self::Daily => Some(script::Kind::Daily),
            Self::Score => Some(script::Kind::Score),
            Self::Ruleset | Self::League => None,
        }
    }

    fn first_use(self, it: &str) -> String {
        match self {
            Self::Bot => format!("polydle arena {it} entropy"),
            Self::Theme => format!("polydle play --theme {it}"),
            Self::Daily => format!("polydle play --daily --daily-script {it}"),
            Self::Score => format!("polydle rescore last --score {it}"),
            Self::Ruleset => format!("polydle play {it}"),
            Self::League => format!("polydle league CHAT --group {it}"),
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = catalog();
    let (toml_kind, toml) = match args.kind {
        Starter::League => (Kind::Group, LEAGUE_STARTER),
        _ => (Kind::Ruleset, RULESET_STARTER),
    };
    let kind = args.kind.script_kind().map_or(toml_kind, Kind::from);
    ensure!(!args.python || kind == Kind::Bot, "only a bot can be written in Python");
    let extension = format!(".{}", if args.python { "py" } else { kind.extension() });
    let name: Name = args.name.strip_suffix(&extension).unwrap_or(&args.name).parse()?;
    if name.as_str().starts_with('.') {
        bail!("a name that starts with a dot would make a hidden file; choose another");
    }
    let path = match &args.dir {
        Some(folder) => folder.join(format!("{name}{extension}")),
        None => catalog.home_path(kind, &name)?.with_file_name(format!("{name}{extension}")),
    };
    let text = match args.kind.script_kind() {
        _ if args.python => PYTHON_STARTER.replace("bot.py", &format!("{name}.py")),
        Some(kind) => script::starter(kind, &name),
        None => toml.replace("NAME", name.as_str()),
    };
    if path.exists() {
        bail!("{} already exists; edit it, or choose another name", path.display());
    }
    files::create(&path, text.as_bytes())?;
    let mut lines = vec![format!("Wrote  {}", path.display())];
    if args.python {
        if cfg!(not(unix)) {
            output::warning(UNIX_ONLY);
        }
        lines.push(format!(
            "Try    {} --rules wordle",
            args.kind.first_use(&Command::to_run(&path))
        ));
        return print(&lines);
    }

    let is_built_in =
        || catalog.entries(kind).iter().any(|it| it.name == name && it.origin == Origin::BuiltIn);
    if args.dir.is_none() && is_built_in() {
        output::warning(format!("this hides the built-in {} `{name}`", kind.noun()));
    }
    if kind.is_script() {
        let folder =
            args.dir.clone().map_or_else(|| catalog.home().map(|home| home.join("scripts")), Ok)?;
        write_editor_files(&folder)?;
        lines.push(format!(
            "Edit   with {} open as the editor's folder, for completion",
            folder.display()
        ));
    }
    let it = if args.dir.is_some() { output::quoted(&path) } else { name.to_string() };
    lines.extend([
        format!("Check  polydle check {it}"),
        format!("Try    {}", args.kind.first_use(&it)),
    ]);
    print(&lines)
}

fn print(lines: &[String]) -> anyhow::Result<Status> {
    lines.iter().try_for_each(|line| output::print(printable(line)))?;
    Ok(Status::Fine)
}

/// A file that is already there stays if it may have been edited.
fn write_editor_files(folder: &Path) -> io::Result<()> {
    let is_outdated = |path: &Path| {
        let old = files::read_text(path, files::Limit::SCRIPT);
        old.is_ok_and(|old| script::is_earlier_editor_file(old.text()))
    };
    let files = script::EDITOR_FILES.iter().map(|(path, text)| (folder.join(path), text));
    files
        .filter(|(path, _)| !path.exists() || is_outdated(path))
        .try_for_each(|(path, text)| files::write(&path, text.as_bytes()))
}
