//! `--weights FILE`, which makes some answers likelier than others.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail};

use super::output;
use super::word_file;
use crate::catalog::import::{Contents, FormatHints};
use polydle_core::text::{excerpt, thousands};
use polydle_core::words::{Weights, Word, WordList};

// A plain comment: clap would make a doc comment the help of the whole command.
#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct WeightsOption {
    /// Make some answers likelier, by a file of words and counts
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl WeightsOption {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.weights.as_deref()
    }

    /// The weights of `list`'s answers, if the flag was given.
    pub(crate) fn read(&self, list: &WordList) -> anyhow::Result<Option<Arc<Weights>>> {
        let Some(path) = self.path() else {
            return Ok(None);
        };
        // Words of digits look like counts, so they are taken to come first.
        let is_number = |&word: &Word| list.text(word).bytes().all(|byte| byte.is_ascii_digit());
        let column = list.answers().iter().all(is_number).then(|| "1".to_owned());
        let contents = word_file::read(path, &FormatHints { column, ..FormatHints::default() })?;
        let weights = weigh(&contents, list, path).with_context(|| path.display().to_string())?;
        Ok(Some(Arc::new(weights)))
    }
}

fn weigh(contents: &Contents, list: &WordList, path: &Path) -> anyhow::Result<Weights> {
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
