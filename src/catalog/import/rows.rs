//! Rows of cells, kept in one string that is no larger than their file.

/// No decoded source has either: the first is an error, and the second is dropped.
const CELL_END: char = '\0';
const ROW_END: char = '\u{1a}';

pub(super) struct Rows {
    text: String,
    /// Where the row that is being added starts.
    start: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a>(&'a str);

impl Rows {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes + 1), start: 0 }
    }

    pub fn push_cell(&mut self, cell: &str) {
        // JSON can have them as escapes.
        self.text.extend(cell.split([CELL_END, ROW_END]));
        self.text.push(CELL_END);
    }

    /// A row that is empty, or is only the rule under a heading, is dropped.
    pub fn end_row(&mut self) {
        if self.text[self.start..].chars().all(|it| it == CELL_END || "-:=".contains(it)) {
            return self.text.truncate(self.start);
        }
        self.text.pop();
        self.text.push(ROW_END);
        self.start = self.text.len();
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn iter(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.text.split_terminator(ROW_END).map(Row)
    }
}

impl<'a> Row<'a> {
    pub fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        self.0.split(CELL_END)
    }

    pub fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Empty if the row is shorter.
    pub fn cell(self, column: usize) -> &'a str {
        self.cells().nth(column).unwrap_or_default()
    }
}
