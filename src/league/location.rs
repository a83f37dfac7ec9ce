//! Where a game was found.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// A file and a line.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Location {
    /// Counts through all the files.
    #[serde(skip)]
    pub order: usize,
    #[serde(serialize_with = "as_text")]
    pub file: Arc<str>,
    pub line: usize,
}

fn as_text<S: Serializer>(file: &str, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(file)
}

impl Location {
    /// Without the file's folders, for output that is passed on.
    pub fn short(&self) -> String {
        format!("{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}
