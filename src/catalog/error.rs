//! Why a file could not be found, read or understood.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Kind;
use super::limit::Limit;
use polydle_core::game::FeedbackId;
use polydle_core::text::{DecodeError, Mistakes, Name, excerpt, nearest, thousands};
use polydle_core::words::MAX_WORDS;
use polydle_lua::ScriptError;

/// Why the catalog could not supply something. It is `Clone` because failures are cached too.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CatalogError {
    #[error("there is no {} named `{name}`; {advice}", kind.noun())]
    Unknown { kind: Kind, name: String, advice: String },
    #[error("cannot read {}: {}", path.display(), explain(cause))]
    Unreadable { path: PathBuf, cause: Arc<io::Error> },
    #[error("{} is too large: the limit for {limit}", path.display())]
    TooLarge { path: PathBuf, limit: Limit },
    #[error("{}: {cause}", path.display())]
    NotText { path: PathBuf, cause: DecodeError },
    #[error("{0} is not a list's TOML file; `polydle words import` makes one from a file of words")]
    BareWords(String),
    #[error("{} is a whole workbook; save its sheet as CSV", .0.display())]
    Workbook(PathBuf),
    #[error("{0} has too many values: the limit for a list is {most} words", most = thousands(MAX_WORDS))]
    TooManyValues(String),
    #[error("{0}")]
    Mistakes(Arc<Mistakes>),
    #[error("{0}")]
    Script(#[from] ScriptError),
    #[error("the feedback script {0} is not here; give its file with --feedback")]
    NoFeedback(FeedbackId),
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
        Self::Unknown { kind, name: excerpt(name), advice }
    }

    pub fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: path.to_owned(), cause: Arc::new(cause) }
    }

    /// Whether the thing is not there at all, as opposed to there but broken.
    pub fn is_missing(&self) -> bool {
        match self {
            Self::Unknown { .. } => true,
            Self::Unreadable { cause, .. } => cause.kind() == io::ErrorKind::NotFound,
            _ => false,
        }
    }
}

impl From<Mistakes> for CatalogError {
    fn from(mistakes: Mistakes) -> Self {
        Self::Mistakes(Arc::new(mistakes))
    }
}

/// An I/O error as people want to read it: without `(os error 2)`.
pub fn explain(error: &io::Error) -> String {
    let text = error.to_string();
    let reason = text.split(" (os error").next().unwrap_or(&text);
    let mut letters = reason.chars();
    match letters.next() {
        Some(first) => first.to_lowercase().chain(letters).collect(),
        None => text,
    }
}
