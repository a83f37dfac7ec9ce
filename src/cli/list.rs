use std::io::{self, Write};

use anyhow::Result;
use console::Term;
use serde_json::Value;

use super::options::kind_parser;
use super::output;
use super::table::Table;
use crate::catalog::{Catalog, Installed, Kind};
use polydle_core::text::{printable, thousands};

/// Descriptions are cut to the terminal, but not below this width, or the facts would go too.
const MIN_WIDTH: usize = 80;

/// Show every ruleset, word list, pack and script that is installed, and where it is from
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  polydle list\n  polydle list bots\n  polydle list lists --json"
)]
pub(crate) struct Args {
    /// Show only one kind
    #[arg(ignore_case = true, value_parser = kind_parser(true, None))]
    kind: Option<Kind>,
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
}

/// `columns` are the headings of its facts.
fn cells(file: &Installed, columns: &[&str]) -> Vec<String> {
    let cell = |heading: &&str| match &file.facts[heading.trim_start_matches('>')] {
        Value::Number(number) => thousands(number),
        text => text.as_str().unwrap_or_default().to_owned(),
    };
    let facts = columns.iter().map(cell).collect();
    let from = if file.path.is_some() { "home" } else { "built in" };
    let description = match (&file.problem, file.hidden) {
        (Some(_), _) => "(broken: `polydle check` says why)",
        (None, true) => "(hidden by the one at home)",
        (None, false) => file.description.as_deref().unwrap_or_default(),
    };
    [vec![file.name.to_string()], facts, vec![from.into(), description.into()]].concat()
}

fn write_section(out: &mut impl Write, kind: Kind, files: &[Installed]) -> io::Result<()> {
    let columns: &[&str] = match kind {
        Kind::Ruleset => &[">boards", ">guesses", "words"],
        Kind::List => &[">length", ">answers", ">accepted", "fingerprint"],
        Kind::Pack => &[">puzzles"],
        _ => &[],
    };
    let mut table = Table::new([&[kind.noun()], columns, &["from", "description"]].concat());
    files.iter().for_each(|file| table.row(cells(file, columns)));
    let width = Term::stdout().size_checked().map_or(usize::MAX, |(_, width)| width.into());
    for line in table.to_string().lines() {
        writeln!(out, "{}", console::truncate_str(line, width.max(MIN_WIDTH), "…"))?;
    }
    writeln!(out)?;

    let mut credits: Vec<(Vec<&str>, &str)> = Vec::new();
    for file in files {
        let Value::String(credit) = &file.facts["credit"] else { continue };
        match credits.iter_mut().find(|(_, known)| known == credit) {
            Some((names, _)) => names.push(file.name.as_str()),
            None => credits.push((vec![file.name.as_str()], credit)),
        }
    }
    for (names, credit) in &credits {
        let text = format!("{}: {}", names.join(", "), printable(credit));
        let options = textwrap::Options::new(MIN_WIDTH).subsequent_indent("  ");
        writeln!(out, "{}", textwrap::fill(&text, options))?;
    }
    if credits.is_empty() { Ok(()) } else { writeln!(out) }
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let mut out = output::stdout();
    for kind in args.kind.map_or(Kind::ALL.to_vec(), |kind| vec![kind]) {
        let files = catalog.installed(kind);
        if args.json {
            files.iter().try_for_each(|file| output::json(&mut out, file))?;
        } else if !files.is_empty() || args.kind.is_some() {
            write_section(&mut out, kind, &files)?;
        }
    }
    if !args.json {
        let home = catalog.home().map(|home| home.display().to_string());
        writeln!(out, "home: {}", printable(&home.unwrap_or_else(|error| error.to_string())))?;
    }
    Ok(out.flush()?)
}
