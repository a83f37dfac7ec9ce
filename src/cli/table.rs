//! Tables: columns that line up for people, and cells that are safe for spreadsheets.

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
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split = |it: &str| (it.starts_with('>'), printable(it.trim_start_matches('>')).into());
        let (right_aligned, header) = headings.into_iter().map(|text| split(text.as_ref())).unzip();
        Self { right_aligned, rows: vec![header] }
    }

    /// Adds a row. Its cells may hold any text.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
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
        let widest = |column| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell: &String| cell.width()).max().unwrap_or(0)
        };
        let widths = Vec::from_iter((0..self.right_aligned.len()).map(widest));
        let bold = Style::new().bold();
        write!(f, "{bold}{}{bold:#}", self.line(&self.rows[0], &widths))?;
        self.rows[1..].iter().try_for_each(|row| write!(f, "\n{}", self.line(row, &widths)))
    }
}

/// Puts an apostrophe before whatever a spreadsheet would run as a formula. One that splits rows
/// at semicolons, as it does in much of Europe, sees a new cell after each.
pub(crate) fn inert(text: &str) -> String {
    const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let cells = text.split(';').map(|cell| {
        let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        format!("{}{cell}", if start.starts_with(FORMULA_STARTS) { "'" } else { "" })
    });
    cells.collect::<Vec<_>>().join(";")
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
