//! Where a replay was found.

use std::fmt;

/// A file and a line.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    /// Counts through all the files.
    pub order: usize,
    pub file: String,
    pub line: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.line)
    }
}
