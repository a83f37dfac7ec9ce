//! A line of styled text that knows how many columns it takes.

use std::fmt::{self, Display};

use anstyle::Style;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Its `Display` is the text with escape sequences, and without trailing blanks.
#[derive(Clone, Debug, Default)]
pub(super) struct StyledLine {
    spans: Vec<(Style, String)>,
    width: usize,
}

impl StyledLine {
    pub fn styled(style: Style, text: &str) -> Self {
        Self::default().with(style, text)
    }

    pub fn plain(text: &str) -> Self {
        Self::styled(Style::new(), text)
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn is_blank(&self) -> bool {
        self.spans.iter().all(|(style, text)| style.is_plain() && text.trim().is_empty())
    }

    pub fn push(&mut self, style: Style, text: &str) {
        self.width += text.width();
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some((last, run)) if *last == style => run.push_str(text),
            _ => self.spans.push((style, text.to_owned())),
        }
    }

    pub fn with(mut self, style: Style, text: &str) -> Self {
        self.push(style, text);
        self
    }

    pub fn append(&mut self, other: &Self) {
        let width = self.width + other.width;
        for (style, text) in &other.spans {
            self.push(*style, text);
        }
        // Tiles of some scripts would measure less as a run than one by one.
        self.width = width;
    }

    pub fn skip(&mut self, columns: usize) {
        self.push(Style::new(), &" ".repeat(columns));
    }

    /// Adds blanks up to a column.
    pub fn pad(&mut self, column: usize) {
        self.skip(column.saturating_sub(self.width));
    }

    pub fn indented(&self, columns: usize) -> Self {
        let mut line = Self::default();
        line.skip(columns);
        line.append(self);
        line
    }

    /// The line as it is if it fits, else its beginning and an ellipsis.
    pub fn clipped(self, columns: usize) -> Self {
        if self.width <= columns {
            return self;
        }
        let mut line = Self::default();
        for (style, text) in &self.spans {
            for grapheme in text.graphemes(true) {
                if line.width + grapheme.width() >= columns {
                    return line.with(Style::new(), if columns > 0 { "…" } else { "" });
                }
                line.push(*style, grapheme);
            }
        }
        line
    }
}

impl Display for StyledLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (style, text)) in self.spans.iter().enumerate() {
            if style.is_plain() && index + 1 == self.spans.len() {
                out.write_str(text.trim_end_matches(' '))?;
            } else {
                write!(out, "{style}{text}{style:#}")?;
            }
        }
        Ok(())
    }
}

pub(super) fn widest(lines: &[StyledLine]) -> usize {
    lines.iter().map(StyledLine::width).max().unwrap_or(0)
}

/// Blocks of lines side by side, each starting `pitch` columns after the one before.
pub(super) fn abreast(blocks: &[Vec<StyledLine>], pitch: usize) -> Vec<StyledLine> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let mut lines = vec![StyledLine::default(); height];
    for (index, block) in blocks.iter().enumerate() {
        for (line, part) in lines.iter_mut().zip(block) {
            line.pad(index * pitch);
            line.append(part);
        }
    }
    lines
}

/// Items on one line, each starting `pitch` columns after the one before.
pub(super) fn spaced(items: impl Iterator<Item = StyledLine>, pitch: usize) -> StyledLine {
    abreast(&Vec::from_iter(items.map(|item| vec![item])), pitch).pop().unwrap_or_default()
}

/// Short items in columns of equal width, on lines that are as evenly filled as can be.
pub(super) fn in_columns(items: Vec<StyledLine>, columns: usize) -> Vec<StyledLine> {
    const GAP: usize = 3;
    let pitch = widest(&items) + GAP;
    let rows = items.chunks(balanced(items.len(), (columns + GAP) / pitch));
    rows.map(|row| spaced(row.iter().cloned(), pitch)).collect()
}

/// How many of `count` things go on each row, if rows hold at most `most` and should be even.
pub(super) fn balanced(count: usize, most: usize) -> usize {
    let rows = count.div_ceil(most.max(1)).max(1);
    count.div_ceil(rows).max(1)
}

/// A paragraph broken at spaces.
pub(super) fn wrapped(style: Style, text: &str, columns: usize) -> Vec<StyledLine> {
    let lines = textwrap::wrap(text, columns.max(1));
    lines.iter().map(|line| StyledLine::styled(style, line)).collect()
}

/// Lines ready to print, none wider than `columns`.
pub(super) fn finish(lines: Vec<StyledLine>, columns: usize) -> Vec<String> {
    lines.into_iter().map(|line| line.clipped(columns).to_string()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_never_splits_a_wide_character() {
        let clipped = |columns| StyledLine::plain("さくら").clipped(columns).to_string();
        assert_eq!(clipped(6), "さくら");
        assert_eq!(clipped(5), "さく…");
        assert_eq!(clipped(4), "さ…");
        assert_eq!(clipped(0), "");
    }

    #[test]
    fn rows_are_even() {
        assert_eq!(balanced(8, 6), 4);
        assert_eq!(balanced(32, 13), 11);
        assert_eq!(balanced(3, 0), 1);
        assert_eq!(balanced(0, 4), 1);
    }
}
