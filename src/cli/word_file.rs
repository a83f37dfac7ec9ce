//! Reads a file of words, for `words import` and `--weights`.

use std::io;
use std::path::Path;

use anyhow::Context;

use crate::catalog::files::{self, Limit};
use crate::import::{Contents, FormatHints};

const SOURCE_LIMIT: Limit = Limit::new("a file to import", 128);

/// The file at `path`, or standard input for `-`.
pub(super) fn read(path: &Path, hints: &FormatHints) -> anyhow::Result<Contents> {
    let bytes = if path == "-" {
        files::read_stream(io::stdin().lock(), Path::new("standard input"), SOURCE_LIMIT)?
    } else {
        files::read(path, SOURCE_LIMIT)?
    };
    // A dictionary that has lost its affix file is a dictionary still.
    let affix_file = (files::extension(path) == "dic")
        .then(|| files::read(&path.with_extension("aff"), SOURCE_LIMIT).unwrap_or_default());
    Contents::read(&bytes, affix_file.as_deref(), hints).with_context(|| path.display().to_string())
}
