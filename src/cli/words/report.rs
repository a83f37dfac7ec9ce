//! What an import says that it did.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::catalog::import::{Contents, Import, ImportOptions};
use crate::cli::output;
use polydle_core::text::{count, printable, thousands};

pub(super) struct ImportSummary<'a> {
    pub(super) sources: Vec<(&'a PathBuf, &'a Contents)>,
    pub(super) options: &'a ImportOptions,
    pub(super) import: &'a Import,
    pub(super) path: &'a Path,
    pub(super) is_installed: bool,
}

impl ImportSummary<'_> {
    /// Each line, after its label.
    fn lines(&self) -> Vec<(&'static str, String)> {
        let Import { answers, guesses, length, alphabet, dropped, fold, inflections, tips, .. } =
            self.import;
        let mut lines = Vec::new();
        for (path, contents) in &self.sources {
            let entries = count(contents.items.len(), "entry", "entries");
            lines
                .push(("Read", format!("{entries} from {} ({})", path.display(), contents.format)));
        }
        for (reason, (number, examples)) in &dropped.0 {
            let more = if *number > examples.len() { ", …" } else { "" };
            lines.push((
                "Dropped",
                format!("{} {reason}: {}{more}", thousands(number), examples.join(", ")),
            ));
        }
        if *inflections > 0 {
            let words = count(*inflections, "inflection", "inflections");
            lines.push((
                "Added",
                format!("{words} to the further guesses; --stems-only leaves them out"),
            ));
        }
        lines.push((
            "Kept",
            format!(
                "{} of {length} letters: {} and {}",
                count(answers + guesses, "word", "words"),
                count(*answers, "answer", "answers"),
                count(*guesses, "further guess", "further guesses"),
            ),
        ));
        lines.push(("Letters", alphabet.join(" ")));
        if !fold.is_empty() {
            let pairs: Vec<_> =
                fold.iter().map(|(typed, counts_as)| format!("{typed}={counts_as}")).collect();
            lines.push(("Folded", pairs.join(" ")));
        }
        lines.extend(tips.iter().map(|tip| ("Tip", tip.clone())));
        lines.push(("Wrote", self.path.display().to_string()));
        lines.push(("Play", format!("polydle play wordle --words {}", self.argument())));
        lines
    }

    /// What to type for this list.
    fn argument(&self) -> String {
        if self.is_installed { self.options.name.to_string() } else { output::quoted(self.path) }
    }
}

impl fmt::Display for ImportSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(label, text): (&str, String)| format!("{label:<8} {}", printable(&text));
        f.write_str(&self.lines().into_iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
