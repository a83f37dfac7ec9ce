//! What a puzzle's maker tells its players.

use std::fmt;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::read::tidy::single_spaced;
use crate::text::printable;

/// The name of a clue's line in a replay.
pub(crate) const CLUE: &str = "x-clue";

/// One line of text that is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue(String);

/// A text is too long for a [`Clue`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this clue has {0} characters, and the limit is {most}", most = Clue::MAX_CHARACTERS)]
pub struct ClueTooLong(usize);

impl Clue {
    pub const MAX_CHARACTERS: usize = 200;

    /// None if the text is blank. Line ends become spaces, and controls visible symbols.
    pub fn new(text: &str) -> Result<Option<Self>, ClueTooLong> {
        let line = single_spaced(&text.replace(char::is_whitespace, " "));
        let line = if is_nfc(&line) { line } else { line.nfc().collect() };
        match line.chars().count() {
            0 => Ok(None),
            1..=Self::MAX_CHARACTERS => Ok(Some(Self(printable(&line).into_owned()))),
            length => Err(ClueTooLong(length)),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The quotes keep a reader from taking its end for a chat's decoration.
    pub(super) fn quoted(&self) -> String {
        format!("\"{self}\"")
    }

    pub(super) fn unquoted(note: &str) -> Option<Self> {
        let inner = note.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        Self::new(inner.unwrap_or(note)).ok()?
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
