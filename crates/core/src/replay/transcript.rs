//! The text of one replay, kept so that any claim in it can be quoted.

use super::Problem;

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
        let start = self.start + nom::Offset::offset(self.line, part);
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
    text: String,
    lines: Vec<(Span, usize)>,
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

    /// All of its lines, run together.
    pub(super) fn whole(&self) -> &str {
        &self.text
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

    /// The number in the input of the last line.
    pub fn last_line(&self) -> Option<usize> {
        self.sealed_at.or(self.lines.last().map(|&(_, number)| number))
    }

    fn line_of(&self, span: Span) -> (Span, usize) {
        self.lines[self.lines.partition_point(|(line, _)| line.end < span.end)]
    }

    /// Renumbers a problem of this text for the input as a whole.
    pub fn place(&self, problem: Problem) -> Problem {
        match self.sealed_at {
            Some(line) => problem.sealed_at(line),
            None => problem,
        }
    }
}
