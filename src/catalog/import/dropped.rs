//! What an import leaves out, and why.

use std::collections::BTreeMap;
use std::fmt;

use polydle_core::text::{excerpt, thousands};

const EXAMPLES: usize = 3;

/// Why an item is not in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DropReason {
    /// It has a digit, a space or punctuation.
    NotLetters,
    /// It does not have this many tiles.
    NotOfLength(usize),
    /// It has a letter of another script than most words do, so it could not be typed.
    OtherScript,
    /// Its dictionary has it only as a part of other words.
    Fragment,
    /// It is probably a name or an abbreviation.
    Capitalized,
    /// It is in the list already, perhaps spelt otherwise.
    Repeat,
}

impl fmt::Display for DropReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotLetters => f.write_str("not all letters"),
            Self::NotOfLength(length) => write!(f, "not {length} letters long"),
            Self::OtherScript => f.write_str("with letters of another script"),
            Self::Fragment => f.write_str("marked as no word on its own"),
            Self::Capitalized => f.write_str("capitalised like a name"),
            Self::Repeat => f.write_str("repeated"),
        }
    }
}

/// For each reason, how many items were dropped and the first few of them.
#[derive(Debug, Default)]
pub struct Dropped(pub BTreeMap<DropReason, (usize, Vec<String>)>);

impl Dropped {
    pub(super) fn add(&mut self, reason: DropReason, text: &str) {
        let (count, examples) = self.0.entry(reason).or_default();
        *count += 1;
        if examples.len() < EXAMPLES {
            examples.push(excerpt(text));
        }
    }

    /// The reasons as the end of a sentence.
    pub(super) fn summary(&self) -> String {
        let part = |(reason, (count, examples)): (&DropReason, &(usize, Vec<String>))| {
            format!("{} {reason} ({})", thousands(count), examples.join(", "))
        };
        match self.0.iter().map(part).collect::<Vec<_>>() {
            parts if parts.is_empty() => ": there are no words to choose from".to_owned(),
            parts => format!(" after dropping {}", parts.join("; ")),
        }
    }
}
