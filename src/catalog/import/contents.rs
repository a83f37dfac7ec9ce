//! What the reader of each file format takes and gives.

use encoding_rs::Encoding;

use super::hunspell::Dictionary;
use super::item::{Item, Items};
use polydle_core::words::WordList;

/// What one source file holds.
#[derive(Debug)]
pub struct Contents {
    /// Everything that may be a word, in the file's order.
    pub items: Items,
    /// How the file was understood, for the report: `UTF-8, one word a line`.
    pub format: String,
    /// What may have been misread, and how to set it right.
    pub warning: Option<String>,
    /// The affixes that make more words of the items.
    pub dictionary: Option<Dictionary>,
}

impl Contents {
    pub(super) fn new(items: Items, format: &str) -> Self {
        Self { items, format: format.to_owned(), warning: None, dictionary: None }
    }

    /// All the words that a list accepts.
    pub fn of_list(list: &WordList) -> Self {
        let mut items = Items::default();
        items.extend(list.accepted().map(|word| Item::new(list.text(word), None)));
        Self::new(items, "a word list")
    }
}

/// What the user has said about the sources, where the bytes do not tell.
#[derive(Clone, Debug, Default)]
pub struct FormatHints {
    /// The encoding of a file without a byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// A table's column of words, by heading or by number from 1.
    pub column: Option<String>,
    /// Of a file's several arrays, those of answers, by name or by number from 1.
    pub arrays: Vec<String>,
    /// Those of further guesses.
    pub allowed_arrays: Vec<String>,
}
