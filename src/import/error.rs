//! Why an import fails.

use super::Dropped;
use crate::text::{Mistakes, count, thousands};
use crate::words::{MAX_TILES, MAX_WORDS};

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
