//! How typed text becomes a word's one spelling.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::MAX_WORD_BYTES;

/// Normalising shrinks no text to less than its size over this.
const MAX_SHRINKAGE: usize = 4;

/// What each character counts as, beyond letter case: in Spanish, "á" is "a".
#[derive(Debug, Clone, Default)]
pub struct Fold {
    replacements: BTreeMap<char, String>,
    touches_ascii: bool,
    /// For each letter, the first capital that counts as it.
    capitals: BTreeMap<char, char>,
}

impl Fold {
    /// Makes `typed` count as `counts_as`.
    pub fn insert(&mut self, typed: char, counts_as: &str) {
        self.touches_ascii |= typed.is_ascii();
        self.replacements.insert(typed, counts_as.to_owned());
        let mut letters = counts_as.nfc();
        if let (true, Some(letter), None) = (typed.is_uppercase(), letters.next(), letters.next()) {
            self.capitals
                .entry(letter)
                .and_modify(|first| *first = typed.min(*first))
                .or_insert(typed);
        }
    }

    pub(super) fn replacements(&self) -> impl Iterator<Item = (char, &str)> {
        self.replacements.iter().map(|(&typed, text)| (typed, text.as_str()))
    }

    /// Trims, normalises, lower-cases and folds `text`. What is too long for a word may be cut.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.apply_up_to(text, MAX_WORD_BYTES)
    }

    /// A result of more than `most` bytes may be cut, though never to `most` or fewer. One
    /// character can count as any number, so this is what keeps a short text from swelling.
    pub fn apply_up_to<'a>(&self, text: &'a str, most: usize) -> Cow<'a, str> {
        let text = text.trim();
        if text.is_ascii() && !self.touches_ascii {
            return if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
                Cow::Owned(text.to_ascii_lowercase())
            } else {
                Cow::Borrowed(text)
            };
        }
        let (mut folded, room) = (String::with_capacity(text.len()), MAX_SHRINKAGE * (most + 1));
        let replacement = |character| {
            self.replacements.get(&character).map(|text| &text[..text.ceil_char_boundary(room)])
        };
        for character in text.nfc() {
            if folded.len() >= room {
                break;
            }
            if let Some(replacement) = replacement(character) {
                folded.push_str(replacement);
                continue;
            }
            for lower in character.to_lowercase() {
                match replacement(lower) {
                    Some(replacement) => folded.push_str(replacement),
                    None => folded.push(lower),
                }
            }
        }
        if is_nfc(&folded) { folded.into() } else { folded.nfc().collect() }
    }

    /// The capital that reads back as `letter`: Turkish "i" has "İ", and "ß" has none but itself.
    pub(super) fn capital(&self, letter: char) -> char {
        let reads_back = |capital: &char| {
            self.apply_up_to(&capital.to_string(), letter.len_utf8()).chars().eq([letter])
        };
        let mut usual = letter.to_uppercase();
        let usual = usual.next().filter(|_| usual.next().is_none());
        // Georgian has capitals in Unicode, but only for headings, and few fonts carry them.
        let is_georgian = ('\u{10d0}'..='\u{10ff}').contains(&letter);
        if is_georgian || usual.is_none_or(|usual| usual == letter) {
            return letter;
        }
        let folded = self.capitals.get(&letter).copied();
        usual.into_iter().chain(folded).find(reads_back).unwrap_or(letter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fold(pairs: &[(char, &str)]) -> Fold {
        let mut fold = Fold::default();
        pairs.iter().for_each(|&(typed, counts_as)| fold.insert(typed, counts_as));
        fold
    }

    #[test]
    fn case_accents_and_combining_marks_fold() {
        let spanish = fold(&[('á', "a")]);
        assert_eq!(spanish.apply(" MAMA\u{301} "), "mama");
        assert_eq!(spanish.apply("Nin\u{303}o"), "niño");
        assert_eq!(fold(&[('ς', "σ")]).apply("ΛΟΓΟΣ λογος"), "λογοσ λογοσ");
    }

    #[test]
    fn a_cut_result_is_still_over_its_bound() {
        for unit in ["b", "\u{1112}\u{1161}\u{11a8}", "\u{212a}"] {
            let fold = fold(&[('a', &unit.repeat(100_000))]);
            assert!((31..400).contains(&fold.apply_up_to(&"a".repeat(100_000), 30).len()));
        }
    }

    #[test]
    fn capitals_read_back() {
        let turkish = fold(&[('I', "ı"), ('İ', "i")]);
        assert_eq!(turkish.apply("Iİ"), "ıi");
        assert_eq!(['i', 'ı'].map(|letter| turkish.capital(letter)), ['İ', 'I']);
        assert_eq!(['i', 'ß', '7'].map(|letter| fold(&[]).capital(letter)), ['I', 'ß', '7']);
    }
}
