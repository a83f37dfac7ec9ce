//! `polydle bundle`, the first half of `crates/site/build`: it fills a fresh home folder.

use std::path::PathBuf;

use anyhow::{Result, bail};
use toml_edit::{DocumentMut, Item, Table};

use super::options::BotInputs;
use super::output;
use super::status::Status;
use crate::catalog::{Catalog, Entry, Kind, Origin, RuleOptions, files};
use crate::check::{Checker, Target};
use crate::player::home::{Home, Setting, Settings};
use polydle_core::text::Name;

/// The keys by which a ruleset or a pack gives another file.
const REFERENCES: [(&str, Kind); 3] =
    [("words", Kind::List), ("feedback", Kind::Feedback), ("rules", Kind::Ruleset)];

/// Check and install the files of a static site, and print the route of its front page
#[derive(clap::Args)]
#[command(hide = true, after_help = "Example:\n  polydle bundle trio.toml --rules trio")]
pub(crate) struct Args {
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Open on this ruleset, by name or path
    #[arg(long)]
    rules: Option<String>,
    /// Open on this pack, by name or path
    #[arg(long, conflicts_with = "rules")]
    pack: Option<String>,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let mut entries = Vec::new();
    for path in &args.paths {
        for target in Target::all_in(catalog, path)? {
            entries.push(match target {
                Target::Known(entry) => entry,
                Target::Script(path) => {
                    let script = catalog.script_of(&Entry::at(Kind::Bot, &path))?;
                    Entry::at(polydle_lua::Kind::of(&script)?.into(), &path)
                }
                other => bail!("{} is no list, ruleset, pack or script", other.label()),
            });
        }
    }
    // They may name each other, so none can be checked before all are in place.
    entries.iter().try_for_each(|entry| install(catalog, entry).map(drop))?;
    let mut front = "/".to_owned();
    if let Some(rules) = &args.rules {
        entries.push(catalog.find(Kind::Ruleset, rules)?);
        let rules = install(catalog, &entries[entries.len() - 1])?.to_string();
        Home::new(catalog)
            .store_settings(&Settings { rules, ..Settings::default() }, &[Setting::Rules])?;
    } else if let Some(pack) = &args.pack {
        entries.push(catalog.find(Kind::Pack, pack)?);
        front = format!("/?pack={}", install(catalog, &entries[entries.len() - 1])?);
    }

    let (changes, inputs) = (RuleOptions::default(), BotInputs::default());
    let checker = Checker::new(catalog, None, &changes, inputs.sweep(None))?;
    let faults = entries.into_iter().filter_map(|entry| checker.check(&Target::Known(entry)).err());
    if faults.flatten().inspect(output::error).count() > 0 {
        Status::Wrong.raise();
        return Ok(());
    }
    Ok(output::print(front)?)
}

/// Installs a file, and those that it gives by path. It then gives them by name.
fn install(catalog: &Catalog, entry: &Entry) -> Result<Name> {
    let Origin::Path(path) = &entry.origin else { return Ok(entry.name.clone()) };
    let (mut name, mut text) = (entry.name.clone(), entry.read()?.text().to_owned());
    if entry.kind == Kind::Pack && files::extension(path) != "toml" {
        bail!("make {0} a pack first: polydle new pack NAME --from {0}", path.display());
    }
    if let (false, Ok(mut document)) = (entry.kind.is_script(), text.parse::<DocumentMut>()) {
        let folder = path.parent().unwrap_or(path);
        name = document.get("name").and_then(|it| it.as_str()?.parse().ok()).unwrap_or(name);
        let install_references = |table: &mut Table| -> Result<()> {
            for (key, kind) in REFERENCES.into_iter().filter(|&(_, kind)| kind != entry.kind) {
                let given = table.get(key).and_then(Item::as_str).map(|it| it.replace('\\', "/"));
                // One that is not found is reported by the check, at its line.
                if let Some(Ok(entry)) = given.map(|it| catalog.find_from(folder, kind, &it)) {
                    table[key] = install(catalog, &entry)?.as_str().into();
                }
            }
            Ok(())
        };
        if matches!(entry.kind, Kind::Ruleset | Kind::Pack) {
            install_references(&mut document)?;
            let puzzles = document.get_mut("puzzle").and_then(Item::as_array_of_tables_mut);
            puzzles.into_iter().flat_map(|it| it.iter_mut()).try_for_each(install_references)?;
            text = document.to_string();
        }
    }
    let target = catalog.home_path(entry.kind, &name)?;
    if std::fs::read_to_string(&target).is_ok_and(|other| other != text) {
        bail!("{} is a second {} named {name}", path.display(), entry.kind.noun());
    }
    files::write(&target, text.as_bytes())?;
    Ok(name)
}
