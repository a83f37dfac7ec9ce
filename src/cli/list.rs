//! `polydle list`.

use std::io::{self, Write};

use serde::Serialize;

use super::table::Table;
use super::{Status, catalog, output};
use crate::catalog::{Catalog, CatalogError, Entry, Kind, Setup};
use crate::text::{Name, printable, thousands};
use crate::words::WordList;

/// Descriptions are cut to the terminal, but not below this width, or the facts would go too.
const MIN_WIDTH: usize = 80;

/// Show every ruleset, word list and script that is installed, and where it is from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle list\n  polydle list bots\n  polydle list lists --json"
)]
pub(crate) struct Args {
    /// Show only one kind
    #[arg(ignore_case = true)]
    kind: Option<Section>,
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Section {
    #[value(alias = "rules", alias = "ruleset")]
    Rulesets,
    #[value(alias = "words", alias = "list")]
    Lists,
    #[value(alias = "bot")]
    Bots,
    #[value(alias = "theme")]
    Themes,
    Daily,
    #[value(alias = "score")]
    Scores,
    #[value(alias = "group", alias = "league")]
    Groups,
}

impl Section {
    fn kind(self) -> Kind {
        match self {
            Self::Rulesets => Kind::Ruleset,
            Self::Lists => Kind::List,
            Self::Bots => Kind::Bot,
            Self::Themes => Kind::Theme,
            Self::Daily => Kind::Daily,
            Self::Scores => Kind::Score,
            Self::Groups => Kind::Group,
        }
    }
}

/// One installed file.
#[derive(Serialize)]
struct Installed {
    kind: &'static str,
    name: Name,
    /// Null for a built-in file.
    path: Option<String>,
    /// Whether an earlier file has the same name.
    hidden: bool,
    description: Option<String>,
    #[serde(flatten)]
    facts: Option<Facts>,
    /// Why it cannot be loaded.
    problem: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Facts {
    Ruleset {
        boards: usize,
        guesses: usize,
        words: Name,
    },
    List {
        length: usize,
        answers: usize,
        accepted: usize,
        fingerprint: String,
        credit: Option<String>,
    },
}

impl Installed {
    fn load(catalog: &Catalog, entry: &Entry, hidden: bool) -> Self {
        let (description, facts, problem) = match describe(catalog, entry) {
            Ok((description, facts)) => (description, facts, None),
            Err(error) => (None, None, Some(error.to_string())),
        };
        let path = entry.origin.path().map(|path| path.display().to_string());
        Self {
            kind: entry.kind.noun(),
            name: entry.name.clone(),
            path,
            hidden,
            description,
            facts,
            problem,
        }
    }

