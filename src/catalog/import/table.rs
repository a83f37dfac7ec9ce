//! Words in lines and columns: plain lists, CSV and TSV.

use std::cmp::Reverse;
use std::collections::HashSet;

use csv_core::ReadFieldResult;

use super::cells::{
    WORD_HEADINGS, is_heading_alone, is_number, names_frequencies, names_ranks, number_parser,
};
use super::item::{Item, Items};
use super::{FormatHints, Result, refuse};
use polydle_core::text::excerpt;

/// How far down a heading is looked for, and how many rows tell what a column holds.
const HEADING_ROWS: usize = 8;
const SAMPLE_ROWS: usize = 500;
/// A file that is one long line of words is no table, and has no columns worth a look.
pub(super) const MAX_COLUMNS: usize = 64;

/// No decoded source has either: the first is an error, and the second is dropped.
const CELL_END: char = '\0';
const ROW_END: char = '\u{1a}';

/// Rows of cells, kept in one string that is no larger than their file.
pub(super) struct Rows {
    pub text: String,
    /// Where the row that is being added starts.
    start: usize,
}

#[derive(Clone, Copy)]
struct Row<'a>(&'a str);

impl Rows {
    pub fn with_capacity(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes + 1), start: 0 }
    }

    fn push_cell(&mut self, cell: &str) {
        // JSON can have them as escapes.
        self.text.extend(cell.split([CELL_END, ROW_END]));
        self.text.push(CELL_END);
    }

    pub fn push_row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        cells.into_iter().for_each(|cell| self.push_cell(cell.as_ref()));
        self.end_row();
    }

    /// A row that is empty, or is only the rule under a heading, is dropped.
    fn end_row(&mut self) {
        if self.text[self.start..].chars().all(|it| it == CELL_END || "-:=".contains(it)) {
            return self.text.truncate(self.start);
        }
        self.text.pop();
        self.text.push(ROW_END);
        self.start = self.text.len();
    }

    fn iter(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        self.text.split_terminator(ROW_END).map(Row)
    }
}

impl<'a> Row<'a> {
    fn cells(self) -> impl Iterator<Item = &'a str> + Clone {
        self.0.split(CELL_END)
    }

    fn filled(self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// Empty if the row is shorter.
    fn cell(self, column: usize) -> &'a str {
        self.cells().nth(column).unwrap_or_default()
    }
}

/// Cuts a text at the separator that most of its lines have.
pub(super) fn split(text: String) -> Rows {
    // Excel may name its separator on a first line.
    let body = match text.trim_start().strip_prefix("sep=") {
        Some(rest) => rest.split_once('\n').unwrap_or_default().1,
        None => &text,
    };
    let sample = || body.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE_ROWS);
    let in_most_lines = |is_separator: &dyn Fn(char) -> bool| {
        2 * sample().filter(|line| line.contains(is_separator)).count() >= sample().count()
    };
    let separator = b"\t;|,".iter().find(|&&byte| in_most_lines(&|c| c == char::from(byte)));
    if separator.is_some() || !in_most_lines(&char::is_whitespace) {
        return split_csv(body, *separator.unwrap_or(&b','));
    }
    let mut rows = Rows::with_capacity(body.len());
    body.lines().for_each(|line| rows.push_row(line.split_whitespace()));
    rows
}

