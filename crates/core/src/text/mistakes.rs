//! Errors that point into a file.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::decode::unify_line_ends;
use super::{count, printable, printable_lines};

/// More than this many would scroll the first, which is often the cause of the rest, out of sight.
const MAX_SHOWN: usize = 20;

/// How much of a long line is quoted on each side of a mistake, in bytes.
const CONTEXT: usize = 200;

/// A text, and where it came from.
#[derive(Debug, Clone)]
pub struct Source {
    origin: String,
    text: String,
    /// In an extract, the number that its first line has in the file.
    pub(crate) first_line: usize,
}

impl Source {
    /// `origin` is what errors call the text, usually a path. A leading byte-order mark is
    /// dropped, and line ends become LF.
    pub fn new(origin: impl Into<String>, text: impl Into<String>) -> Source {
        let mut text = unify_line_ends(text.into());
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Source { origin: origin.into(), text, first_line: 1 }
    }

    /// What errors call the text.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The text itself.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// One thing wrong, at a range of bytes in a [`Source`].
#[derive(Debug, Clone)]
pub struct Mistake {
    pub(super) span: Range<usize>,
    message: String,
    help: Option<String>,
}

impl Mistake {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Mistake {
        Mistake { span, message: message.into(), help: None }
    }

    /// Adds what to do about it.
    pub fn help(mut self, help: impl Into<String>) -> Mistake {
        self.help = Some(help.into());
        self
    }

    fn render(&self, source: &Source) -> String {
        let text = source.text();
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end =
            text.floor_char_boundary(self.span.end.clamp(start, line_end).min(start + CONTEXT));
        let from = text.ceil_char_boundary(line_start.max(start.saturating_sub(CONTEXT)));
        let to = text.floor_char_boundary(line_end.min(end + CONTEXT));

        let [before, at, after] =
            [from..start, start..end, end..to].map(|part| printable_lines(&text[part]));
        let snippet = Snippet::source(format!("{before}{at}{after}"))
            .line_start(text[..start].matches('\n').count() + source.first_line)
            .path(printable(source.origin()))
            .fold(false)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + at.len()));
        let mut report = Level::ERROR.primary_title(printable(&self.message)).element(snippet);
        if let Some(help) = &self.help {
            report = report.element(Level::HELP.message(printable(help)));
        }
        Renderer::plain().render(&[report])
    }
}

/// All that is wrong with a file. It displays as the lines at fault, each with its cause.
#[derive(Debug, Clone)]
pub struct Mistakes {
    shown: Vec<String>,
    total: usize,
}

impl Mistakes {
    /// Gathers `mistakes`, in the order of the text.
    #[doc(hidden)]
    pub fn new(source: &Source, mut mistakes: Vec<Mistake>) -> Mistakes {
        mistakes.sort_by_key(|mistake| mistake.span.start);
        let shown = mistakes.iter().take(MAX_SHOWN).map(|mistake| mistake.render(source)).collect();
        Mistakes { shown, total: mistakes.len() }
    }

    /// How many mistakes there are, shown or not.
    pub fn count(&self) -> usize {
        self.total
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown.join("\n\n"))?;
        match self.total - self.shown.len() {
            0 => Ok(()),
            more => write!(f, "\n\n… and {}", count(more, "more mistake", "more mistakes")),
        }
    }
}

impl std::error::Error for Mistakes {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_points_at_its_place_and_quotes_it_safely() {
        let source = Source::new("a.toml", "one\n\x1b[2J two\n");
        let mistake = Mistake::new(9..12, "wrong").help("mend it");
        let shown = Mistakes::new(&source, vec![mistake]).to_string();
        assert!(shown.contains("a.toml:2:6"), "{shown}");
        assert!(shown.contains("2 | ␛[2J two\n  |      ^^^"), "{shown}");
        assert!(shown.contains("help: mend it"), "{shown}");
    }

    #[test]
    fn any_span_can_be_shown() {
        let source = Source::new("a", "é\n\nü");
        for start in 0..9 {
            for end in 0..9 {
                let shown = Mistakes::new(&source, vec![Mistake::new(start..end, "wrong")]);
                assert!(shown.to_string().starts_with("error: wrong"));
            }
        }
    }

    #[test]
    fn a_flood_is_counted_rather_than_printed() {
        let source = Source::new("a", "word");
        let shown = Mistakes::new(&source, vec![Mistake::new(0..4, "wrong"); 25]).to_string();
        assert_eq!(shown.matches("error: wrong").count(), MAX_SHOWN);
        assert!(shown.ends_with("and 5 more mistakes"));
    }
}
