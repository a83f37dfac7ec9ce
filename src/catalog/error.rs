//! Why a file could not be found, read or understood.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::Kind;
use super::files::explain;
use polydle_core::text::{Mistakes, Name, excerpt, nearest};
use polydle_lua::ScriptError;

/// Why the catalog could not supply something. It is `Clone` because failures are cached too.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CatalogError {
    /// Nothing has the name.
    #[error("{message}")]
    Unknown { message: String },
    #[error("{message}")]
    Unreadable { message: String, cause: ErrorKind },
    /// The file is there, but is not what it should be.
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Script(#[from] ScriptError),
    #[error("there is no home folder; set POLYDLE_HOME to a folder for polydle's files")]
    NoHome,
}

impl CatalogError {
    pub(super) fn unknown(kind: Kind, name: &str, known: impl IntoIterator<Item = Name>) -> Self {
        let known: BTreeSet<Name> = known.into_iter().collect();
        let known = Vec::from_iter(known.iter().map(Name::as_str));
        let advice = match (&known[..], nearest(name, known.iter().copied())) {
            ([only], _) => format!("did you mean `{only}`?"),
            (all, None) if !(1..=12).contains(&all.len()) => {
                "`polydle list` shows those installed".into()
            }
            _ => advice(name, &known),
        };
        let (noun, name) = (kind.noun(), excerpt(name));
        Self::Unknown { message: format!("there is no {noun} named `{name}`; {advice}") }
    }

    pub fn unreadable(path: &Path, cause: io::Error) -> Self {
        let message = format!("cannot read {}: {}", path.display(), explain(&cause));
        Self::Unreadable { message, cause: cause.kind() }
    }

    /// Whether the thing is not there at all, as opposed to there but broken.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Unknown { .. } | Self::Unreadable { cause: ErrorKind::NotFound, .. })
    }
}

impl From<Mistakes> for CatalogError {
    fn from(mistakes: Mistakes) -> Self {
        Self::Invalid(mistakes.to_string())
    }
}

/// What to tell someone who has `typed` none of the `choices`.
pub fn advice(typed: &str, choices: &[&str]) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("choose from {}", choices.join(", ")),
    }
}
