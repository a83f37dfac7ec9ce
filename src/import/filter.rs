//! Decides which items become words, and keeps count of the rest.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::contents::{Item, ItemKind};
use super::spelling::Spelling;
use super::{Contents, ImportOptions};
use crate::text::{excerpt, thousands};
use crate::words::{MAX_LENGTH, MIN_LENGTH};

const USUAL_LENGTH: usize = 5;
const EXAMPLES: usize = 3;

/// Why an item is not in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DropReason {
    /// It has a digit, a space or punctuation.
    NotLetters,
    /// It does not have this many tiles.
    NotOfLength(usize),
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
    fn add(&mut self, reason: DropReason, item: &Item) {
        let (count, examples) = self.0.entry(reason).or_default();
        *count += 1;
        if examples.len() < EXAMPLES {
            examples.push(excerpt(&item.text));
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

/// The words that are kept, folded and sorted.
#[derive(Debug, Default)]
pub(super) struct Words {
    pub answers: Vec<String>,
    pub allowed: Vec<String>,
}

/// An item that is all letters.
struct Candidate<'a> {
    item: &'a Item,
    word: String,
    length: usize,
    may_be_answer: bool,
    is_name: bool,
}

pub(super) fn select_words(
    answers: &[Contents],
    allowed: &[Contents],
    spelling: &Spelling,
    options: &ImportOptions,
) -> (Words, Dropped) {
    let mut dropped = Dropped::default();
    let mut candidates = Vec::new();
    for (index, source) in answers.iter().chain(allowed).enumerate() {
        let spelt: Vec<_> = source.items.iter().map(|item| spelling.word(&item.text)).collect();
        let lengths = spelt.iter().map(|word| word.as_ref().map_or(0, |(_, length)| *length));
        let drops_names = options
            .keep_capitalized
            .map_or_else(|| is_dictionary(&source.items, lengths), |keep| !keep);
        for (item, word) in source.items.iter().zip(spelt) {
            let Some((word, length)) = word else {
                dropped.add(DropReason::NotLetters, item);
                continue;
            };
            let may_be_answer = index < answers.len() && item.kind == ItemKind::Word;
            let is_name = drops_names && has_capital(&item.text);
            candidates.push(Candidate { item, word, length, may_be_answer, is_name });
        }
    }

    let length = options.length.unwrap_or_else(|| {
        let lengths = candidates.iter().filter(|it| it.may_be_answer).map(|it| it.length);
        prevailing(lengths, 0.5)
            .filter(|it| (MIN_LENGTH..=MAX_LENGTH).contains(it))
            .unwrap_or(USUAL_LENGTH)
    });
    // Answers come first, and the commonest of them first, so a repeat never demotes a word.
    let frequency = |it: &Candidate| it.item.frequency.unwrap_or(f64::NEG_INFINITY);
    candidates.sort_by(|a, b| {
        b.may_be_answer.cmp(&a.may_be_answer).then(frequency(b).total_cmp(&frequency(a)))
    });

    let mut words = Words::default();
    let mut seen = HashSet::with_capacity(candidates.len());
    for candidate in &candidates {
        if candidate.length != length {
            dropped.add(DropReason::NotOfLength(length), candidate.item);
        } else if candidate.item.kind == ItemKind::Fragment {
            dropped.add(DropReason::Fragment, candidate.item);
        } else if candidate.is_name {
            dropped.add(DropReason::Capitalized, candidate.item);
        } else if !seen.insert(&candidate.word) {
            dropped.add(DropReason::Repeat, candidate.item);
        } else if candidate.may_be_answer && options.top.is_none_or(|top| words.answers.len() < top)
        {
            words.answers.push(candidate.word.clone());
        } else {
            words.allowed.push(candidate.word.clone());
        }
    }
    words.answers.sort_unstable();
    words.allowed.sort_unstable();
    (words, dropped)
}

/// In a dictionary a capital marks a name. In a list made for a game, with its one length, or in
/// a file that is mostly capitalised, it is only the way that someone typed.
fn is_dictionary(items: &[Item], lengths: impl Iterator<Item = usize>) -> bool {
    let capitalized = items.iter().filter(|item| has_capital(&item.text)).count();
    4 * capitalized < 3 * items.len() && prevailing(lengths, 0.9).is_none()
}

fn has_capital(text: &str) -> bool {
    text.contains(char::is_uppercase)
}

/// The length that more than `share` of the words have.
fn prevailing(lengths: impl Iterator<Item = usize>, share: f64) -> Option<usize> {
    let mut tally = BTreeMap::<usize, usize>::new();
    lengths.for_each(|length| *tally.entry(length).or_default() += 1);
    let needed = share * tally.values().sum::<usize>() as f64;
    tally.into_iter().find(|&(_, count)| count as f64 > needed).map(|(length, _)| length)
}
