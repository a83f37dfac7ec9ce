//! Turns the word files that people really have into a list.
//!
//! [`Contents::read`] finds the items in one file. [`import`] works out how their language is
//! spelt, filters them, and writes the list's TOML.

mod arrays;
mod cells;
mod code;
mod filter;
mod hunspell;
mod item;
mod json;
mod list_file;
mod source;
mod spelling;
mod table;
mod tips;

pub use filter::Dropped;
pub use source::{Contents, FormatHints};

use filter::Words;
use polydle_core::text::{DecodeError, Mistakes, Name, thousands};
use polydle_core::words::MAX_TILES;
use spelling::{Spelling, is_syllable};

type Result<T, E = ImportError> = std::result::Result<T, E>;

/// How many entries tell what a file is like.
const SAMPLE: usize = 10_000;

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

/// Why there is no list.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ImportError {
    #[error(transparent)]
    Encoding(#[from] DecodeError),
    #[error("the affix `{0}` in its .aff file is not {1} text; save that file as UTF-8")]
    AffixEncoding(String, &'static str),
    #[error("this starts like JSON, but is not: {0}")]
    Json(#[from] serde_json::Error),
    #[error(
        "this is source code with no array of words in it; copy the words to a file of their own"
    )]
    NoArrays,
    #[error("these options make a list that is not valid\n{0}")]
    Invalid(Mistakes),
    #[error("{0}")]
    Refused(String),
}

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(ImportError::Refused(why.into()))
}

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
) -> Result<Import> {
    let sources = answers.iter().chain(allowed);
    let texts = sources.clone().flat_map(|it| it.items.iter()).map(|item| item.text);
    let answer_count: usize = answers.iter().map(|it| it.items.len()).sum();
    let answer_texts = texts.clone().take(answer_count);
    let sample = Vec::from_iter(answer_texts.clone().step_by(answer_count.div_ceil(SAMPLE).max(1)));
    let dictionaries =
        sources.clone().flat_map(|it| &it.dictionary).filter(|_| !options.stems_only);
    let spelling =
        Spelling::of(texts, &sample, dictionaries.flat_map(|it| it.additions()), options);
    let (words, dropped) = filter::select_words(answers, allowed, &spelling, options)?;

    let mut tips = Vec::from_iter(tips::on_letters(answer_texts, &sample, &spelling, options));
    tips.extend(tips::on_syllables(&sample, &spelling).filter(|_| !options.split_syllables));
    let with_tips =
        |why: String, tips: &[String]| tips.iter().fold(why, |all, tip| all + "\ntip: " + tip);
    if words.answers == 0 {
        tips.extend(tips::on_nothing_left(&sample, &spelling, &dropped));
        return refuse(with_tips(format!("no answer is left{}", dropped.summary()), &tips));
    }
    let rows = options.keyboard.as_deref().unwrap_or_default();
    let rows = LAYOUTS.iter().find(|it| it.0.eq_ignore_ascii_case(rows)).map_or(rows, |it| it.1);
    let keyboard = Vec::from_iter(rows.split_whitespace().map(|row| spelling.keys(row)));
    let keys = keyboard.iter().flatten().map(String::as_str);
    let alphabet = spelling.alphabet(words.iter().chain(keys));
    if alphabet.len() > MAX_TILES {
        let letters = thousands(alphabet.len());
        let limit = format!("the limit for an alphabet is {MAX_TILES} tiles");
        let why = format!("the words have {letters} different letters between them, and {limit}");
        return refuse(with_tips(why, &tips));
    }
    tips.extend(tips::on_defaults(&dropped, &alphabet, options));
    tips.extend(tips::on_frequencies(sources, options));

    let mut fold = spelling.replacements(&alphabet, &options.fold);
    let toml = list_file::write(options, &alphabet, &keyboard, &fold, &words)?;
    fold.retain(|&(typed, _)| spelling.has_folded(typed) && !is_syllable(typed));
    let Words { answers, length, inflections, .. } = words;
    let guesses = words.iter().len() - answers;
    Ok(Import { toml, answers, guesses, length, alphabet, dropped, fold, inflections, tips })
}
