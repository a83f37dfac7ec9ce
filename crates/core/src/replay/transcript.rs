//! The text of one replay, kept so that a problem can quote any claim in it.

use std::ops::Range;

use super::grammar::cell::parse_cell;
use super::grammar::keyword::Keyword;
use crate::text::{Mistake, Mistakes, Source, printable};

/// A range of a [`Transcript`], within one line. Spans sort in the order of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    start: u32,
    end: u32,
}

/// Something that a replay says, and where it says so.
#[derive(Clone, Copy, Debug)]
pub struct Claim<T> {
    pub value: T,
    pub span: Span,
}

/// A line that was added to a [`Transcript`]. It turns slices of the line into spans.
#[derive(Clone, Copy)]
pub(super) struct Spans<'a> {
    line: &'a str,
    start: usize,
}

impl Spans<'_> {
    /// `part` must be a slice of the line.
    pub fn of(self, part: &str) -> Span {
        let start = self.start + part.as_ptr().addr() - self.line.as_ptr().addr();
        // A replay is at most 8 MiB.
        Span { start: start as u32, end: (start + part.len()) as u32 }
    }

    pub fn claim<T>(self, part: &str, value: T) -> Claim<T> {
        Claim { value, span: self.of(part) }
    }

    pub fn whole<T>(self, value: T) -> Claim<T> {
        self.claim(self.line, value)
    }
}

/// The tidied lines of a replay, with their numbers in the input.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// All of its lines, run together.
    pub(super) text: String,
    pub(super) lines: Vec<(Span, usize)>,
    /// The line of the input that holds the sealed word, if that is where the text came from.
    pub(super) sealed_at: Option<usize>,
}

impl Transcript {
    /// Has room for a game of Octordle, so that most replays never grow it.
    pub(super) fn preallocated() -> Self {
        Self { text: String::with_capacity(1000), lines: Vec::with_capacity(24), sealed_at: None }
    }

    pub(super) fn push<'a>(&mut self, line: &'a str, number: usize) -> Spans<'a> {
        let spans = Spans { line, start: self.text.len() };
        self.text.push_str(line);
        self.lines.push((spans.of(line), number));
        spans
    }

    /// The text of the last line.
    pub(super) fn last(&self) -> &str {
        self.lines.last().map_or("", |&(span, _)| self.text(span))
    }

    /// Takes the last line back, with its number. One that starts the same must take its place.
    pub(super) fn pop(&mut self) -> Option<(String, usize)> {
        let (span, number) = self.lines.pop()?;
        Some((self.text.split_off(span.start as usize), number))
    }

    pub fn text(&self, span: Span) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// A problem that quotes the line of `span`.
    pub fn problem(&self, span: Span, message: impl AsRef<str>) -> Problem {
        let (line, number) = self.line_of(span);
        let fault = (span.start - line.start) as usize..(span.end - line.start) as usize;
        self.place(Problem::new(number, message).quoting(self.text(line), fault))
    }

    /// A problem that only names the line of `span`, for when there may be very many.
    pub fn remark(&self, span: Span, message: impl AsRef<str>) -> Problem {
        self.place(Problem::new(self.line_of(span).1, message))
    }

    fn line_of(&self, span: Span) -> (Span, usize) {
        self.lines[self.lines.partition_point(|(line, _)| line.end < span.end)]
    }

    /// Renumbers a problem of this text for the input as a whole.
    pub fn place(&self, problem: Problem) -> Problem {
        self.sealed_at.into_iter().fold(problem, Problem::sealed_at)
    }
}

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
    /// The line at fault, and the part of it to point at.
    excerpt: Option<(String, Range<usize>)>,
}

impl Problem {
    #[doc(hidden)]
    pub fn new(line: usize, message: impl AsRef<str>) -> Self {
        Self { line, message: printable(message.as_ref()).into_owned(), excerpt: None }
    }

    /// Attaches the line's text. `fault` is a range of its bytes.
    pub(crate) fn quoting(mut self, line: &str, fault: Range<usize>) -> Self {
        let [before, at, after] =
            [&line[..fault.start], &line[fault.clone()], &line[fault.end..]].map(printable);
        self.excerpt =
            Some((format!("{before}{at}{after}"), before.len()..before.len() + at.len()));
        self
    }

    /// Whether it could name a word or a colour of a dealt game, as no header or result does.
    #[doc(hidden)]
    pub fn may_spoil(&self) -> bool {
        let Some((text, _)) = &self.excerpt else { return true };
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
        let Some((text, fault)) = &self.excerpt else {
            return format!("error: {}\n --> {}:{}", self.message, printable(file), self.line);
        };
        let mut source = Source::new(file, text);
        source.first_line = self.line;
        Mistakes::new(&source, vec![Mistake::new(fault.clone(), &self.message)]).to_string()
    }

    /// Moves a problem found in a sealed text to the line that holds the word.
    pub(super) fn sealed_at(self, line: usize) -> Self {
        let message = format!("{} (line {} of the sealed replay)", self.message, self.line);
        Self { line, message, ..self }
    }
}
