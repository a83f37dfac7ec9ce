//! Turns the word files that people really have into a list.
//!
//! [`Contents::read`] finds the items in one file. [`import`] works out how their language is
//! spelt, sifts them, and writes the list's TOML.

mod encoding;
mod hunspell;
mod json;
mod list_file;
mod numbers;
mod sieve;
mod source;
mod spelling;
mod table;

pub use sieve::{Dropped, Reason};
pub use source::{Contents, Hints};
pub use spelling::without_accent;

use crate::text::{Mistakes, Name, Source, count, thousands};
use crate::words::{MAX_TILES, MAX_WORDS, WordList};
use spelling::Spelling;

/// What the user wants made of the sources.
#[derive(Clone, Debug)]
pub struct Recipe {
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
    /// Whether accented letters count as plain ones.
    pub fold_accents: bool,
    /// Characters that count as others, beyond those that are worked out.
    pub fold: Vec<(char, String)>,
    /// Rows of keys; with none, the list gets the usual keyboard.
    pub keyboard: Vec<String>,
}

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

/// Why there is no list.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ImportError {
    #[error("this is not plain text: {0}")]
    NotText(&'static str),
    #[error(
        "this is neither UTF-8 nor Latin-1; save it as UTF-8, or name its encoding, as in \
         --encoding windows-1251 (Cyrillic), windows-1253 (Greek) or shift_jis (Japanese)"
    )]
    UnknownEncoding,
    #[error(
        "this holds several arrays; give each a file, and that of the further guesses to --allowed"
    )]
    SeveralArrays,
    #[error("this is a word list already: play it with --words, or copy it to words/lists at home")]
    AlreadyAList,
    #[error("this starts like JSON, but is not: {0}")]
    Json(serde_json::Error),
    #[error("there is no column `{wanted}`; the top row has {}", headings.join(", "))]
    NoColumn { wanted: String, headings: Vec<String> },
    #[error("no answer is left{}", dropped.summary())]
    NoAnswers { dropped: Dropped },
    #[error(
        "the words have {} between them, and the limit for an alphabet is {MAX_TILES} tiles",
        count(*.0, "letter", "different letters")
    )]
    TooManyTiles(usize),
    #[error("there are {} words, and the limit for a list is {}", thousands(.0), thousands(MAX_WORDS))]
    TooManyWords(usize),
    #[error("these options make a list that is not valid\n{0}")]
    Invalid(Mistakes),
}

/// Makes a list of `answers`, with `allowed` as further guesses.
pub fn import(
    answers: &[Contents],
    allowed: &[Contents],
    recipe: &Recipe,
) -> Result<Import, ImportError> {
    let items = answers.iter().chain(allowed).flat_map(|contents| &contents.items);
    let spelling = Spelling::of(items.map(|item| item.text.as_str()), recipe);
    let (words, dropped) = sieve::sift(answers, allowed, &spelling, recipe);
    if words.answers.is_empty() {
        return Err(ImportError::NoAnswers { dropped });
    }
    let all = || words.answers.iter().chain(&words.allowed).map(String::as_str);
    if all().count() > MAX_WORDS {
        return Err(ImportError::TooManyWords(all().count()));
    }
    let keyboard: Vec<Vec<String>> = recipe.keyboard.iter().map(|row| spelling.keys(row)).collect();
    let alphabet = spelling.alphabet(all().chain(keyboard.iter().flatten().map(String::as_str)));
    if alphabet.len() > MAX_TILES {
        return Err(ImportError::TooManyTiles(alphabet.len()));
    }
    let fold = spelling.replacements();
    let toml = list_file::write(recipe, &alphabet, &keyboard, &fold, &words);
    let list = WordList::from_toml(&Source::new(format!("{}.toml", recipe.name), toml.as_str()));
    Ok(Import { toml, list: list.map_err(ImportError::Invalid)?, dropped, fold })
}
