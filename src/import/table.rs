//! Words in lines and columns: plain lists, CSV and TSV.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::headings::{FREQUENCY_HEADINGS, RANK_HEADINGS, WORD_HEADINGS, is_heading_alone};
use super::item::Item;
use super::{Contents, FormatHints, ImportError, numbers};
use crate::text::excerpt;

type Row = Vec<String>;

/// How far down a heading is looked for, and how many rows tell what a column holds.
const HEADING_ROWS: usize = 8;
const SAMPLE_ROWS: usize = 500;
/// A file that is one long line of words is no table, and has no columns worth a look.
pub(super) const MAX_COLUMNS: usize = 64;

pub(super) fn read(text: &str, hints: &FormatHints) -> Result<Contents, ImportError> {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    // Excel may name its separator on a first line.
    let lines = &lines[usize::from(lines.first().is_some_and(|line| line.starts_with("sep=")))..];
    let sample = &lines[..lines.len().min(SAMPLE_ROWS)];
    let in_most_lines = |is_separator: &dyn Fn(char) -> bool| {
        2 * sample.iter().filter(|line| line.trim().contains(is_separator)).count() >= sample.len()
    };
    let separator = b"\t;|,".iter().find(|&&byte| in_most_lines(&|c| c == char::from(byte)));
    let rows = match separator {
        Some(&separator) => split(lines, separator),
        None if in_most_lines(&char::is_whitespace) => {
            lines.iter().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
        }
        None => split(lines, b','),
    };
    from_rows(rows, hints)
}

fn split(lines: &[&str], separator: u8) -> Vec<Row> {
    let mut text = lines.join("\n");
    // A stray quote must not swallow the rest of the file.
    if text.matches('"').count() % 2 == 1 {
        let is_balanced = |line: &str| line.matches('"').count().is_multiple_of(2);
        let mend =
            |line: &&str| if is_balanced(line) { line.to_string() } else { line.replace('"', "") };
        text = lines.iter().map(mend).collect::<Vec<_>>().join("\n");
    }
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    records.map(|record| record.iter().map(|cell| cell.trim().to_owned()).collect()).collect()
}

/// The words of one column if the rows are a table, else those of every cell.
pub(super) fn from_rows(mut rows: Vec<Row>, hints: &FormatHints) -> Result<Contents, ImportError> {
    rows.retain(|row| !row.iter().all(|cell| cell.chars().all(|c| "-:=".contains(c))));
    if let Some(heading) = heading_alone(&rows) {
        return Err(ImportError::OnlyHeading(excerpt(&heading)));
    }
    let table = Table::new(&rows);
    let (start, column) = match &hints.column {
        Some(wanted) => table.chosen_column(wanted)?,
        None => match table.headed_column().or_else(|| table.column_beside_numbers()) {
            Some(found) => found,
            None => return Ok(every_cell(&rows)),
        },
    };
    Ok(table.contents(start, column))
}

/// The last row, if it is a heading and those above it are titles.
fn heading_alone(rows: &[Row]) -> Option<String> {
    let (last, above) = rows.split_last().filter(|_| rows.len() <= HEADING_ROWS)?;
    // A title is a phrase, which a file without separators has had cut into words.
    let is_title = |row: &Row| {
        row.iter().any(|cell| cell.contains(' '))
            || row.len() > 1 && row[0].starts_with(char::is_uppercase)
    };
    let is_prose = |row: &Row| is_title(row) && !row.iter().any(|cell| numbers::is_number(cell));
    let cells: Vec<&str> =
        last.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
    let cells: Vec<&str> = cells.iter().flat_map(|cell| cell.split([';', '\t'])).collect();
    (above.iter().all(is_prose) && is_heading_alone(&cells)).then(|| cells.join(", "))
}

fn every_cell(rows: &[Row]) -> Contents {
    let is_bullet = |cell: &&String| ["-", "*", "•"].contains(&cell.as_str());
    let cells = rows.iter().flatten().filter(|cell| !cell.is_empty() && !is_bullet(cell));
    let items: Vec<Item> =
        cells.flat_map(|cell| cell.split([';', '\t'])).map(|word| Item::new(word, None)).collect();
    let format = if items.len() > rows.len() { "several words a line" } else { "one word a line" };
    Contents::new(items, format)
}

fn cell(row: &Row, column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

/// Rows that may be a table. Its methods find where the data starts, and the column of words.
struct Table<'a> {
    rows: &'a [Row],
    /// The columns that hold mostly numbers.
    numeric: Vec<usize>,
    width: usize,
}

impl<'a> Table<'a> {
    fn new(rows: &'a [Row]) -> Self {
        let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
        let width = sample.iter().map(Vec::len).max().unwrap_or(0).min(MAX_COLUMNS);
        let is_numeric = |&column: &usize| {
            let cells =
                || sample.iter().map(|row| cell(row, column)).filter(|cell| !cell.is_empty());
            let numbers = cells().filter(|cell| numbers::is_number(cell)).count();
            numbers > 0 && 2 * numbers >= cells().count()
        };
        // One row is a table only if it is a word and its count.
        let numeric = if rows.len() > 1 || width == 2 {
            (0..width).filter(is_numeric).collect()
        } else {
            Vec::new()
        };
        Self { rows, numeric, width }
    }

    /// The first row of data, as far as the numbers show.
    fn first_row_with_numbers(&self) -> Option<usize> {
        let has_number =
            |row: &Row| self.numeric.iter().any(|&column| numbers::is_number(cell(row, column)));
        self.rows.iter().take(HEADING_ROWS).position(has_number)
    }

