//! What an import says that it did.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::cli::output;
use crate::import::{Contents, DropReason, Import, ImportOptions, without_accent};
use crate::text::{count, excerpt, printable, thousands};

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
        let Import { list, dropped, fold, inflections, .. } = self.import;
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
        let further = list.accepted_count() - list.answers().len();
        lines.push((
            "Kept",
            format!(
                "{} of {} letters: {} and {}",
                count(list.accepted_count(), "word", "words"),
                list.length(),
                count(list.answers().len(), "answer", "answers"),
                count(further, "further guess", "further guesses"),
            ),
        ));
        lines.push(("Letters", self.letters().collect::<Vec<_>>().join(" ")));
        if !fold.is_empty() {
            let pairs: Vec<_> =
                fold.iter().map(|(typed, counts_as)| format!("{typed}={counts_as}")).collect();
            lines.push(("Folded", pairs.join(" ")));
        }
        lines.extend(self.tips().into_iter().map(|tip| ("Tip", tip)));
        lines.push(("Wrote", self.path.display().to_string()));
        lines.push(("Play", format!("polydle play wordle --words {}", self.argument())));
        lines
    }

    fn letters(&self) -> impl Iterator<Item = &str> {
        let alphabet = self.import.list.alphabet();
        alphabet.tiles().map(|tile| alphabet.text(tile))
    }

    /// The choices that were made for the user, and how to make them otherwise.
    fn tips(&self) -> Vec<String> {
        let mut tips = self.import.tips.clone();
        if self.sources.iter().any(|(_, it)| it.is_latin1_assumed) {
            tips.push(
                "if the letters look wrong, name the encoding, as in --encoding windows-1250"
                    .to_owned(),
            );
        }
        let was_dropped = |reason| self.import.dropped.0.contains_key(&reason);
        if self.options.length.is_none()
            && was_dropped(DropReason::NotOfLength(self.import.list.length()))
        {
            tips.push("--length N keeps words of another length".to_owned());
        }
        if self.options.keep_capitalized.is_none() && was_dropped(DropReason::Capitalized) {
            tips.push("--capitalized keep takes capitalised words too, as German needs".to_owned());
        }
        let accented = self
            .letters()
            .find_map(|letter| Some((letter, without_accent(letter.chars().next()?)?)));
        if let Some((letter, plain)) = accented.filter(|_| !self.options.fold_accents) {
            tips.push(format!(
                "{letter} is a letter of its own; --fold-accents would count it as {plain}"
            ));
        }
        tips.extend(self.tip_on_frequencies());
        tips
    }

    fn tip_on_frequencies(&self) -> Option<String> {
        let has_frequencies =
            |contents: &&Contents| contents.items.iter().any(|it| it.frequency.is_some());
        let mut tables =
            self.sources.iter().map(|(_, contents)| *contents).filter(has_frequencies).peekable();
        match (self.options.top, tables.peek()) {
            (None, None) => None,
            (None, Some(_)) => {
                Some("--top N makes answers of only the N commonest words".to_owned())
            }
            (Some(_), None) => {
                Some("there are no frequencies, so --top took the first words".to_owned())
            }
            (Some(_), Some(_)) => {
                let mut lacking =
                    tables.flat_map(|contents| &contents.items).filter(|it| it.frequency.is_none());
                let first = excerpt(&lacking.next()?.text);
                let entries = count(1 + lacking.count(), "entry", "entries");
                Some(format!(
                    "--top took as rarest {entries} with no number for a frequency, such as {first}"
                ))
            }
        }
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
