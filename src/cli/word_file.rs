//! Reads a file of words, for `words import` and `--weights`.

use std::io;
use std::path::Path;

use anyhow::Context;

use super::output;
use crate::catalog::files::{self, Limit};
use crate::catalog::import::{Contents, FormatHints};

const SOURCE_LIMIT: Limit = Limit::new("a file to import", 128);

/// The file at `path`, or standard input for `-`.
pub(super) fn read(path: &Path, hints: &FormatHints) -> anyhow::Result<Contents> {
    let bytes = if path == "-" {
        files::read_stream(io::stdin().lock(), Path::new("standard input"), SOURCE_LIMIT)?
    } else {
        files::read(path, SOURCE_LIMIT)?
    };
    let affix_file = (files::extension(path) == "dic").then(|| affix_file(path)).transpose()?;
    let contents = Contents::read(bytes, affix_file.as_deref(), hints)
        .with_context(|| path.display().to_string())?;
    if let Some(warning) = &contents.warning {
        output::warning(format!("{}: {warning}", path.display()));
    }
    Ok(contents)
}

/// A dictionary that has lost its affix file is a dictionary still.
fn affix_file(dictionary: &Path) -> anyhow::Result<Vec<u8>> {
    let paths = ["aff", "AFF"].map(|extension| dictionary.with_extension(extension));
    let path = paths.iter().find(|path| path.exists());
    Ok(path.map(|path| files::read(path, SOURCE_LIMIT)).transpose()?.unwrap_or_default())
}
