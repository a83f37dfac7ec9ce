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
        let known = || known.iter().map(Name::as_str);
        let only = known().next().filter(|_| known().len() == 1);
        let advice = match nearest(name, known()).or(only) {
            Some(near) => format!("did you mean `{near}`?"),
            None if (1..=12).contains(&known().len()) => {
                format!("choose from {}", known().collect::<Vec<_>>().join(", "))
            }
            None => "`polydle list` shows those installed".to_owned(),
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
