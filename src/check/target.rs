//! Works out which files to check, and what each is meant to be.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use walkdir::WalkDir;

use crate::bots::command_for;
use crate::catalog::{Catalog, CatalogError, Entry, Kind, Origin, editor_files, files};
use polydle_core::text::{Fields, Name, Source, excerpt, nearest};
use polydle_solver::Tree;

const LIST_KEYS: &str = "answers allowed alphabet keyboard fold credit";
const RULESET_KEYS: &str = "words feedback boards guesses difficulty sequence prefilled adversary";
const GROUP_KEYS: &str = "site rank_by missed loss drop_worst least_games seasons score date_order";

pub enum Target {
    Known(Entry),
    /// A script whose hooks must tell its kind.
    Script(PathBuf),
    Settings(PathBuf),
    /// Another site's statistics, as `log --totals` keeps them.
    Totals(PathBuf),
    Tree(PathBuf),
}

impl Target {
    /// What the report calls it.
    pub fn label(&self) -> String {
        match self {
            Self::Known(Entry { origin: Origin::BuiltIn, name, .. }) => name.to_string(),
            Self::Known(entry) => entry.origin.to_string(),
            Self::Script(path) | Self::Settings(path) | Self::Totals(path) | Self::Tree(path) => {
                path.display().to_string()
            }
        }
    }

    /// What an argument stands for: a file, the files below a folder, or all that have a name.
    pub fn all_in(catalog: &Catalog, argument: &Path) -> anyhow::Result<Vec<Self>> {
        match argument.metadata() {
            Ok(found) if found.is_dir() => Self::in_folder(argument),
            Ok(_) if files::extension(argument) == "replay" => {
                bail!("{} is a replay; `polydle verify` checks those", argument.display())
            }
            Ok(_) if is_strategy(argument) => Ok(vec![Self::Tree(argument.to_owned())]),
            Ok(_) if let Some(target) = Self::recognize(argument) => Ok(vec![target]),
            _ if let Some(named) = Self::named(catalog, argument) => Ok(named),
            Ok(_) => Ok(vec![Self::best_guess(argument)?]),
            Err(cause) => Err(not_found(catalog, argument, cause)),
        }
    }

    fn in_folder(folder: &Path) -> anyhow::Result<Vec<Self>> {
        // The annotations that `new` writes for editors are Lua, but no scripts.
        let is_for_editors = |path: &Path| editor_files().any(|(name, _)| path.ends_with(name));
        let is_wanted = |file: &walkdir::DirEntry| {
            file.depth() == 0 || !files::is_hidden(file.path()) && !is_for_editors(file.path())
        };
        let mut targets = Vec::new();
        for file in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            targets.extend(Self::recognize(file?.path()));
        }
        Ok(targets)
    }

    fn named(catalog: &Catalog, argument: &Path) -> Option<Vec<Self>> {
        let name = argument.to_str()?.parse().ok()?;
        let entries = Kind::ALL.into_iter().filter_map(|kind| catalog.find_name(kind, &name));
        Some(Vec::from_iter(entries.map(Self::Known))).filter(|named| !named.is_empty())
    }

    /// What a file plainly is, by its name, its folder or its keys.
    fn recognize(path: &Path) -> Option<Self> {
        let extension = files::extension(path);
        let full_path = std::path::absolute(path).ok()?;
        let (folder, stem) = (full_path.parent()?, path.file_stem()?);
        let is_kept_here = |it: &Kind| it.extension() == extension && folder.ends_with(it.folder());
        match (extension.as_str(), Kind::ALL.into_iter().find(is_kept_here)) {
            (_, Some(kind)) => Some(Self::Known(Entry::at(kind, path))),
            ("lua", _) => Some(Self::Script(path.to_owned())),
            ("tree", _) => Some(Self::Tree(path.to_owned())),
            ("toml", _) if stem == "settings" => Some(Self::Settings(path.to_owned())),
            ("toml", _) if folder.ends_with("totals") => Some(Self::Totals(path.to_owned())),
            ("toml", _) => Some(Self::Known(Entry::at(kind_by_keys(path)?, path))),
            _ => None,
        }
    }

    /// A file that was asked for by its path is checked as its likeliest kind, and not skipped.
    fn best_guess(path: &Path) -> anyhow::Result<Self> {
        let is_csv = files::extension(path) == "csv";
        if is_csv && files::read_text(path, Kind::Pack.limit()).is_ok_and(is_sheet) {
            return Ok(Self::Known(Entry::at(Kind::Pack, path)));
        }
        let is_toml = |source: Source| Fields::parse(&source).is_ok();
        // What was read from a pipe could not be read again.
        if path.is_file()
            && let Some(bot) = command_for(path)
            && !files::read_text(path, files::Limit::TOML).is_ok_and(is_toml)
        {
            bail!("{} is a program; `polydle arena {bot} --games 1` tries it", path.display());
        }
        Ok(Self::Known(Entry::at(kind_by_keys(path).unwrap_or(Kind::List), path)))
    }
}

/// A CSV file of words for a list has no clues or dates.
fn is_sheet(source: Source) -> bool {
    let top = source.text().lines().take(10).collect::<String>().to_lowercase();
    ["answer", "clue", "date"].iter().any(|heading| top.contains(heading))
}

/// A strategy may have any name. TOML is left out, since a heading starts like JSON.
fn is_strategy(path: &Path) -> bool {
    let is_one = |source: Source| Tree::resembles(source.text());
    files::extension(path) != "toml"
        && path.is_file()
        && kind_by_keys(path).is_none()
        && files::read_text(path, files::Limit::SCRIPT).is_ok_and(is_one)
}

fn not_found(catalog: &Catalog, argument: &Path, cause: std::io::Error) -> anyhow::Error {
    let text = argument.to_string_lossy();
    let names: Vec<Name> = Kind::ALL.into_iter().flat_map(|kind| catalog.names(kind)).collect();
    match nearest(&text, names.iter().map(Name::as_str)) {
        Some(it) => anyhow!("there is no file or name `{}`; did you mean `{it}`?", excerpt(&text)),
        None => CatalogError::unreadable(argument, cause).into(),
    }
}

/// Goes by how lines start, because the file may well not parse.
fn kind_by_keys(path: &Path) -> Option<Kind> {
    let bytes = files::read(path, files::Limit::TOML).ok()?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let keys = text.split(['\n', '\r']).filter_map(|line| Some(line.split_once('=')?.0.trim()));
    let keys: Vec<&str> = keys.take(100).collect();
    let votes = |known: &str| keys.iter().filter_map(|key| nearest(key, known.split(' '))).count();
    let group = votes(GROUP_KEYS) + usize::from(text.contains("[aliases]"));
    match (votes(LIST_KEYS), votes(RULESET_KEYS)) {
        _ if text.contains("[puzzle") => Some(Kind::Pack),
        (list, ruleset) if group > list.max(ruleset) => Some(Kind::Group),
        (0, 0) => None,
        (list, ruleset) if list >= ruleset => Some(Kind::List),
        _ => Some(Kind::Ruleset),
    }
}
