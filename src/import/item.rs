//! An entry of a source file.

/// Something in a source file that may be a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub text: String,
    pub frequency: Option<f64>,
    pub kind: ItemKind,
}

/// What the file itself says that an item is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemKind {
    Word,
    /// A guess, but no answer.
    Guess,
    /// No word on its own.
    Fragment,
}

impl Item {
    /// Takes off the spaces and quotes that lists and spreadsheets put around a word.
    pub(super) fn new(text: &str, frequency: Option<f64>) -> Self {
        let quotes = ['"', '\'', '“', '”', '„', '‘', '’', '`'];
        let text = text.trim();
        let unquoted = text.strip_prefix(quotes).and_then(|rest| rest.strip_suffix(quotes));
        Self { text: unquoted.unwrap_or(text).trim().to_owned(), frequency, kind: ItemKind::Word }
    }
}
