//! Columns of text that line up.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use polydle_core::text::printable;

/// A table under a bold header. It displays without a final line end.
pub(crate) struct Table {
    right_aligned: Vec<bool>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A heading that starts with `>` makes its column right-aligned.
    pub(crate) fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split = |heading: &str| match heading.strip_prefix('>') {
            Some(heading) => (true, printable(heading).into_owned()),
            None => (false, printable(heading).into_owned()),
        };
        let (right_aligned, header) = headings.into_iter().map(|text| split(text.as_ref())).unzip();
        Self { right_aligned, rows: vec![header] }
    }

    /// Adds a row. Its cells may hold any text.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        let cells = cells.into_iter().map(|cell| printable(cell.as_ref()).into_owned());
        self.rows.push(cells.collect());
    }

    fn line(&self, row: &[String], widths: &[usize]) -> String {
        let mut line = String::new();
        for ((cell, width), &right_aligned) in row.iter().zip(widths).zip(&self.right_aligned) {
            let padding = " ".repeat(width - cell.width());
            let (before, after) = if right_aligned { (&*padding, "") } else { ("", &*padding) };
            line.extend([before, cell, after, "  "]);
        }
        line.trim_end().to_owned()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut widths = vec![0; self.right_aligned.len()];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        let bold = Style::new().bold();
        write!(f, "{bold}{}{bold:#}", self.line(&self.rows[0], &widths))?;
        self.rows[1..].iter().try_for_each(|row| write!(f, "\n{}", self.line(row, &widths)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_by_their_width_on_screen() {
        let mut table = Table::new(["player", ">wins", "note"]);
        table.row(["さくらこ", "7", ""]);
        table.row(["Ada", "12", "hints"]);
        let text = anstream::adapter::strip_str(&table.to_string()).to_string();
        assert_eq!(text, "player    wins  note\nさくらこ     7\nAda         12  hints");
    }
}
