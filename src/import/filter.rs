//! Decides which items become words, and keeps count of the rest.

use std::collections::{BTreeMap, HashSet};

use super::dropped::{DropReason, Dropped};
use super::item::{Item, ItemKind};
use super::spelling::Spelling;
use super::{Contents, ImportError, ImportOptions};
use crate::words::{MAX_LENGTH, MIN_LENGTH};

const USUAL_LENGTH: usize = 5;

/// The words that are kept, folded and sorted.
#[derive(Debug, Default)]
pub(super) struct Words {
    pub answers: Vec<String>,
    pub allowed: Vec<String>,
    /// How many of `allowed` only a dictionary's affixes make.
    pub inflections: usize,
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
) -> Result<(Words, Dropped), ImportError> {
    let mut dropped = Dropped::default();
    let (mut candidates, mut dictionaries) = (Vec::new(), Vec::new());
    for (index, source) in answers.iter().chain(allowed).enumerate() {
        let spelt: Vec<_> = source.items.iter().map(|item| spelling.word(&item.text)).collect();
        let lengths = spelt.iter().map(|word| word.as_ref().map_or(0, |(_, length)| *length));
        let drops_names = options
            .keep_capitalized
            .map_or_else(|| is_dictionary(&source.items, lengths), |keep| !keep);
        dictionaries.extend(
            source.dictionary.as_ref().filter(|_| !options.stems_only).map(|it| (it, drops_names)),
        );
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

    let (mut words, mut fragments) = (Words::default(), Vec::new());
    let mut seen = HashSet::with_capacity(candidates.len());
    for candidate in &candidates {
        if candidate.length != length {
            dropped.add(DropReason::NotOfLength(length), candidate.item);
        } else if candidate.item.kind == ItemKind::Fragment {
            fragments.push(candidate);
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
    // A tile may have several characters, so a word may have more of those than of tiles.
    let widest =
        candidates.iter().map(|it| it.item.text.chars().count().div_ceil(it.length.max(1)));
    let longest = length * widest.chain([spelling.longest_letter()]).max().unwrap_or(1);
    let mut inflections = HashSet::new();
    for (dictionary, drops_names) in dictionaries {
        inflections.extend(dictionary.inflections(longest, |text| {
            let (word, own_length) = spelling.word(text)?;
            let is_name = drops_names && has_capital(text);
            (own_length == length && !is_name && !seen.contains(&word)).then_some(word)
        })?);
    }
    for Candidate { word, item, .. } in fragments {
        // The same letters may be another stem, or its inflection.
        let is_kept = seen.contains(word) || inflections.contains(word);
        dropped.add(if is_kept { DropReason::Repeat } else { DropReason::Fragment }, item);
    }
    words.inflections = inflections.len();
    words.allowed.extend(inflections);
    words.answers.sort_unstable();
    words.allowed.sort_unstable();
    Ok((words, dropped))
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
