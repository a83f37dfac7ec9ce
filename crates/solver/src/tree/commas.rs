//! A strategy as a line for each answer, with its guesses between commas and no colours.

use super::Tree;
use super::steps::{Step, add_line, span_in};
use polydle_core::text::Mistake;
use polydle_core::words::WordList;

/// Spreadsheets of other countries save the others in place of commas.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn read(text: &str, list: &WordList, mistakes: &mut Vec<Mistake>) -> Option<Tree> {
    let mut lines =
        text.lines().map(|line| cells(line, list)).filter(|it| !it.is_empty()).peekable();
    // Excel may name its separator, and a heading such as `guess 1,guess 2` may follow.
    lines.next_if(|cells| cells[0].starts_with("sep="));
    let is_heading = |cells: &Vec<&str>| {
        let is_number = |cell: &&str| cell.ends_with(|c: char| c.is_ascii_digit());
        cells.iter().any(|cell| is_number(cell) && list.find(cell).is_err())
            || cells.iter().all(|cell| cell.chars().count() != list.length())
                && cells.iter().all(|cell| list.find(cell).is_err())
    };
    lines.next_if(is_heading);

    let mut tree = None;
    for cells in lines {
        let mut line = Vec::new();
        let read = cells.iter().try_for_each(|cell| {
            Step::read(list, &line, cell, span_in(text, cell)).map(|step| line.push(step))
        });
        mistakes.extend(read.and_then(|()| add_line(&mut tree, list, &mut line)).err());
    }
    tree
}

/// The cells up to a comment. A tile may be any mark, so a word is taken as it stands.
fn cells<'a>(line: &'a str, list: &WordList) -> Vec<&'a str> {
    let is_word = |cell: &str| list.find(cell).is_ok();
    line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .map(|cell| if is_word(cell) { cell } else { cell.trim_matches(['"', '\'', '“', '”']) })
        .filter(|cell| !cell.is_empty())
        .take_while(|cell| !cell.starts_with('#') || is_word(cell))
        .collect()
}
