//! `polydle words`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::{output, word_file};
use crate::catalog::files::{self, Limit};
use crate::catalog::import::{self, Contents, FormatHints, Import, ImportError, ImportOptions};
use crate::catalog::{Catalog, Kind, name_after};
use polydle_core::text::{Name, count, encoding_named, printable, thousands};
use polydle_core::words::{MAX_LENGTH, MIN_LENGTH};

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
    /// Keep words of this many letters [default: the length of most words, or else 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(MIN_LENGTH as i64..=MAX_LENGTH as i64))]
    length: Option<u8>,
    /// Make answers of only the N commonest words, by frequency or else by the file's order
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
    /// What to do with capitalised words [default: drop them from a dictionary, as names]
    #[arg(long, alias = "capitalised", value_name = "ACTION")]
    capitalized: Option<Action>,
    /// Write the list here, not at home
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace a list that is already there
    #[arg(long)]
    force: bool,
    /// A line about the list
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// Where the words come from, and their licence
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,

    /// Count accented letters as plain ones
    #[arg(long, help_heading = "Spelling")]
    fold_accents: bool,
    /// Count a character as others, such as ß=ss
    #[arg(long, value_name = "X=Y,…", value_delimiter = ',', value_parser = replacement, help_heading = "Spelling")]
    fold: Vec<(char, String)>,
    /// Letters in their own right, such as ñ,ch: each is one tile and keeps its accent
    #[arg(long, value_name = "X,…", value_delimiter = ',', help_heading = "Spelling")]
    letters: Vec<String>,
    /// Make a tile of each Korean jamo, and of each vowel sign in Thai or Hindi
    #[arg(long, help_heading = "Spelling")]
    split_syllables: bool,
    /// qwerty, qwertz, azerty, or rows of keys with spaces between the rows
    #[arg(long, value_name = "ROWS", help_heading = "Spelling")]
    keyboard: Option<String>,

    /// A table's column of words, by heading or number [default: worked out]
    #[arg(long, help_heading = "Reading")]
    column: Option<String>,
    /// Of several arrays in a file, the one of answers, by name or number [default: worked out]
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    array: Vec<String>,
    /// Of several arrays in a file, the one of further guesses
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    allowed_array: Vec<String>,
    /// Leave out the inflections of a Hunspell dictionary's stems
    #[arg(long, help_heading = "Reading")]
    stems_only: bool,
    /// The encoding of files without a byte order mark, such as latin1 or koi8-r [default: utf-8]
    #[arg(long, value_parser = encoding, help_heading = "Reading")]
    encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    Keep,
    Drop,
}

fn replacement(text: &str) -> Result<(char, String), String> {
    let text: String = text.trim().nfc().collect();
    let mut characters = text.chars();
    match (characters.next(), characters.as_str().strip_prefix('=')) {
        (Some(typed), Some(counts_as)) => Ok((typed, counts_as.to_owned())),
        _ => Err("write one character, `=` and what it counts as, such as ß=ss".to_owned()),
    }
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    encoding_named(label).ok_or(
        "try utf-8, utf-16, latin1, iso-8859-2, windows-1251, koi8-r, shift_jis or macintosh",
    )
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
    let options = ImportOptions {
        name: args.name.unwrap_or_else(|| name_after(named_after)),
        description: args.description,
        credit: args.credit,
        length: args.length.map(usize::from),
        top: args.top.map(usize::from),
        keep_capitalized: args.capitalized.map(|action| action == Action::Keep),
        letters: args.letters,
        split_syllables: args.split_syllables,
        stems_only: args.stems_only,
        fold_accents: args.fold_accents,
        fold: args.fold,
        keyboard: args.keyboard,
    };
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

    let (arrays, allowed_arrays) = (args.array, args.allowed_array);
    let hints =
        FormatHints { encoding: args.encoding, column: args.column, arrays, allowed_arrays };
    let answers = args.files.iter().map(|path| word_file::read(path, &hints));
    let allowed = args.allowed.iter().map(|path| read_allowed(catalog, path, &hints));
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
    let mut lines = Vec::from_iter(read.chain(report(&import)));
    let list = args.out.map_or(name.to_string(), |path| output::quoted(&path));
    lines.push(("Wrote", path.display().to_string()));
    lines.push(("Play", format!("polydle play wordle --words {list}")));
    let lines = lines.iter().map(|(label, text)| format!("{label:<8} {}", printable(text)));
    Ok(output::print(Vec::from_iter(lines).join("\n"))?)
}

/// What was kept and dropped: each line, after its label.
fn report(import: &Import) -> Vec<(&'static str, String)> {
    let Import { answers, guesses, length, alphabet, dropped, fold, inflections, tips, .. } =
        import;
    let mut lines = Vec::new();
    for (reason, (number, examples)) in &dropped.0 {
        let more = if *number > examples.len() { ", …" } else { "" };
        let (number, examples) = (thousands(number), examples.join(", "));
        lines.push(("Dropped", format!("{number} {reason}: {examples}{more}")));
    }
    if *inflections > 0 {
        let words = count(*inflections, "inflection", "inflections");
        let text = format!("{words} to the further guesses; --stems-only leaves them out");
        lines.push(("Added", text));
    }
    let words = count(answers + guesses, "word", "words");
    let answers = count(*answers, "answer", "answers");
    let guesses = count(*guesses, "further guess", "further guesses");
    lines.push(("Kept", format!("{words} of {length} letters: {answers} and {guesses}")));
    lines.push(("Letters", alphabet.join(" ")));
    let pairs = fold.iter().map(|(typed, counts_as)| format!("{typed}={counts_as}"));
    lines.extend((!fold.is_empty()).then(|| ("Folded", Vec::from_iter(pairs).join(" "))));
    lines.extend(tips.iter().map(|tip| ("Tip", tip.clone())));
    lines
}
