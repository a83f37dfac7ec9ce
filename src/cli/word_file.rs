//! Files of words: for `words import`, and for `--weights`, which makes some answers likelier.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::output;
use crate::catalog::files::{self, Limit};
use crate::catalog::import::{Contents, FormatHints};
use polydle_core::text::{excerpt, thousands};
use polydle_core::words::{Weights, Word, WordList};

const SOURCE_LIMIT: Limit = Limit::new("a file to import", 128);

/// The file at `path`, or standard input for `-`.
pub(super) fn read(path: &Path, hints: &FormatHints) -> Result<Contents> {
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
fn affix_file(dictionary: &Path) -> Result<Vec<u8>> {
    let paths = ["aff", "AFF"].map(|extension| dictionary.with_extension(extension));
    let path = paths.iter().find(|path| path.exists());
    Ok(path.map(|path| files::read(path, SOURCE_LIMIT)).transpose()?.unwrap_or_default())
}

// A plain comment: clap would make a doc comment the help of the whole command.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct WeightsOption {
    /// Make some answers likelier, by a file of words and counts
    #[arg(id = "weights", long, value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl WeightsOption {
    /// The weights of `list`'s answers, if the flag was given.
    pub fn read(&self, list: &WordList) -> Result<Option<Arc<Weights>>> {
        let Some(path) = &self.path else { return Ok(None) };
        // Words of digits look like counts, so they are taken to come first.
        let is_number = |&word: &Word| list.text(word).bytes().all(|byte| byte.is_ascii_digit());
        let column = list.answers().iter().all(is_number).then(|| "1".to_owned());
        let contents = read(path, &FormatHints { column, ..FormatHints::default() })?;
        let weights = weigh(&contents, list, path).with_context(|| path.display().to_string())?;
        Ok(Some(Arc::new(weights)))
    }
}

fn weigh(contents: &Contents, list: &WordList, path: &Path) -> Result<Weights> {
    if contents.items.iter().all(|item| item.frequency.is_none()) {
        bail!("there are no counts; write a word and its count on each line, such as `plant,120`");
    }
    let mut counts = Vec::new();
    for item in contents.items.iter() {
        let Some(word) = list.find(item.text).ok().filter(|&word| list.is_answer(word)) else {
            continue;
        };
        let text = || excerpt(item.text);
        match item.frequency {
            Some(count) if count.is_finite() && count >= 0.0 => counts.push((word, count)),
            Some(count) if count < 0.0 => {
                bail!("\"{}\" has a rank or a negative number; weights need a count", text())
            }
            _ => bail!("\"{}\" has no count that can be read as a number", text()),
        }
    }
    let counted: HashSet<_> = counts.iter().map(|&(word, _)| word).collect();
    let Some(weights) = Weights::new(list, counts) else {
        bail!("no answer of {} has a count above 0", list.name());
    };
    let mut unlisted = list.answers().iter().filter(|word| !counted.contains(word));
    if let Some(&first) = unlisted.next() {
        output::notice(format!(
            "{} leaves out {} of the {} answers, such as {}; each counts {}",
            path.display(),
            thousands(1 + unlisted.count()),
            thousands(list.answers().len()),
            list.capitals(first),
            weights.as_count(weights.of(first)),
        ));
    }
    Ok(weights)
}