/// Goes a cell at a time, since one line may hold the whole file.
fn split_csv(text: &str, separator: u8) -> Rows {
    let is_unbalanced = |text: &str| text.matches('"').count() % 2 == 1;
    // A stray quote must not swallow the rest of the file.
    let mend = |line: &str| line.replace('"', if is_unbalanced(line) { "" } else { "\"" });
    let mended =
        is_unbalanced(text).then(|| String::from_iter(text.split_inclusive('\n').map(mend)));
    let mut unread = mended.as_deref().unwrap_or(text).as_bytes();
    let mut reader = csv_core::ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut cell, mut chunk) = (Rows::with_capacity(text.len()), Vec::new(), [0; 256]);
    loop {
        let (result, read, written) = reader.read_field(unread, &mut chunk);
        unread = &unread[read..];
        cell.extend_from_slice(&chunk[..written]);
        match result {
            ReadFieldResult::Field { record_end } => {
                rows.push_cell(String::from_utf8_lossy(&cell).trim());
                cell.clear();
                if record_end {
                    rows.end_row();
                }
            }
            ReadFieldResult::End => return rows,
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
}

/// Adds the words of one column if the rows are a table, else those of every cell, and says which.
pub(super) fn read(rows: &Rows, hints: &FormatHints, items: &mut Items) -> Result<String> {
    let table = Table::new(rows);
    if let Some(heading) = heading_alone(&table.top) {
        return refuse(format!("there are no words, only the heading `{}`", excerpt(&heading)));
    }
    let chosen = hints.column.as_ref().map(|wanted| table.chosen_column(wanted)).transpose()?;
    let found = chosen.or_else(|| table.headed_column()).or_else(|| table.column_beside_numbers());
    if let Some((start, column)) = found {
        return Ok(table.read_column(start, column, items));
    }
    let cells = rows.iter().flat_map(Row::filled).filter(|cell| !["-", "*", "•"].contains(cell));
    items.extend(cells.flat_map(|cell| cell.split([';', '\t'])).map(|word| Item::new(word, None)));
    let is_several = items.len() > rows.iter().count();
    Ok(if is_several { "several words a line" } else { "one word a line" }.to_owned())
}

/// The last row, if it is a heading and those above it are titles.
fn heading_alone(rows: &[Row]) -> Option<String> {
    let (last, above) = rows.split_last().filter(|_| rows.len() <= HEADING_ROWS)?;
    // A title is a phrase, which a file without separators has had cut into words.
    let is_title = |row: &Row| {
        row.cells().any(|cell| cell.contains(' '))
            || row.cells().nth(1).is_some() && row.cell(0).starts_with(char::is_uppercase)
    };
    let is_prose = |row: &Row| is_title(row) && !row.cells().any(is_number);
    let cells = last.filled().flat_map(|cell| cell.split([';', '\t']));
    let cells: Vec<&str> = cells.take(MAX_COLUMNS).collect();
    (is_heading_alone(&cells) && above.iter().all(is_prose)).then(|| cells.join(", "))
}

/// Rows that may be a table. Its methods find where the data starts, and the column of words.
struct Table<'a> {
    rows: &'a Rows,
    /// The first rows, from which all is worked out.
    top: Vec<Row<'a>>,
    /// The columns that hold mostly numbers.
    numeric: Vec<usize>,
    width: usize,
}

impl<'a> Table<'a> {
    fn new(rows: &'a Rows) -> Self {
        let top: Vec<Row> = rows.iter().take(SAMPLE_ROWS).collect();
        let width = top.iter().map(|row| row.cells().take(MAX_COLUMNS).count()).max().unwrap_or(0);
        let is_numeric = |&column: &usize| {
            let cells = || top.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
            let numbers = cells().filter(|cell| is_number(cell)).count();
            numbers > 0 && 2 * numbers >= cells().count()
        };
        // One row is a table only if it is a word and its count.
        let is_table = top.len() > 1 || width == 2;
        let numeric = (0..width).filter(|it| is_table && is_numeric(it)).collect();
        Self { rows, top, numeric, width }
    }

    /// The first row of data, as far as the numbers show.
    fn first_row_with_numbers(&self) -> Option<usize> {
        let has_number = |row: &Row| self.numeric.iter().any(|&it| is_number(row.cell(it)));
        self.top.iter().take(HEADING_ROWS).position(has_number)
    }

    /// The row and column of each cell near the top that says `heading`.
    fn places_of(&self, heading: &str) -> impl Iterator<Item = (usize, usize)> {
        let heading = heading.to_lowercase();
        let rows = self.top.iter().take(HEADING_ROWS.min(self.top.len().saturating_sub(1)));
        rows.enumerate().filter_map(move |(index, row)| {
            let says_it = |cell: &str| cell.trim_end_matches(':').to_lowercase() == heading;
            Some((index, row.cells().take(self.width).position(says_it)?))
        })
    }

    fn chosen_column(&self, wanted: &str) -> Result<(usize, usize)> {
        let numbered = wanted.parse().ok().filter(|number| (1..=self.width).contains(number));
        let start = self.headed_column().map(|(start, _)| start).or(self.first_row_with_numbers());
        let by_heading = self.places_of(wanted).map(|(row, column)| (row + 1, column)).next();
        if let Some(found) = numbered.map(|number| (start.unwrap_or(0), number - 1)).or(by_heading)
        {
            return Ok(found);
        }
        let row = self.top.get(start.unwrap_or(0).saturating_sub(1)).copied();
        let headings = Vec::from_iter(row.into_iter().flat_map(Row::cells).take(12).map(excerpt));
        refuse(format!("there is no column `{wanted}`; the top row has {}", headings.join(", ")))
    }

