//! Why an import fails.

use super::arrays::MAX_ARRAYS;
use super::dropped::Dropped;
use polydle_core::text::{DecodeError, Mistakes, count, thousands};
use polydle_core::words::{MAX_TILES, MAX_WORDS};

/// Why there is no list.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum ImportError {
    #[error("this is not plain text: {0}")]
    NotText(&'static str),
    #[error(transparent)]
    Encoding(#[from] DecodeError),
    #[error("the affix `{0}` in its .aff file is not {1} text; save that file as UTF-8")]
    AffixEncoding(String, &'static str),
    #[error("the limit for a file to import is {} arrays", thousands(MAX_ARRAYS))]
    TooManyArrays,
    #[error(
        "this holds several arrays: {0}. Say which has the answers with --array NAME, and which \
         has further guesses with --allowed-array NAME; its number will do for a name"
    )]
    SeveralArrays(String),
    #[error("there is no array `{wanted}`; there are {arrays}")]
    NoArray { wanted: String, arrays: String },
    #[error(
        "this is source code with no array of words in it; copy the words to a file of their own"
    )]
    NoArrays,
    #[error("an array is not closed, so the file may have been cut off")]
    OpenArray,
    #[error("there are no words, only the heading `{0}`")]
    OnlyHeading(String),
    #[error(
        "the affixes make too many words: the limit for a list is {}, and the search for them has \
         one too; --stems-only leaves them out",
        thousands(MAX_WORDS)
    )]
    TooManyInflections,
    #[error("this is a word list already: play it with --words, or copy it to words/lists at home")]
    AlreadyAList,
    #[error("this starts like JSON, but is not: {0}")]
    Json(#[from] serde_json::Error),
    #[error("there is no column `{wanted}`; the top row has {}", headings.join(", "))]
    NoColumn { wanted: String, headings: Vec<String> },
    #[error("no answer is left{}{}", dropped.summary(), ways_on(tips))]
    NoAnswers { dropped: Dropped, tips: Vec<String> },
    #[error(
        "the words have {} between them, and the limit for an alphabet is {MAX_TILES} tiles{}",
        count(*.0, "letter", "different letters"),
        ways_on(.1)
    )]
    TooManyTiles(usize, Vec<String>),
    #[error("there are too many words: the limit for a list is {}", thousands(MAX_WORDS))]
    TooManyWords,
    #[error("these options make a list that is not valid\n{0}")]
    Invalid(Mistakes),
}

fn ways_on(tips: &[String]) -> String {
    tips.iter().map(|tip| format!("\ntip: {tip}")).collect()
}
