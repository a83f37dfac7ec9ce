//! A pack from a spreadsheet's CSV.

use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use toml::{Spanned, Value};

use super::{Draft, Pack, date};
use crate::catalog::{Catalog, CatalogError, Entry, Kind, Result, files, split_answers};
use polydle_core::text::{Mistake, Mistakes, Name, encoding_named};

/// What each column may be headed: the date, the rules, the answers and the clue.
const HEADINGS: [&[&str]; 4] = [
    &["date", "dates", "day"],
    &["rules", "ruleset"],
    &["answers", "answer", "words", "word"],
    &["clue", "clues", "hint"],
];
/// How far down the headings are looked for.
const TITLE_ROWS: usize = 10;

// What a file cannot say of itself.
#[derive(clap::Args, Default)]
pub struct SheetOptions {
    /// Read its dates like 4/1/2027 with the day first, or the month
    #[arg(long, value_name = "ORDER", requires = "from", value_parser = ["dmy", "mdy"])]
    date_order: Option<String>,
    /// Its encoding, if not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME", requires = "from")]
    #[arg(value_parser = |name: &str| encoding_named(name).ok_or("no encoding has this name"))]
    encoding: Option<&'static Encoding>,
}

struct Row {
    span: Range<usize>,
    cells: Vec<String>,
}

impl Catalog {
    /// The pack, and its text as TOML.
    pub fn read_sheet(
        &self,
        path: &Path,
        name: &Name,
        options: &SheetOptions,
    ) -> Result<(Pack, String)> {
        let bytes = files::read(path, Kind::Pack.limit())?;
        if bytes.starts_with(b"PK\x03\x04") {
            let message = format!("{} is a whole workbook; save its sheet as CSV", path.display());
            return Err(CatalogError::Invalid(message));
        }
        let source = files::decode(path, &bytes, options.encoding.unwrap_or(UTF_8))?;
        let mut mistakes = Vec::new();
        let drafts = drafts(source.text(), &mut mistakes);
        let column = drafts.iter().filter_map(|it| Some(it.date.as_ref()?.get_ref().as_str()));
        let advice = "write it as year-month-day, or give `new pack` --date-order dmy or mdy";
        let is_day_first = options.date_order.as_ref().map(|it| it == "dmy");
        let is_day_first = is_day_first.or(date::is_day_first(column));
        let read_date = |text: &str| date::read(text, is_day_first, advice);
        // A sheet's paths start from the current folder.
        let here = Entry::at(Kind::Pack, Path::new(""));
        let puzzles = self.puzzles(&here, &drafts, &read_date, &mut mistakes);
        if !mistakes.is_empty() {
            return Err(Mistakes::new(&source, mistakes).into());
        }

        let mut toml = format!("name = \"{name}\"\n");
        for (draft, (date, puzzle)) in drafts.into_iter().zip(&puzzles) {
            toml += "\n[[puzzle]]\n";
            toml.extend(date.map(|date| format!("date = {date}\n")));
            let mut add = |key: &str, text: Option<String>| {
                toml.extend(text.map(|text| format!("{key} = {}\n", Value::String(text))));
            };
            add("rules", draft.rules.map(Spanned::into_inner));
            add("answers", draft.answers.map(|it| it.into_inner().join(" ")));
            add("clue", puzzle.clue.as_ref().map(ToString::to_string));
        }
        Ok((Pack { name: name.clone(), title: None, puzzles }, toml))
    }
}

fn drafts(text: &str, mistakes: &mut Vec<Mistake>) -> Vec<Draft> {
    let headed = b",;\t|".iter().filter_map(|&separator| {
        let mut top = rows(text, separator).take(TITLE_ROWS).enumerate();
        let (index, heading) = top.find(|(_, row)| row.columns()[2].is_some())?;
        Some((separator, index, heading))
    });
    // With one column any separator fits, and the first is a comma.
    let Some((separator, index, heading)) = headed.min_by_key(|it| it.1) else {
        let help = "start with a row of headings: date, answers, clue";
        mistakes.push(Mistake::new(0..0, "no column is headed `answers`").help(help));
        return Vec::new();
    };
    let columns = heading.columns();
    let draft = |row: Row| {
        let written = &text[row.span.clone()];
        let [date, rules, answers, clue] = columns.map(|column| {
            let cell = row.cells.get(column?).filter(|cell| !cell.is_empty())?;
            let start = written.find(cell).map(|at| row.span.start + at);
            let span = start.map_or(row.span.clone(), |at| at..at + cell.len());
            Some(Spanned::new(span, cell.clone()))
        });
        let mut report = |fault| mistakes.push(Mistake::new(row.span.clone(), fault));
        if written.trim().contains('\n') && written.matches('"').count() % 2 == 1 {
            report("a quotation mark in this row is never closed");
        } else if row.cells.iter().skip(heading.cells.len()).any(|cell| !cell.is_empty()) {
            report(
                "this row has more cells than there are headings; put a cell with a comma in quotes",
            );
        } else if answers.is_none() {
            report("this row has no answer");
        }
        let answers = answers.map(|it| Spanned::new(it.span(), split_answers(it.get_ref())));
        Draft { date, rules, answers, clue }
    };
    let body = rows(text, separator).skip(index + 1).filter(|row| row.cells != heading.cells);
    let drafts: Vec<_> = body.take(super::MAX_PUZZLES + 1).map(draft).collect();
    if drafts.is_empty() {
        mistakes.push(Mistake::new(heading.span, "there is no puzzle below these headings"));
    }
    drafts
}

/// The rows that are not empty.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok()?.then_some(())?;
        let end = reader.position().byte() as usize;
        let span = end - text[start..end].trim_start_matches('\n').len()..end;
        Some(Row { span, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() })
    });
    all.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

impl Row {
    /// Where it has each of [`HEADINGS`].
    fn columns(&self) -> [Option<usize>; 4] {
        let is = |cell: &String, name: &str| cell.trim_end_matches(':').eq_ignore_ascii_case(name);
        let column = |name: &&str| self.cells.iter().position(|cell| is(cell, name));
        HEADINGS.map(|names| names.iter().find_map(column))
    }
}
