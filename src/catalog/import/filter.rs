//! Decides which items become words, and keeps count of the rest.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::hunspell::too_many_inflections;
use super::item::{Item, ItemKind, Items};
use super::spelling::Spelling;
use super::{Contents, ImportOptions, Result, refuse};
use polydle_core::text::{excerpt, thousands};
use polydle_core::words::{MAX_LENGTH, MAX_WORDS, MIN_LENGTH, prefix};

const USUAL_LENGTH: usize = 5;
const EXAMPLES: usize = 3;

/// Why an item is not in the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum DropReason {
    #[error("not all letters")]
    NotLetters,
    #[error("not {0} letters long")]
    NotOfLength(usize),
    /// It could not be typed.
    #[error("with letters of another script")]
    OtherScript,
    /// Its dictionary has it only as a part of other words.
    #[error("marked as no word on its own")]
    Fragment,
    #[error("capitalised like a name")]
    Capitalized,
    /// It is in the list already, perhaps spelt otherwise.
    #[error("repeated")]
    Repeat,
}

/// For each reason, how many items were dropped and the first few of them.
#[derive(Debug, Default)]
pub struct Dropped(pub BTreeMap<DropReason, (usize, Vec<String>)>);

impl Dropped {
    fn add(&mut self, reason: DropReason, text: &str) {
        let (count, examples) = self.0.entry(reason).or_default();
        *count += 1;
        if examples.len() < EXAMPLES {
            examples.push(excerpt(text));
        }
    }

    /// The reasons as the end of a sentence.
    pub(super) fn summary(&self) -> String {
        let parts = self.0.iter().map(|(reason, (count, examples))| {
            format!("{} {reason} ({})", thousands(count), examples.join(", "))
        });
        match Vec::from_iter(parts).join("; ").as_str() {
            "" => ": there are no words to choose from".to_owned(),
            parts => format!(" after dropping {parts}"),
        }
    }
}

/// The words that are kept, folded and sorted.
pub(super) struct Words {
    texts: Items,
    /// Places in `texts`: the answers, and then the further guesses.
    order: Vec<u32>,
    pub answers: usize,
    pub length: usize,
    /// How many of the further guesses only a dictionary's affixes make.
    pub inflections: usize,
}

impl Words {
    /// The answers, and then the further guesses.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.starting_at(0)
    }

    pub fn starting_at(&self, first: usize) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.order[first..].iter().map(|&index| self.texts.text(index as usize))
    }
}

/// Different words, up to one more than a list may have.
struct WordSet {
    words: Items,
    places: HashTable<u32>,
}

impl WordSet {
    fn find(&self, word: &str) -> Option<usize> {
        let is_it = |&place: &u32| self.words.text(place as usize) == word;
        self.places.find(FxBuildHasher.hash_one(word), is_it).map(|&place| place as usize)
    }

    /// False for a repeat, which can make its word an answer or commoner, but never the reverse.
    fn insert(&mut self, word: Item) -> bool {
        if let Some(place) = self.find(word.text) {
            if priority(word) > priority(self.words.get(place)) {
                self.words.update(place, word);
            }
            return false;
        }
        if self.words.len() <= MAX_WORDS {
            let hash = |&place: &u32| FxBuildHasher.hash_one(self.words.text(place as usize));
            let place = self.words.len() as u32;
            self.places.insert_unique(FxBuildHasher.hash_one(word.text), place, hash);
            self.words.push(word);
        }
        true
    }
}

fn priority(word: Item) -> (bool, f64) {
    (word.kind == ItemKind::Word, word.frequency.unwrap_or(f64::NEG_INFINITY))
}

