//! How typed text becomes a word's one spelling.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// The most characters that one may count as.
const MAX_REPLACEMENT: usize = 32;
/// Folding stops here, far past the length of any word, so that typed text cannot swell.
const MAX_FOLDED_BYTES: usize = 64 << 10;

/// What each character counts as, beyond letter case: in Spanish, "á" is "a".
#[derive(Debug, Clone, Default)]
pub struct Fold {
    replacements: BTreeMap<char, String>,
    touches_ascii: bool,
    /// For each letter, the first capital that counts as it.
    capitals: BTreeMap<char, char>,
}

impl Fold {
    /// Why no character may count as this text, if so.
    pub(crate) fn fault(counts_as: &str) -> Option<String> {
        let limit =
            || format!("the limit for what a character counts as is {MAX_REPLACEMENT} characters");
        counts_as.chars().nth(MAX_REPLACEMENT).map(|_| limit())
    }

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

    /// Trims, normalises, lower-cases and folds `text`.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = text.trim();
        if text.is_ascii() && !self.touches_ascii {
            return if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
                Cow::Owned(text.to_ascii_lowercase())
            } else {
                Cow::Borrowed(text)
            };
        }
        let mut folded = String::with_capacity(text.len());
        for character in text.nfc() {
            if folded.len() > MAX_FOLDED_BYTES {
                break;
            }
            if let Some(replacement) = self.replacements.get(&character) {
                folded.push_str(replacement);
                continue;
            }
            for lower in character.to_lowercase() {
                match self.replacements.get(&lower) {
                    Some(replacement) => folded.push_str(replacement),
                    None => folded.push(lower),
                }
            }
        }
        folded.nfc().collect()
    }

    /// The capital that reads back as `letter`: Turkish "i" has "İ", and "ß" has none but itself.
    pub(super) fn capital(&self, letter: char) -> char {
        let reads_back = |capital: &char| self.apply(&capital.to_string()).chars().eq([letter]);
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
    fn capitals_read_back() {
        let turkish = fold(&[('I', "ı"), ('İ', "i")]);
        assert_eq!(turkish.apply("Iİ"), "ıi");
        assert_eq!(['i', 'ı'].map(|letter| turkish.capital(letter)), ['İ', 'I']);
        assert_eq!(['i', 'ß', '7'].map(|letter| fold(&[]).capital(letter)), ['I', 'ß', '7']);
    }
}
