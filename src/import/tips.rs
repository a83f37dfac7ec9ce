//! Which flag keeps the entries, when most of them are dropped or joined.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::dropped::{DropReason, Dropped};
use super::spelling::Spelling;
use super::{ImportOptions, hangul};
use crate::text::is_unprintable;
use crate::words::{MAX_LENGTH, MIN_LENGTH};

/// How many entries tell what a file is like.
const SAMPLE: usize = 10_000;
/// More would be prose, or no text at all.
const MAX_STRANGERS: usize = 64;

/// On how `texts` are cut into tiles.
pub(super) fn on_spelling(
    texts: &[&str],
    spelling: &Spelling,
    options: &ImportOptions,
) -> Vec<String> {
    let letters = letters(texts, spelling, options);
    letters
        .into_iter()
        .chain(syllables(texts, spelling).filter(|_| !options.split_syllables))
        .collect()
}

fn sample<'a>(texts: &[&'a str]) -> impl Iterator<Item = &'a str> {
    texts.iter().copied().step_by(texts.len().div_ceil(SAMPLE).max(1))
}

fn letters(texts: &[&str], spelling: &Spelling, options: &ImportOptions) -> Option<String> {
    if sample(texts).filter(|text| spelling.word(text).is_none()).count() * 4
        < sample(texts).count()
    {
        return None;
    }
    let can_be_given = |tile: &String| {
        !tile.contains(|it: char| it == ',' || it.is_whitespace() || is_unprintable(it))
    };
    let (mut tiles, mut gained) = (BTreeSet::new(), 0);
    for strangers in texts.iter().map(|text| spelling.strangers(text)) {
        if !strangers.is_empty()
            && strangers.iter().all(can_be_given)
            && tiles.len() <= MAX_STRANGERS
        {
            tiles.extend(strangers);
            gained += 1;
        }
    }
    let all: Vec<&str> = options.letters.iter().chain(&tiles).map(String::as_str).collect();
    // An argument that starts with a hyphen would be taken for a flag.
    let joint = if all.first()?.starts_with('-') { '=' } else { ' ' };
    let all = all.join(",");
    let quoted = shlex::try_quote(&all).ok()?;
    (2 * gained >= texts.len() && tiles.len() <= MAX_STRANGERS).then(|| {
        format!(
            "--letters{joint}{quoted} makes tiles of these, and keeps the entries that have them"
        )
    })
}

fn syllables(texts: &[&str], spelling: &Spelling) -> Option<String> {
    let parts = |word: &str| {
        word.chars()
            .map(|it| if hangul::is_syllable(it) { [it].into_iter().nfd().count() } else { 1 })
            .sum::<usize>()
    };
    let is_joined = |(word, tiles): &(String, usize)| parts(word) > *tiles && !word.is_ascii();
    let mut joined = sample(texts).filter_map(|text| spelling.word(text)).filter(is_joined);
    let (word, tiles) = joined.next()?;
    let what = if word.contains(hangul::is_syllable) { "jamo" } else { "letters and signs" };
    (2 * (1 + joined.count()) >= sample(texts).count()).then(|| {
        format!("--split-syllables keeps the {} {what} of {word} as tiles, which are now joined into {tiles}", parts(&word))
    })
}

/// For an import that kept nothing.
pub(super) fn on_nothing_left(
    texts: &[&str],
    spelling: &Spelling,
    dropped: &Dropped,
) -> Vec<String> {
    let mut tally = [0; MAX_LENGTH + 1];
    let lengths = texts.iter().take(SAMPLE).filter_map(|text| Some(spelling.word(text)?.1));
    lengths.filter(|&length| length <= MAX_LENGTH).for_each(|length| tally[length] += 1);
    let tip = |reason: &DropReason| match *reason {
        DropReason::NotOfLength(tried) => {
            let others =
                (MIN_LENGTH..=MAX_LENGTH).filter(|&length| length != tried && tally[length] > 0);
            Some(format!(
                "--length {} keeps the words of that length",
                others.max_by_key(|&length| tally[length])?
            ))
        }
        DropReason::Capitalized => {
            Some("--capitalized keep takes capitalised words too".to_owned())
        }
        _ => None,
    };
    dropped.0.keys().filter_map(tip).collect()
}