    /// The row and column of each cell near the top that says `heading`.
    fn places_of(&self, heading: &str) -> impl Iterator<Item = (usize, usize)> {
        let heading = heading.to_lowercase();
        let top = self.rows.iter().take(HEADING_ROWS.min(self.rows.len().saturating_sub(1)));
        top.enumerate().filter_map(move |(index, row)| {
            let mut cells = row.iter().take(self.width);
            Some((
                index,
                cells.position(|cell| cell.trim_end_matches(':').to_lowercase() == heading)?,
            ))
        })
    }

    fn chosen_column(&self, wanted: &str) -> Result<(usize, usize), ImportError> {
        let numbered = wanted.parse().ok().filter(|number| (1..=self.width).contains(number));
        let start = self.headed_column().map(|(start, _)| start).or(self.first_row_with_numbers());
        let by_heading = self.places_of(wanted).map(|(row, column)| (row + 1, column)).next();
        numbered.map(|number| (start.unwrap_or(0), number - 1)).or(by_heading).ok_or_else(|| {
            let headings = self.rows.get(start.unwrap_or(0).saturating_sub(1));
            let headings = headings.into_iter().flatten().take(12).cloned().collect();
            ImportError::NoColumn { wanted: wanted.to_owned(), headings }
        })
    }

    fn headed_column(&self) -> Option<(usize, usize)> {
        let mut places = WORD_HEADINGS.iter().flat_map(|heading| self.places_of(heading));
        places.find(|&(row, _)| self.is_heading(row)).map(|(row, column)| (row + 1, column))
    }

    /// `words` is also a word, so its row is a heading only if it looks like one.
    fn is_heading(&self, index: usize) -> bool {
        if let Some(first_data) = self.first_row_with_numbers() {
            return index < first_data;
        }
        let filled = |row: &'a Row| row.iter().filter(|cell| !cell.is_empty());
        let is_title = |row| filled(row).any(|cell| !cell.chars().all(char::is_alphabetic));
        let near = self.rows[index..].iter().take(HEADING_ROWS).flat_map(filled);
        let lengths: HashSet<usize> = near.map(|cell| cell.chars().count()).collect();
        let cells = filled(&self.rows[index]).count();
        let fits_next_row = self.rows[index].len() >= self.rows[index + 1].len();
        self.rows[..index].iter().all(is_title)
            && fits_next_row
            && (cells == 1 || lengths.len() > 1)
    }

    /// Beside a column of numbers, the words are in the column with the most different ones.
    fn column_beside_numbers(&self) -> Option<(usize, usize)> {
        let start = self.first_row_with_numbers()?;
        let variety = |column| {
            let cells = self.rows[start..].iter().take(SAMPLE_ROWS).map(|row| cell(row, column));
            let words =
                cells.filter(|cell| cell.contains(char::is_alphabetic) && !cell.contains(' '));
            words.collect::<HashSet<_>>().len()
        };
        let columns = (0..self.width).filter(|column| !self.numeric.contains(column));
        let (variety, Reverse(column)) =
            columns.map(|column| (variety(column), Reverse(column))).max()?;
        (variety > 0).then_some((start, column))
    }

    /// A frequency for each row, greater for commoner words, and the column that gave them.
    fn frequencies(&self, start: usize, words: usize) -> Option<(usize, Vec<Option<f64>>)> {
        let values =
            |column| numbers::parse_column(self.rows[start..].iter().map(|row| cell(row, column)));
        let columns = || self.numeric.iter().copied().filter(|&column| column != words);
        let headed = |names: &[&str]| {
            let headings = &self.rows[start.checked_sub(1)?];
            columns().find(|&column| {
                names.iter().any(|name| cell(headings, column).to_lowercase().contains(name))
            })
        };
        if let Some(column) = headed(&FREQUENCY_HEADINGS) {
            return Some((column, values(column)));
        }
        if let Some(column) = headed(&RANK_HEADINGS) {
            return Some((column, values(column).into_iter().map(|rank| Some(-rank?)).collect()));
        }
        let counts_rows = |values: &[Option<f64>]| {
            values.len() > 1 && values.windows(2).all(|pair| pair[0].map(|n| n + 1.0) == pair[1])
        };
        columns().map(|column| (column, values(column))).find(|(_, values)| !counts_rows(values))
    }

    fn contents(&self, start: usize, column: usize) -> Contents {
        let frequencies = self.frequencies(start, column);
        let frequency = |index: usize| frequencies.as_ref().and_then(|(_, values)| values[index]);
        let rows = self.rows[start..].iter().enumerate();
        let mut items: Vec<Item> =
            rows.map(|(index, row)| Item::new(cell(row, column), frequency(index))).collect();

        let describe =
            |column: usize| match start.checked_sub(1).map(|row| cell(&self.rows[row], column)) {
                Some(heading) if !heading.is_empty() => format!("under the heading `{heading}`"),
                _ => format!("in column {}", column + 1),
            };
        let mut format = format!("words {}", describe(column));
        if let Some((column, _)) = frequencies {
            format += &format!(", frequencies {}", describe(column));
        }
        if ends_with_total(&items) {
            items.pop();
            format += ", a total in the last row";
        }
        Contents::new(items, &format)
    }
}

/// Whether the last row is a spreadsheet's sum, and not the word TOTAL.
fn ends_with_total(items: &[Item]) -> bool {
    let Some((last, others)) = items.split_last() else {
        return false;
    };
    let sum: f64 = others.iter().filter_map(|item| item.frequency).sum();
    last.text.eq_ignore_ascii_case("total")
        && last.frequency.is_some_and(|total| (total - sum).abs() <= sum.abs() / 1000.0)
}