    fn headed_column(&self) -> Option<(usize, usize)> {
        let mut places = WORD_HEADINGS.split(", ").flat_map(|heading| self.places_of(heading));
        places.find(|&(row, _)| self.is_heading(row)).map(|(row, column)| (row + 1, column))
    }

    /// `words` is also a word, so its row is a heading only if it looks like one.
    fn is_heading(&self, index: usize) -> bool {
        if let Some(first_data) = self.first_row_with_numbers() {
            return index < first_data;
        }
        let is_title = |row: &Row| row.filled().any(|cell| !cell.chars().all(char::is_alphabetic));
        let near = self.top[index..].iter().take(HEADING_ROWS).flat_map(|row| row.filled());
        let lengths: HashSet<usize> = near.map(|cell| cell.chars().count()).collect();
        let (row, next) = (self.top[index], self.top[index + 1]);
        self.top[..index].iter().all(is_title)
            && row.cells().count() >= next.cells().count()
            && (row.filled().count() == 1 || lengths.len() > 1)
    }

    /// Beside a column of numbers, the words are in the column with the most different ones.
    fn column_beside_numbers(&self) -> Option<(usize, usize)> {
        let start = self.first_row_with_numbers()?;
        let variety = |column: usize| {
            let is_word = |cell: &&str| cell.contains(char::is_alphabetic) && !cell.contains(' ');
            let cells = self.top[start..].iter().map(|row| row.cell(column));
            cells.filter(is_word).collect::<HashSet<_>>().len()
        };
        let columns = (0..self.width).filter(|it| !self.numeric.contains(it) && variety(*it) > 0);
        Some((start, columns.min_by_key(|&column| Reverse(variety(column)))?))
    }

    fn heading(&self, start: usize, column: usize) -> &'a str {
        start.checked_sub(1).map_or("", |row| self.top[row].cell(column))
    }

    /// The column that tells how common each word is, and the sign that makes commoner greater.
    fn frequency_column(&self, start: usize, words: usize) -> Option<(usize, f64)> {
        let columns = || self.numeric.iter().copied().filter(|&column| column != words);
        let headed = |names: fn(&str) -> bool| {
            columns().find(|&column| names(&self.heading(start, column).to_lowercase()))
        };
        let numbers_the_rows = |&column: &usize| {
            let cells = self.top[start..].iter().map(|row| row.cell(column));
            let values: Vec<_> = cells.clone().map(number_parser(cells)).collect();
            values.len() > 1 && values.windows(2).all(|pair| pair[0].map(|n| n + 1.0) == pair[1])
        };
        (headed(names_frequencies).zip(Some(1.0)))
            .or_else(|| headed(names_ranks).zip(Some(-1.0)))
            .or_else(|| columns().find(|column| !numbers_the_rows(column)).zip(Some(1.0)))
    }

    fn read_column(&self, start: usize, words: usize, items: &mut Items) -> String {
        let describe = |column: usize| match self.heading(start, column) {
            "" => format!("in column {}", column + 1),
            heading => format!("under the heading `{heading}`"),
        };
        let rows = self.rows.iter().skip(start);
        let mut format = format!("words {}", describe(words));
        let Some((column, sign)) = self.frequency_column(start, words) else {
            items.extend(rows.map(|row| Item::new(row.cell(words), None)));
            return format;
        };
        format += &format!(", frequencies {}", describe(column));
        let (parse, mut sum) = (number_parser(rows.clone().map(|row| row.cell(column))), 0.0);
        let mut rows = rows.peekable();
        while let Some(row) = rows.next() {
            let item = Item::new(row.cell(words), parse(row.cell(column)).map(|it| sign * it));
            // A spreadsheet's sum, and not the word TOTAL.
            let is_sum = |total: f64| (total - sum).abs() <= f64::abs(sum) / 1000.0;
            let is_total = item.text.eq_ignore_ascii_case("total") && rows.peek().is_none();
            if is_total && item.frequency.is_some_and(is_sum) {
                return format + ", a total in the last row";
            }
            sum += item.frequency.unwrap_or(0.0);
            items.push(item);
        }
        format
    }
}