    fn cells(&self, kind: Kind) -> Vec<String> {
        let mut cells = vec![self.name.to_string()];
        match &self.facts {
            Some(Facts::Ruleset { boards, guesses, words }) => {
                cells.extend([boards.to_string(), guesses.to_string(), words.to_string()]);
            }
            Some(Facts::List { length, answers, accepted, fingerprint, .. }) => {
                cells.extend([
                    length.to_string(),
                    thousands(answers),
                    thousands(accepted),
                    fingerprint.clone(),
                ]);
            }
            None => cells.resize(headings(kind).len() - 2, String::new()),
        }
        cells.push(if self.path.is_some() { "home" } else { "built in" }.to_owned());
        cells.push(match (&self.problem, self.hidden) {
            (Some(_), _) => "(broken: `polydle check` says why)".to_owned(),
            (None, true) => "(hidden by the one at home)".to_owned(),
            (None, false) => self.description.clone().unwrap_or_default(),
        });
        cells
    }
}

fn describe(
    catalog: &Catalog,
    entry: &Entry,
) -> Result<(Option<String>, Option<Facts>), CatalogError> {
    Ok(match entry.kind {
        Kind::Ruleset => {
            let Setup { rules, list, description } = catalog.setup_of(entry)?;
            let (boards, guesses, words) = (rules.boards, rules.guesses, list.name().clone());
            (description, Some(Facts::Ruleset { boards, guesses, words }))
        }
        Kind::List => {
            let list = catalog.list_of(entry)?;
            (list.description().map(str::to_owned), Some(facts_of(&list)))
        }
        _ => (opening_comment(entry.read()?.text()), None),
    })
}

fn facts_of(list: &WordList) -> Facts {
    Facts::List {
        length: list.length(),
        answers: list.answers().len(),
        accepted: list.accepted_count(),
        fingerprint: list.fingerprint().to_string(),
        credit: list.credit().map(str::to_owned),
    }
}

/// The first sentence of the comment that a script starts with. Listing runs no script.
fn opening_comment(script: &str) -> Option<String> {
    let lines = script.trim_start().lines().map_while(|line| line.strip_prefix("--"));
    let lines = lines.map(|line| line.trim_matches(['-', '[', ']', ' ']));
    let text = lines
        .take_while(|line| !line.is_empty() && !line.starts_with('@'))
        .collect::<Vec<_>>()
        .join(" ");
    let sentence = text.split(". ").next()?.trim_end_matches('.');
    (!sentence.is_empty()).then(|| sentence.to_owned())
}

fn headings(kind: Kind) -> Vec<&'static str> {
    let facts: &[&str] = match kind {
        Kind::Ruleset => &[">boards", ">guesses", "words"],
        Kind::List => &[">length", ">answers", ">accepted", "fingerprint"],
        _ => &[],
    };
    [&[kind.noun()], facts, &["from", "description"]].concat()
}

fn installed(catalog: &Catalog, kind: Kind) -> Vec<Installed> {
    let entries = catalog.entries(kind);
    let load = |(index, entry): (usize, &Entry)| {
        let hidden = entries[..index].iter().any(|earlier| earlier.name == entry.name);
        Installed::load(catalog, entry, hidden)
    };
    entries.iter().enumerate().map(load).collect()
}

fn write_section(out: &mut impl Write, kind: Kind, files: &[Installed]) -> io::Result<()> {
    let mut table = Table::new(headings(kind));
    files.iter().for_each(|file| table.row(file.cells(kind)));
    let width =
        console::Term::stdout().size_checked().map_or(usize::MAX, |(_, width)| width.into());
    for line in table.to_string().lines() {
        writeln!(out, "{}", console::truncate_str(line, width.max(MIN_WIDTH), "…"))?;
    }
    writeln!(out)?;

    let mut credits: Vec<(Vec<&str>, &str)> = Vec::new();
    for file in files {
        let Some(Facts::List { credit: Some(credit), .. }) = &file.facts else { continue };
        match credits.iter_mut().find(|(_, known)| known == credit) {
            Some((names, _)) => names.push(file.name.as_str()),
            None => credits.push((vec![file.name.as_str()], credit)),
        }
    }
    for (names, credit) in &credits {
        let text = format!("{}: {}", names.join(", "), printable(credit));
        writeln!(
            out,
            "{}",
            textwrap::fill(&text, textwrap::Options::new(80).subsequent_indent("  "))
        )?;
    }
    if credits.is_empty() { Ok(()) } else { writeln!(out) }
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = catalog();
    let mut out = output::stdout();
    let kinds = args.kind.map_or(Kind::ALL.to_vec(), |section| vec![section.kind()]);
    for kind in kinds {
        let files = installed(&catalog, kind);
        if args.json {
            files.iter().try_for_each(|file| output::json(&mut out, file))?;
        } else if !files.is_empty() || args.kind.is_some() {
            write_section(&mut out, kind, &files)?;
        }
    }
    if !args.json {
        let home = catalog
            .home()
            .map_or_else(|error| error.to_string(), |home| home.display().to_string());
        writeln!(out, "home: {}", printable(&home))?;
    }
    out.flush()?;
    Ok(Status::Fine)
}
