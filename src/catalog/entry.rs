//! The kinds of file that are asked for by name, and where each file is.

use std::path::{Path, PathBuf};

use toml_parser::lexer::TokenKind::{Comment, Newline, Whitespace};

use super::files::{self, Limit};
use super::{CatalogError, Result};
use polydle_core::text::{MAX_NAME_LENGTH, Name, Source, thousands};
use polydle_core::words::MAX_WORDS;

/// What `build.rs` compiles in: the path in the repository and the text, sorted by path.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The path and text of each built-in file whose path starts with `prefix`.
pub fn built_in_under(prefix: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied().filter(move |(path, _)| path.starts_with(prefix))
}

/// The files that make an editor know the Lua API: the path below `scripts`, and the text.
pub fn editor_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = built_in_under("scripts/.luarc.json").chain(built_in_under("scripts/types/"));
    files.map(|(path, text)| (path.trim_start_matches("scripts/"), text))
}

/// A kind of file that the catalog finds. Each has a folder, the same at home and in the
/// repository.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Ruleset,
    List,
    Pack,
    Bot,
    Theme,
    Daily,
    Score,
    Feedback,
    /// A group's own rules for its league table.
    Group,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Ruleset,
        Self::List,
        Self::Pack,
        Self::Bot,
        Self::Theme,
        Self::Daily,
        Self::Score,
        Self::Feedback,
        Self::Group,
    ];

    fn spellings(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Ruleset => ("ruleset", "words/rulesets", &["ruleset", "rulesets", "rules"]),
            Self::List => ("word list", "words/lists", &["list", "lists", "words"]),
            Self::Pack => ("pack", "words/packs", &["pack", "packs"]),
            Self::Bot => ("bot", "scripts/bots", &["bot", "bots"]),
            Self::Theme => ("theme", "scripts/themes", &["theme", "themes"]),
            Self::Daily => ("daily script", "scripts/daily", &["daily", "daily"]),
            Self::Score => ("score script", "scripts/scores", &["score", "scores"]),
            Self::Feedback => ("feedback script", "scripts/feedback", &["feedback", "feedback"]),
            Self::Group => ("group", "groups", &["league", "groups", "group"]),
        }
    }

    /// What a user types for one, for several, and any other names.
    pub fn names(self) -> &'static [&'static str] {
        self.spellings().2
    }

    /// What messages call one.
    pub fn noun(self) -> &'static str {
        self.spellings().0
    }

    /// Where files of this kind are kept, with `/` between the parts.
    pub fn folder(self) -> &'static str {
        self.spellings().1
    }

    pub fn script_kind(self) -> Option<polydle_lua::Kind> {
        polydle_lua::Kind::ALL.into_iter().find(|&kind| Self::from(kind) == self)
    }

    pub fn is_script(self) -> bool {
        self.script_kind().is_some()
    }

    /// The path and the text of the built-in file of this kind and name.
    pub fn built_in(self, name: &Name) -> Option<Source> {
        let path = format!("{}/{name}.{}", self.folder(), self.extension());
        FILES.iter().find(|file| file.0 == path).map(|file| Source::new(file.0, file.1))
    }

    pub fn extension(self) -> &'static str {
        if self.is_script() { "lua" } else { "toml" }
    }

    pub fn limit(self) -> Limit {
        match self {
            Self::Pack => Limit::new("a pack", 16),
            _ if self.is_script() => Limit::SCRIPT,
            _ => Limit::TOML,
        }
    }

    /// None if a file in this kind's folder is something else.
    pub(super) fn at_home(self, path: PathBuf) -> Option<Entry> {
        let is_one = files::extension(&path) == self.extension() && !files::is_hidden(&path);
        is_one.then(|| Entry { kind: self, name: name_after(&path), origin: Origin::Home(path) })
    }

    pub(super) fn built_in_entries(self) -> Vec<Entry> {
        let paths = built_in_under(self.folder()).map(|(path, _)| PathBuf::from(path));
        let own = paths.filter(|path| path.parent() == Some(Path::new(self.folder())));
        let entry = |path| Some(Entry::built_in(self, self.at_home(path)?.name));
        let mut entries: Vec<Entry> = own.filter_map(entry).collect();
        entries.sort();
        entries
    }
}

impl From<polydle_lua::Kind> for Kind {
    fn from(kind: polydle_lua::Kind) -> Self {
        match kind {
            polydle_lua::Kind::Bot => Self::Bot,
            polydle_lua::Kind::Theme => Self::Theme,
            polydle_lua::Kind::Daily => Self::Daily,
            polydle_lua::Kind::Score => Self::Score,
            polydle_lua::Kind::Feedback => Self::Feedback,
        }
    }
}

/// Where a file was found.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, derive_more::Display)]
#[display("{}", self.path().unwrap_or(Path::new("built in")).display())]
pub enum Origin {
    BuiltIn,
    Home(PathBuf),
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

/// A file that has been found, but not read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

    pub(super) fn built_in(kind: Kind, name: Name) -> Self {
        Self { kind, name, origin: Origin::BuiltIn }
    }

    pub(super) fn is_built_in(&self) -> bool {
        self.origin == Origin::BuiltIn
    }

    pub fn read(&self) -> Result<Source> {
        let Self { kind, name, origin } = self;
        let unknown = || CatalogError::unknown(*kind, name.as_str(), []);
        let source = match origin.path() {
            Some(path) => files::read_text(path, kind.limit())?,
            None => kind.built_in(name).ok_or_else(unknown)?,
        };
        if !kind.is_script() && has_too_many_values(source.text()) {
            let limit = format!("the limit for a list is {} words", thousands(MAX_WORDS));
            return Err(CatalogError::Invalid(format!("{origin} has too many values: {limit}")));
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
