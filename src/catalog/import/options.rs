//! The options of an import.

use polydle_core::text::Name;

const LAYOUTS: [(&str, &str); 3] = [
    ("qwerty", "qwertyuiop asdfghjkl zxcvbnm"),
    ("qwertz", "qwertzuiopü asdfghjklöä yxcvbnm"),
    ("azerty", "azertyuiop qsdfghjklm wxcvbn"),
];

/// What the user wants made of the sources.
#[derive(Clone, Debug)]
pub struct ImportOptions {
    /// What replays will call the list.
    pub name: Name,
    /// A line about the list.
    pub description: Option<String>,
    /// Where the words come from.
    pub credit: Option<String>,
    /// Tiles in a word. By default, that of most of the words, or else five.
    pub length: Option<usize>,
    /// Only this many of the commonest words are answers.
    pub top: Option<usize>,
    /// Whether to keep words with a capital. By default, they are dropped from a dictionary.
    pub keep_capitalized: Option<bool>,
    /// Letters in their own right: each is one tile, and keeps its accent.
    pub letters: Vec<String>,
    /// Whether each part of a syllable is a tile: Korean's jamo, or a vowel sign.
    pub split_syllables: bool,
    /// Whether to leave out the words that a dictionary's affixes make.
    pub stems_only: bool,
    /// Whether accented letters count as plain ones.
    pub fold_accents: bool,
    /// Characters that count as others, beyond those that are worked out.
    pub fold: Vec<(char, String)>,
    /// A layout's name, or rows of keys with spaces between. By default, the usual keyboard.
    pub keyboard: Option<String>,
}

impl ImportOptions {
    pub(super) fn key_rows(&self) -> impl Iterator<Item = &str> {
        let rows = self.keyboard.as_deref().unwrap_or_default();
        let layout = LAYOUTS.iter().find(|(name, _)| name.eq_ignore_ascii_case(rows));
        layout.map_or(rows, |(_, rows)| rows).split_whitespace()
    }
}
