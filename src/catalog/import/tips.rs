//! The flags that change what an import dropped, joined or chose.

use std::borrow::Cow;
use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::filter::{DropReason, Dropped};
use super::spelling::{Spelling, is_hangul_syllable, without_accent};
use super::{Contents, ImportOptions};
use polydle_core::text::{count, excerpt, is_unprintable};
use polydle_core::words::{MAX_LENGTH, MIN_LENGTH};

/// More would be prose, or no text at all.
const MAX_SIGNS: usize = 64;

/// If signs make many entries be dropped.
pub(super) fn on_letters<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
    spelling: &Spelling,
) -> Option<String> {
    let Spelling { sample, options, .. } = spelling;
    if 4 * sample.iter().filter(|text| spelling.word(text).is_none()).count() < sample.len() {
        return None;
    }
    let cannot_be_given = |it: char| it == ',' || it.is_whitespace() || is_unprintable(it);
    let (mut tiles, mut gained) = (BTreeSet::new(), 0);
    for signs in texts.clone().map(|text| spelling.non_letters(text)) {
        if !signs.is_empty()
            && !signs.concat().contains(cannot_be_given)
            && tiles.len() <= MAX_SIGNS
        {
            tiles.extend(signs);
            gained += 1;
        }
    }
    let all: Vec<&str> = options.letters.iter().chain(&tiles).map(String::as_str).collect();
    // An argument that starts with a hyphen would be taken for a flag.
    let joint = if all.first()?.starts_with('-') { '=' } else { ' ' };
    let all = all.join(",");
    let quoted = shlex::try_quote(&all).ok()?;
    let effect = "makes tiles of these, and keeps the entries that have them";
    let is_worthwhile = 2 * gained >= texts.count() && tiles.len() <= MAX_SIGNS;
    is_worthwhile.then(|| format!("--letters{joint}{quoted} {effect}"))
}

/// If most words have syllables whose parts could be tiles.
pub(super) fn on_syllables(spelling: &Spelling) -> Option<String> {
    let parts_of = |it: char| if is_hangul_syllable(it) { it.nfd().count() } else { 1 };
    let parts = |word: &str| word.chars().map(parts_of).sum::<usize>();
    let is_joined = |(word, tiles): &(Cow<str>, usize)| parts(word) > *tiles && !word.is_ascii();
    let mut joined = spelling.sample_words().filter(is_joined);
    let (word, tiles) = joined.next()?;
    let what = if word.contains(is_hangul_syllable) { "jamo" } else { "letters and signs" };
    (2 * (1 + joined.count()) >= spelling.sample.len()).then(|| {
        format!("--split-syllables keeps the {} {what} of {word} as tiles, which are now joined into {tiles}", parts(&word))
    })
}

/// For each default that made a difference.
pub(super) fn on_defaults(
    dropped: &Dropped,
    tiles: &[String],
    options: &ImportOptions,
) -> Vec<String> {
    let on_reason = |reason: &DropReason| match reason {
        DropReason::NotOfLength(_) if options.length.is_none() => {
            Some("--length N keeps words of another length")
        }
        DropReason::OtherScript => {
            Some("--letters X,Y keeps words with those letters of another script")
        }
        DropReason::Capitalized if options.keep_capitalized.is_none() => {
            Some("--capitalized keep takes capitalised words too, as German needs")
        }
        _ => None,
    };
    let on_accent = tiles.iter().filter(|_| !options.fold_accents).find_map(|letter| {
        let plain = without_accent(letter.chars().next()?)?;
        Some(format!("{letter} is a letter of its own; --fold-accents would count it as {plain}"))
    });
    dropped.0.keys().filter_map(on_reason).map(str::to_owned).chain(on_accent).collect()
}

pub(super) fn on_frequencies<'a>(
    sources: impl Iterator<Item = &'a Contents>,
    options: &ImportOptions,
) -> Option<String> {
    let mut tables =
        sources.filter(|it| it.items.iter().any(|it| it.frequency.is_some())).peekable();
    match (options.top, tables.peek()) {
        (None, None) => return None,
        (None, _) => return Some("--top N makes answers of only the N commonest words".into()),
        (_, None) => return Some("there are no frequencies, so --top took the first words".into()),
        _ => {}
    }
    let mut lacking = tables.flat_map(|it| it.items.iter()).filter(|it| it.frequency.is_none());
    let first = excerpt(lacking.next()?.text);
    let entries = count(1 + lacking.count(), "entry", "entries");
    Some(format!("--top took as rarest {entries} with no number for a frequency, such as {first}"))
}

pub(super) fn on_nothing_left(spelling: &Spelling, dropped: &Dropped) -> Vec<String> {
    let lengths = Vec::from_iter(spelling.sample_words().map(|(_, length)| length));
    let tally = |length: &usize| lengths.iter().filter(|it| *it == length).count();
    let tip = |reason: &DropReason| match reason {
        DropReason::NotOfLength(tried) => {
            let others = (MIN_LENGTH..=MAX_LENGTH).filter(|it| it != tried && tally(it) > 0);
            Some(format!("--length {} keeps the words of that length", others.max_by_key(tally)?))
        }
        DropReason::Capitalized => Some("--capitalized keep takes capitalised words too".into()),
        _ => None,
    };
    dropped.0.keys().filter_map(tip).collect()
}
