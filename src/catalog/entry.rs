//! A file that the catalog knows of, before and after it is read.

use std::fmt;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use toml_parser::lexer::TokenKind::{Comment, Newline, Whitespace};

use super::{CatalogError, Kind, built_in_under, files};
use polydle_core::text::{MAX_NAME_LENGTH, Name, Source};
use polydle_core::words::MAX_WORDS;

/// Where a file was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    Home(PathBuf),
    /// Given by its path.
    Path(PathBuf),
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn => None,
            Self::Home(path) | Self::Path(path) => Some(path),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.write_str("built in"),
        }
    }
}

/// A file that has been found, but not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: Kind,
    /// The file's name without its extension.
    pub name: Name,
    pub origin: Origin,
}

impl Entry {
    /// The file at `path`, under the valid name closest to its own.
    pub fn at(kind: Kind, path: &Path) -> Self {
        Self { kind, name: name_after(path), origin: Origin::Path(path.to_owned()) }
    }

    pub fn read(&self) -> Result<Source, CatalogError> {
        let source = match self.origin.path() {
            Some(path) => files::read_text(path, self.kind.limit())?,
            None => (self.kind.built_in(&self.name))
                .ok_or_else(|| CatalogError::unknown(self.kind, self.name.as_str(), []))?,
        };
        if !self.kind.is_script() && has_too_many_values(source.text()) {
            return Err(CatalogError::TooManyValues(source.origin().to_owned()));
        }
        Ok(source)
    }
}

/// Parsing takes some 150 bytes for each value, so a TOML file of the largest size could fill the
/// memory before its words were counted. Counting its tokens takes none.
fn has_too_many_values(toml: &str) -> bool {
    // Each word has its comma, and every answer may be repeated among the allowed words.
    const MAX_TOKENS: usize = 4 * MAX_WORDS + 10_000;
    let tokens = toml_parser::Source::new(toml).lex().map(|token| token.kind());
    let mut counted = tokens.filter(|kind| !matches!(kind, Whitespace | Newline | Comment));
    toml.len() > MAX_TOKENS && counted.nth(MAX_TOKENS).is_some()
}

/// The valid name closest to a file's: `My Bot (2).lua` gives `my-bot-2`.
pub fn name_after(path: &Path) -> Name {
    let stem = files::name_as_meant(path).file_stem().unwrap_or_default().to_string_lossy();
    let parts = stem.split(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let name: String = parts.join("-").chars().take(MAX_NAME_LENGTH).collect();
    name.parse().unwrap_or_else(|_| "unnamed".parse().expect("this is a valid name"))
}

pub(super) fn built_in_entries(kind: Kind) -> Vec<Entry> {
    let paths = built_in_under(kind.folder()).map(|(path, _)| Path::new(path));
    let paths = paths.filter(|path| path.parent() == Some(Path::new(kind.folder())));
    let entry = |path: &Path| Entry { kind, name: name_after(path), origin: Origin::BuiltIn };
    sorted(paths.filter(|path| has_extension(path, kind)).map(entry))
}

/// The files of one kind at home.
pub(super) fn home_entries(kind: Kind, folder: &Path) -> io::Result<Vec<Entry>> {
    let paths = fs::read_dir(folder)?.flatten().map(|file| file.path());
    let entry = |path: PathBuf| Entry { kind, name: name_after(&path), origin: Origin::Home(path) };
    Ok(sorted(paths.filter(|path| has_extension(path, kind) && !files::is_hidden(path)).map(entry)))
}

pub(super) fn has_extension(path: &Path, kind: Kind) -> bool {
    files::extension(path) == kind.extension()
}

fn sorted(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by(|a, b| (&a.name, a.origin.path()).cmp(&(&b.name, b.origin.path())));
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_file_name_gives_a_valid_name() {
        let name = |path: &str| name_after(Path::new(path)).to_string();
        assert_eq!(name("bots/My Bot (2).lua"), "my-bot-2");
        assert_eq!(name("wordle-2021.v2.toml"), "wordle-2021.v2");
        assert_eq!(name("言葉.toml"), "unnamed");
        assert_eq!(name(&"x".repeat(100)), "x".repeat(64));
    }
}
