//! Turns the word files that people really have into a list.
//!
//! [`Contents::read`] finds the items in one file. [`import`] works out how their language is
//! spelt, filters them, and writes the list's TOML.

mod arrays;
mod code;
mod contents;
mod dropped;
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
mod rows;
mod scripts;
mod source;
mod spelling;
mod table;
mod tips;

pub use contents::{Contents, FormatHints};
pub use dropped::Dropped;
pub use error::ImportError;
pub use options::ImportOptions;

use filter::Words;
use polydle_core::words::MAX_TILES;
use spelling::Spelling;

/// How many entries tell what a file is like.
const SAMPLE: usize = 10_000;

/// A finished import.
#[derive(Debug)]
pub struct Import {
    /// The text of the list's file.
    pub toml: String,
    /// How many words can be drawn.
    pub answers: usize,
    /// How many more can be guessed.
    pub guesses: usize,
    /// The tiles in each word.
    pub length: usize,
    /// The tiles, in order.
    pub alphabet: Vec<String>,
    /// What was left out, and why.
    pub dropped: Dropped,
    /// Each character that counts as another, but for Korean's syllables.
    pub fold: Vec<(char, String)>,
    /// How many of the further guesses a dictionary's affixes made.
    pub inflections: usize,
    /// The choices that were made for the user, and the flags that make them otherwise.
    pub tips: Vec<String>,
}

/// Makes a list of `answers`, with `allowed` as further guesses.
pub fn import(
    answers: &[Contents],
    allowed: &[Contents],
    options: &ImportOptions,
) -> Result<Import, ImportError> {
    let sources = || answers.iter().chain(allowed);
    let answer_texts = answers.iter().flat_map(|it| it.items.iter()).map(|item| item.text);
    let guess_texts = allowed.iter().flat_map(|it| it.items.iter()).map(|item| item.text);
    let step = answer_texts.clone().count().div_ceil(SAMPLE).max(1);
    let sample: Vec<&str> = answer_texts.clone().step_by(step).collect();
    let dictionaries =
        sources().filter_map(|it| it.dictionary.as_ref()).filter(|_| !options.stems_only);
    let affixes = dictionaries.flat_map(|it| it.additions());
    let spelling = Spelling::of(answer_texts.clone().chain(guess_texts), &sample, affixes, options);
    let (words, dropped) = filter::select_words(answers, allowed, &spelling, options)?;

    let mut tips = Vec::from_iter(tips::on_letters(answer_texts, &sample, &spelling, options));
    tips.extend(tips::on_syllables(&sample, &spelling).filter(|_| !options.split_syllables));
    if words.answers == 0 {
        tips.extend(tips::on_nothing_left(&sample, &spelling, &dropped));
        return Err(ImportError::NoAnswers { dropped, tips });
    }
    let keyboard: Vec<Vec<String>> = options.key_rows().map(|row| spelling.keys(row)).collect();
    let keys = keyboard.iter().flatten().map(String::as_str);
    let alphabet = spelling.alphabet(words.iter().chain(keys));
    if alphabet.len() > MAX_TILES {
        return Err(ImportError::TooManyTiles(alphabet.len(), tips));
    }
    tips.extend(tips::on_defaults(&dropped, &alphabet, options));
    tips.extend(tips::on_frequencies(sources(), options));

    let mut fold = spelling.replacements(&alphabet, options);
    let head = list_file::head(options, &alphabet, &keyboard, &fold);
    let toml = list_file::write(head, &words, &format!("{}.toml", options.name))?;
    fold.retain(|&(typed, _)| spelling.has_folded(typed) && !hangul::is_syllable(typed));
    let Words { answers, length, inflections, .. } = words;
    let guesses = words.iter().len() - answers;
    Ok(Import { toml, answers, guesses, length, alphabet, dropped, fold, inflections, tips })
}
