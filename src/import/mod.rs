//! Turns the word files that people really have into a list.
//!
//! [`Contents::read`] finds the items in one file. [`import`] works out how their language is
//! spelt, filters them, and writes the list's TOML.

mod arrays;
mod code;
mod contents;
mod dropped;
mod encoding;
mod error;
mod filter;
mod hangul;
mod headings;
mod hunspell;
mod item;
mod json;
mod list_file;
mod numbers;
mod options;
mod source;
mod spelling;
mod table;
mod tips;

pub use contents::{Contents, FormatHints};
pub use dropped::{DropReason, Dropped};
pub use error::ImportError;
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
    /// Each character that counts as another, but for Korean's syllables.
    pub fold: Vec<(char, String)>,
    /// How many of the further guesses a dictionary's affixes made.
    pub inflections: usize,
    /// The flags that would keep what was mostly dropped or joined.
    pub tips: Vec<String>,
}

/// Makes a list of `answers`, with `allowed` as further guesses.
pub fn import(
    answers: &[Contents],
    allowed: &[Contents],
    options: &ImportOptions,
) -> Result<Import, ImportError> {
    let sources = || answers.iter().chain(allowed);
    let texts: Vec<&str> =
        sources().flat_map(|it| &it.items).map(|item| item.text.as_str()).collect();
    let dictionaries =
        sources().filter_map(|it| it.dictionary.as_ref()).filter(|_| !options.stems_only);
    let spelling =
        Spelling::of(texts.iter().copied(), dictionaries.flat_map(|it| it.additions()), options);
    let (words, dropped) = filter::select_words(answers, allowed, &spelling, options)?;
    let answer_texts = &texts[..answers.iter().map(|it| it.items.len()).sum()];
    let mut tips = tips::on_spelling(answer_texts, &spelling, options);
    if words.answers.is_empty() {
        tips.extend(tips::on_nothing_left(answer_texts, &spelling, &dropped));
        return Err(ImportError::NoAnswers { dropped, tips });
    }
    let all = || words.answers.iter().chain(&words.allowed).map(String::as_str);
    if all().count() > MAX_WORDS {
        return Err(ImportError::TooManyWords(all().count()));
    }
    let keyboard: Vec<Vec<String>> =
        options.keyboard.iter().map(|row| spelling.keys(row)).collect();
    let alphabet = spelling.alphabet(all().chain(keyboard.iter().flatten().map(String::as_str)));
    if alphabet.len() > MAX_TILES {
        return Err(ImportError::TooManyTiles(alphabet.len(), tips));
    }
    let mut fold = spelling.replacements(&alphabet, options);
    let toml = list_file::write(options, &alphabet, &keyboard, &fold, &words);
    let list = WordList::from_toml(&Source::new(format!("{}.toml", options.name), toml.as_str()));
    fold.retain(|&(typed, _)| spelling.has_folded(typed) && !hangul::is_syllable(typed));
    let (list, inflections) = (list.map_err(ImportError::Invalid)?, words.inflections);
    Ok(Import { toml, list, dropped, fold, inflections, tips })
}
