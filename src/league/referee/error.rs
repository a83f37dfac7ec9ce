//! Why the referee does not do something.

pub(super) type Result<T> = std::result::Result<T, Error>;

/// No message holds a key, a seed or an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such {0}")]
    Missing(&'static str),
    #[error("{0}")]
    Conflict(String),
    #[error("the limit is {0} {1}")]
    Limit(usize, &'static str),
    #[error("the game has just changed; try again")]
    Stale,
    /// Nothing was changed.
    #[error("the league's database cannot be used: {0}")]
    Store(String),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Store(error.to_string())
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Store(crate::catalog::files::explain(&error))
    }
}

pub(super) fn invalid(why: impl ToString) -> Error {
    Error::Invalid(why.to_string())
}
