use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::{output, word_file};
use crate::catalog::files::{self, Limit};
use crate::catalog::import::{self, Contents, FormatHints, ImportError, ImportOptions};
use crate::catalog::{Catalog, Kind, name_after};
use polydle_core::text::{Name, count, printable};

/// Make word lists
#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  polydle words import /usr/share/dict/words --length 7 --name seven"
)]
pub(super) enum Command {
    Import(Args),
}

/// Make a word list from a file of words, a spreadsheet's export or a dictionary
///
/// Reads one word a line, words between commas or spaces, JSON, source code, CSV and TSV with or without a
/// heading and frequencies, and Hunspell dictionaries. The list is
/// installed at home, and a report says what was kept and what was dropped.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle words import answers.txt --allowed guesses.txt --name classic
  polydle words import pets.txt --allowed en5
  polydle words import frequencies.csv --length 6 --top 2000 --name six
  polydle words import /usr/share/dict/french --fold-accents --keyboard azerty --name fr5
  polydle words import geiriau.txt --letters ch,dd,ff,ng,ll,ph,rh,th --name cy5")]
pub(super) struct Args {
    /// Files of answers; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// A file of words, or an installed list, that may be guessed but is never drawn (repeatable)
    #[arg(long, value_name = "FILE")]
    allowed: Vec<PathBuf>,
    /// The list's name [default: that of the file]
    #[arg(long)]
    name: Option<Name>,
    #[command(flatten)]
    options: ImportOptions,
    /// Write the list here, not at home
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace a list that is already there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    hints: FormatHints,
}

/// A file that exists wins over a list of its name.
fn read_allowed(catalog: &Catalog, path: &Path, hints: &FormatHints) -> Result<Contents> {
    let text = path.to_string_lossy();
    let is_name = path != "-" && !path.is_file() && text.parse::<Name>().is_ok();
    let is_toml = files::extension(path) == "toml";
    match (is_name || is_toml).then(|| catalog.list(&text)) {
        Some(Ok(list)) => Ok(Contents::of_list(&list)),
        Some(Err(error)) if is_name && !path.exists() && path.extension().is_none() => {
            Err(anyhow!(error).context(format!("there is no file {text}")))
        }
        _ => word_file::read(path, hints),
    }
}

pub(super) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let named_after = args.out.as_ref().unwrap_or(&args.files[0]);
    if args.name.is_none() && args.out.is_none() && named_after == "-" {
        bail!("standard input has no name to give the list; add --name NAME");
    }
    let name = args.name.unwrap_or_else(|| name_after(named_after));
    let options = ImportOptions { name, ..args.options };
    let name = &options.name;
    let path = args.out.clone().map_or_else(|| catalog.home_path(Kind::List, name), Ok)?;
    if path.is_file() && !args.force {
        bail!(
            "{} already exists. Choose another {}, or add --force to replace it; games played on \
             the old list could then no longer be verified",
            path.display(),
            if args.out.is_some() { "--out" } else { "--name" }
        );
    }

    let answers = args.files.iter().map(|path| word_file::read(path, &args.hints));
    let allowed = args.allowed.iter().map(|path| read_allowed(catalog, path, &args.hints));
    let sources: Result<Vec<_>> = answers.chain(allowed).collect();
    let sources = sources.map_err(|error| match error.downcast_ref() {
        Some(ImportError::Encoding(_) | ImportError::AffixEncoding(..)) => {
            anyhow!("{error:#}, or name its encoding, as in --encoding windows-1252")
        }
        _ => error,
    })?;
    let (answers, allowed) = sources.split_at(args.files.len());
    let import = import::import(answers, allowed, &options)?;
    if import.toml.len() as u64 > Limit::TOML.bytes() {
        bail!("the list would be too large: the limit for {}", Limit::TOML);
    }
    let write = if args.force { files::write } else { files::create };
    write(&path, import.toml.as_bytes())?;

    if args.out.is_none() && Kind::List.built_in(name).is_some() {
        let scope = "in every ruleset that uses it";
        output::warning(format!("this list now hides the built-in `{name}`, {scope}"));
    }
    let read = args.files.iter().chain(&args.allowed).zip(&sources).map(|(path, contents)| {
        let entries = count(contents.items.len(), "entry", "entries");
        ("Read", format!("{entries} from {} ({})", path.display(), contents.format))
    });
    let mut lines = Vec::from_iter(read.chain(import.report));
    let list = args.out.map_or(name.to_string(), |path| output::quoted(&path));
    lines.push(("Wrote", path.display().to_string()));
    lines.push(("Play", format!("polydle play wordle --words {list}")));
    let lines = lines.iter().map(|(label, text)| format!("{label:<8} {}", printable(text)));
    Ok(output::print(Vec::from_iter(lines).join("\n"))?)
}
