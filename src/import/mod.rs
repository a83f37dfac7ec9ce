//! Turns the word files that people really have into a list.
//!
//! [`Contents::read`] finds the items in one file. [`import`] works out how their language is
//! spelt, filters them, and writes the list's TOML.

mod contents;
mod encoding;
mod error;
mod filter;
mod hunspell;
mod json;
mod list_file;
mod numbers;
mod options;
mod source;
mod spelling;
mod table;

pub use contents::{Contents, FormatHints};
pub use error::ImportError;
pub use filter::{DropReason, Dropped};
pub use options::ImportOptions;
pub use spelling::without_accent;

use crate::text::Source;
use crate::words::{MAX_TILES, MAX_WORDS, WordList};
use spelling::Spelling;

/// A finished import.
#[derive(Debug)]
pub struct Import {
    /// The text of the list's file.
    pub toml: String,
    /// That text, read back.
    pub list: WordList,
    /// What was left out, and why.
    pub dropped: Dropped,
    /// Each character that counts as another.
    pub fold: Vec<(char, String)>,
}

/// Makes a list of `answers`, with `allowed` as further guesses.
pub fn import(
    answers: &[Contents],
    allowed: &[Contents],
    options: &ImportOptions,
) -> Result<Import, ImportError> {
    let items = answers.iter().chain(allowed).flat_map(|contents| &contents.items);
    let spelling = Spelling::of(items.map(|item| item.text.as_str()), options);
    let (words, dropped) = filter::select_words(answers, allowed, &spelling, options);
    if words.answers.is_empty() {
        return Err(ImportError::NoAnswers { dropped });
    }
    let all = || words.answers.iter().chain(&words.allowed).map(String::as_str);
    if all().count() > MAX_WORDS {
        return Err(ImportError::TooManyWords(all().count()));
    }
    let keyboard: Vec<Vec<String>> =
        options.keyboard.iter().map(|row| spelling.keys(row)).collect();
    let alphabet = spelling.alphabet(all().chain(keyboard.iter().flatten().map(String::as_str)));
    if alphabet.len() > MAX_TILES {
        return Err(ImportError::TooManyTiles(alphabet.len()));
    }
    let fold = spelling.replacements();
    let toml = list_file::write(options, &alphabet, &keyboard, &fold, &words);
    let list = WordList::from_toml(&Source::new(format!("{}.toml", options.name), toml.as_str()));
    Ok(Import { toml, list: list.map_err(ImportError::Invalid)?, dropped, fold })
}
