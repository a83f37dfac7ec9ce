//! The results of `--all`, and the file that keeps them from one run to the next.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use crate::catalog::files::{self, Limit};
use crate::cli::output;
use polydle_core::text::decode;
use polydle_core::words::{Word, WordList};
use polydle_solver::solve::{Figures, Report};

/// A line for each word of the largest list.
const LIMIT: Limit = Limit::new("a table of openers", 512);
const LINE_START: &str = r#"{"opener":"#;

/// One opener's result.
#[derive(Deserialize)]
pub(super) struct Entry {
    #[serde(flatten)]
    pub figures: Figures,
    table: String,
    /// As it was first written, with its line end.
    #[serde(skip)]
    pub line: String,
}

pub(super) struct Results<'a> {
    list: &'a WordList,
    entries: BTreeMap<Word, Entry>,
    file: Option<(File, &'a Path)>,
}

impl<'a> Results<'a> {
    /// Reads what `path` holds, if it exists. Every line must be of the table with `fingerprint`.
    pub fn open(list: &'a WordList, fingerprint: &str, path: Option<&'a Path>) -> Result<Self> {
        let mut results = Self { list, entries: BTreeMap::new(), file: None };
        let Some(path) = path else { return Ok(results) };
        let own = "such as table.jsonl";
        ensure!(path != "-", "standard output is taken, so --resume needs a file, {own}");
        let stored = if path.exists() { Some(files::read(path, LIMIT)?) } else { None };
        let text = decode(stored.as_deref().unwrap_or_default())
            .with_context(|| path.display().to_string())?;
        let mut kept = String::new();
        for (number, line) in (1..).zip(text.split_inclusive('\n')) {
            // A run that was killed may have left half a line.
            let is_cut = !line.ends_with('\n')
                && (line.starts_with(LINE_START) || LINE_START.starts_with(line));
            let place = format!("{}, line {number}", path.display());
            match results.parse(line) {
                Some((word, entry)) if entry.table == fingerprint => {
                    kept.push_str(&entry.line);
                    results.entries.insert(word, entry);
                }
                None if is_cut || line.trim().is_empty() => {}
                _ if serde_json::from_str::<Entry>(line).is_ok() => bail!(
                    "{place} is from a table with other words, rules, rows, weights or breadth; \
                     give the flags that it was made with, or another file"
                ),
                _ => bail!(
                    "{place} is not a result of `solve --all`; give --resume a file of its own, {own}"
                ),
            }
        }
        if stored.as_deref() != Some(kept.as_bytes()) {
            files::write(path, kept.as_bytes())?;
        }
        let file = File::options().append(true).open(path);
        results.file =
            Some((file.with_context(|| format!("cannot write {}", path.display()))?, path));
        Ok(results)
    }

    fn parse(&self, line: &str) -> Option<(Word, Entry)> {
        let entry: Entry = serde_json::from_str(line).ok()?;
        let word = self.list.find(entry.figures.opener.as_deref()?).ok()?;
        // Written out again, nothing in it can steer a terminal.
        let is_plain = !line.trim().chars().any(polydle_core::text::is_unprintable);
        is_plain.then(|| (word, Entry { line: format!("{}\n", line.trim()), ..entry }))
    }

    pub fn has(&self, opener: Word) -> bool {
        self.entries.contains_key(&opener)
    }

    pub fn add(&mut self, report: &Report<'_>) -> Result<()> {
        let mut line = Vec::new();
        output::json(&mut line, report)?;
        // Read back, it sorts just as it would after a restart.
        self.entries.extend(self.parse(str::from_utf8(&line)?));
        if let Some((file, path)) = &mut self.file {
            file.write_all(&line).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }

    /// Best first, and in the list's order among equals.
    pub fn sorted(&self) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries.values().collect();
        let mean = |entry: &Entry| entry.figures.mean.unwrap_or(f64::INFINITY);
        entries.sort_by(|one, other| mean(one).total_cmp(&mean(other)));
        entries
    }
}
