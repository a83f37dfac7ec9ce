//! The kinds of file that are asked for by name.

use super::built_in;
use super::limit::Limit;
use polydle_core::text::{Name, Source};

/// A kind of file that the catalog finds. Each has a folder, the same at home and in the
/// repository.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// Where files of this kind are kept, with `/` between the parts.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Ruleset => "words/rulesets",
            Self::List => "words/lists",
            Self::Pack => "words/packs",
            Self::Bot => "scripts/bots",
            Self::Theme => "scripts/themes",
            Self::Daily => "scripts/daily",
            Self::Score => "scripts/scores",
            Self::Feedback => "scripts/feedback",
            Self::Group => "groups",
        }
    }

    /// What messages call one.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Ruleset => "ruleset",
            Self::List => "word list",
            Self::Pack => "pack",
            Self::Bot => "bot",
            Self::Theme => "theme",
            Self::Daily => "daily script",
            Self::Score => "score script",
            Self::Feedback => "feedback script",
            Self::Group => "group",
        }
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
        built_in(&path).map(|text| Source::new(path, text))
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
