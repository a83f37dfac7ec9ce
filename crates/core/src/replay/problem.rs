//! What is wrong with a replay, and where.

use std::ops::Range;

use super::grammar::cell::parse_cell;
use super::grammar::keyword::Keyword;
use crate::text::{Mistake, Mistakes, Source, printable};

/// Something that is wrong with a replay, or that keeps it from being checked.
///
/// All of its text is safe to show in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Problem {
    /// The line of the input, from 1. For a sealed replay, the line that holds its word.
    pub line: usize,
    /// The cause, and what is true instead.
    pub message: String,
    excerpt: Option<Excerpt>,
}

/// The line at fault, and the part of it to point at.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    text: String,
    fault: Range<usize>,
}

impl Problem {
    #[doc(hidden)]
    pub fn new(line: usize, message: impl AsRef<str>) -> Self {
        Self { line, message: printable(message.as_ref()).into_owned(), excerpt: None }
    }

    /// Attaches the line's text. `fault` is a range of its bytes.
    pub(crate) fn quoting(mut self, line: &str, fault: Range<usize>) -> Self {
        let mut text = printable(&line[..fault.start]).into_owned();
        let start = text.len();
        text += &printable(&line[fault.clone()]);
        let end = text.len();
        text += &printable(&line[fault.end..]);
        self.excerpt = Some(Excerpt { text, fault: start..end });
        self
    }

    /// Whether it could name a word or a colour of a dealt game, as no header or result does.
    #[doc(hidden)]
    pub fn may_spoil(&self) -> bool {
        let Some(Excerpt { text, .. }) = &self.excerpt else { return true };
        let is_harmless = |it: Keyword| it == Keyword::Result || it.header_section().is_some();
        // A chat that loses line ends runs the moves into the line above them.
        let is_of_the_game = |word: &str| {
            word.eq_ignore_ascii_case("answers") || word.len() > 2 && parse_cell(word).is_ok()
        };
        !Keyword::of(text.as_bytes()).is_some_and(is_harmless)
            || text.split(' ').any(is_of_the_game)
    }

    /// The problem as an error in `file`, with the text at fault underlined.
    pub fn in_file(&self, file: &str) -> String {
        let Some(Excerpt { text, fault }) = &self.excerpt else {
            return format!("error: {}\n --> {}:{}", self.message, printable(file), self.line);
        };
        let source = Source::new(file, text).starting_at_line(self.line);
        Mistakes::new(&source, vec![Mistake::new(fault.clone(), &self.message)]).to_string()
    }

    /// Moves a problem found in a sealed text to the line that holds the word.
    pub(super) fn sealed_at(self, line: usize) -> Self {
        let message = format!("{} (line {} of the sealed replay)", self.message, self.line);
        Self { line, message, ..self }
    }
}