pub(super) fn select_words(
    answers: &[Contents],
    allowed: &[Contents],
    spelling: &Spelling,
    options: &ImportOptions,
) -> Result<(Words, Dropped)> {
    let sources = || answers.iter().chain(allowed);
    // In tiles, or 0 for an item that is not all letters.
    let length_of = |item: Item| spelling.word(item.text).map_or(0, |(_, it)| it.min(255) as u8);
    let lengths =
        Vec::from_iter(sources().map(|it| Vec::from_iter(it.items.iter().map(length_of))));
    let length = options.length.unwrap_or_else(|| {
        let items = answers.iter().flat_map(|it| it.items.iter()).zip(lengths.iter().flatten());
        let lengths = items.filter(|(it, _)| it.kind == ItemKind::Word).map(|(_, it)| *it);
        prevailing(lengths.filter(|&it| it > 0), 0.5)
            .filter(|it| (MIN_LENGTH..=MAX_LENGTH).contains(it))
            .unwrap_or(USUAL_LENGTH)
    });

    let items = || sources().flat_map(|it| it.items.iter()).zip(lengths.iter().flatten());
    let fitting = || items().filter(|(_, own)| usize::from(**own) == length).map(|(item, _)| item);
    let sizes = fitting().take(MAX_WORDS + 1).map(|item| item.text.len());
    let (room, bytes) = sizes.fold((0, 0), |(room, bytes), size| (room + 1, bytes + size));
    let words = Items::with_capacity(room, bytes);
    let mut kept = WordSet { words, places: HashTable::with_capacity(room) };
    let (mut dropped, mut dictionaries) = (Dropped::default(), Vec::new());
    // A tile may have several characters, so a word may have more of those than of tiles.
    let mut widest_tile = spelling.longest_letter();
    for (index, (source, lengths)) in sources().zip(&lengths).enumerate() {
        let keeps_names =
            options.keep_capitalized.unwrap_or_else(|| !is_dictionary(&source.items, lengths));
        dictionaries.extend(source.dictionary.as_ref().map(|it| (it, keeps_names)));
        for (item, own_length) in source.items.iter().zip(lengths) {
            let own_length @ 1.. = usize::from(*own_length) else {
                dropped.add(DropReason::NotLetters, item.text);
                continue;
            };
            widest_tile = widest_tile.max(item.text.chars().count().div_ceil(own_length));
            if own_length != length {
                dropped.add(DropReason::NotOfLength(length), item.text);
                continue;
            }
            let word = spelling.fold(item.text);
            let kind = if index < answers.len() { item.kind } else { ItemKind::Guess };
            let frequency = options.top.and(item.frequency);
            if item.kind == ItemKind::Fragment {
                continue;
            } else if !keeps_names && has_capital(item.text) {
                dropped.add(DropReason::Capitalized, item.text);
            } else if spelling.has_other_script(&word) {
                dropped.add(DropReason::OtherScript, item.text);
            } else if !kept.insert(Item { text: &word, kind, frequency }) {
                dropped.add(DropReason::Repeat, item.text);
            }
        }
    }
    let listed = kept.words.len();
    if listed > MAX_WORDS {
        let most = thousands(MAX_WORDS);
        return refuse(format!("there are too many words: the limit for a list is {most}"));
    }
    for (dictionary, keeps_names) in dictionaries.into_iter().filter(|_| !options.stems_only) {
        dictionary.inflect(length * widest_tile, |text| {
            if let Some((word, own_length)) = spelling.word(text)
                && own_length == length
                && (keeps_names || !has_capital(text))
                && !spelling.has_other_script(&word)
            {
                kept.insert(Item { text: &word, frequency: None, kind: ItemKind::Guess });
            }
        })?;
    }
    if kept.words.len() > MAX_WORDS {
        return too_many_inflections();
    }
    for item in fitting().filter(|item| item.kind == ItemKind::Fragment) {
        // The same letters may be another stem, or its inflection.
        let is_kept = kept.find(&spelling.fold(item.text)).is_some();
        dropped.add(if is_kept { DropReason::Repeat } else { DropReason::Fragment }, item.text);
    }
    let WordSet { words: texts, places } = kept;
    drop(places);
    let (order, answers) = in_list_order(&texts, options.top);
    Ok((Words { inflections: texts.len() - listed, texts, order, answers, length }, dropped))
}

/// The places of the answers and then of the other words, and how many are answers.
fn in_list_order(words: &Items, top: Option<usize>) -> (Vec<u32>, usize) {
    let word = |place: u32| words.get(place as usize);
    let mut order: Vec<u32> = (0..words.len() as u32).collect();
    let eligible = words.iter().filter(|word| word.kind == ItemKind::Word).count();
    let answers = eligible.min(top.unwrap_or(eligible));
    if answers < order.len() {
        order.select_nth_unstable_by(answers, |&a, &b| {
            let (first, second) = (priority(word(a)), priority(word(b)));
            second.0.cmp(&first.0).then(second.1.total_cmp(&first.1)).then(a.cmp(&b))
        });
    }
    let text = |place: u32| words.text(place as usize);
    for part in <[_; 2]>::from(order.split_at_mut(answers)) {
        // Most comparisons are settled by the first four bytes, without a cache miss.
        part.sort_by_cached_key(|&place| (prefix(text(place)) >> 32) as u32);
        for run in part.chunk_by_mut(|&a, &b| (prefix(text(a)) ^ prefix(text(b))) >> 32 == 0) {
            run.sort_unstable_by_key(|&place| text(place));
        }
    }
    (order, answers)
}

/// In a dictionary a capital marks a name. In a list made for a game, with its one length, or in
/// a file that is mostly capitalised, it is only the way that someone typed.
fn is_dictionary(items: &Items, lengths: &[u8]) -> bool {
    let capitalized = items.iter().filter(|item| has_capital(item.text)).count();
    4 * capitalized < 3 * items.len() && prevailing(lengths.iter().copied(), 0.9).is_none()
}

fn has_capital(text: &str) -> bool {
    text.contains(char::is_uppercase)
}

/// The length that more than `share` of the words have.
fn prevailing(lengths: impl Iterator<Item = u8>, share: f64) -> Option<usize> {
    let mut tally = [0_usize; 256];
    lengths.for_each(|length| tally[usize::from(length)] += 1);
    let needed = share * tally.iter().sum::<usize>() as f64;
    tally.iter().position(|&count| count as f64 > needed)
}
