//! Words in JSON. Values stay as slices of the text, since a tree of them takes ten times its size.

use std::collections::BTreeSet;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Number};

use super::arrays::{self, MAX_ARRAYS};
use super::cells::number_parser;
use super::item::{Item, ItemKind, Items};
use super::table::{self, MAX_COLUMNS, Rows};
use super::{Contents, FormatHints, ImportError, Result, code};
use polydle_core::text::strict_json;

/// How deep in objects an array of words is looked for.
const MAX_DEPTH: usize = 16;

/// An array's key, and what follows its opening bracket.
type Named<'a> = (String, &'a str);

/// Reads a text that starts with a bracket. It may also be an array copied from a program.
pub(super) fn read(text: &str, hints: &FormatHints) -> Result<Contents> {
    match read_strict(text, hints) {
        Err(ImportError::Json(error)) if !error.is_eof() => match code::read(text, hints) {
            Ok(Some(contents)) => Ok(contents),
            Ok(None) | Err(ImportError::NoArrays) => read_strict(&strict_json(text), hints),
            Err(other) => Err(other),
        },
        result => result,
    }
}

fn read_strict(text: &str, hints: &FormatHints) -> Result<Contents> {
    let mut all = Deserializer::from_str(text).into_iter::<&RawValue>();
    let count = all.try_fold(0, |count, value| value.map(|_| count + 1))?;
    let (json, mut contents) = (text.trim(), Contents::new(Items::for_source(text), "JSON"));
    if count > 1 || json.starts_with('[') {
        // Several values in a row are taken as an array.
        add_array(if count > 1 { json } else { inside(json) }, hints, &mut contents)?;
        return Ok(contents);
    }
    let mut found = Vec::new();
    find_arrays(json, 0, &mut found)?;
    found.sort();
    // An object either holds arrays of words, or has the words as its keys.
    match found.len() {
        0 => add_keys(json, &mut contents.items),
        _ => add_several(&found, hints, &mut contents)?,
    }
    Ok(contents)
}

/// What follows the opening bracket of an array or an object. Other values have nothing inside.
fn inside(value: &str) -> &str {
    value.strip_prefix(['[', '{']).unwrap_or_default()
}

/// The values that start a stretch of sound JSON, up to a closing bracket.
fn values(mut json: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        json = json.trim_ascii_start().trim_start_matches([',', ':']);
        let mut values = Deserializer::from_str(json).into_iter::<&RawValue>();
        let value = (!json.starts_with([']', '}'])).then(|| values.next()?.ok())??;
        json = &json[values.byte_offset()..];
        Some(value.get())
    })
}

/// Each key of an object, with its value.
fn members(object: &str) -> impl Iterator<Item = (String, &str)> {
    let mut values = values(inside(object));
    std::iter::from_fn(move || Some((cell(values.next()?), values.next()?)))
}

fn add_array(array: &str, hints: &FormatHints, contents: &mut Contents) -> Result<()> {
    let has = |start| array.contains(start) && values(array).any(|it| it.starts_with(start));
    if has('{') {
        table::read(&records(array), hints, &mut contents.items)?;
    } else if has('[') {
        add_rows(array, hints, contents)?;
    } else {
        values(array).for_each(|word| contents.items.push(Item::new(&cell(word), None)));
    }
    Ok(())
}

fn add_keys(object: &str, items: &mut Items) {
    // A converted spreadsheet has its counts in quotes.
    let counts = values(inside(object)).skip(1).step_by(2);
    let parse = number_parser(counts.filter_map(|it| it.strip_prefix('"')?.strip_suffix('"')));
    for (word, value) in members(object) {
        items.push(Item::new(&word, value.parse().ok().or_else(|| parse(&cell(value)))));
    }
}

/// An array of arrays is a table, or else several lists of words.
fn add_rows(array: &str, hints: &FormatHints, contents: &mut Contents) -> Result<()> {
    let (mut rows, before) = (Rows::with_capacity(array.len()), contents.items.len());
    values(array).for_each(|row| rows.push_row(values(inside(row)).map(cell)));
    table::read(&rows, hints, &mut contents.items)?;
    let mut cells = values(array).flat_map(|row| values(inside(row)));
    let texts = cells.try_fold(0, |texts, cell| cell.starts_with('"').then_some(texts + 1));
    let is_list = |(index, row): (usize, &str)| index < MAX_ARRAYS && row.starts_with('[');
    if texts == Some(contents.items.len() - before) && values(array).enumerate().all(is_list) {
        contents.items.truncate(before);
        let lists = values(array).map(|row| (String::new(), inside(row)));
        add_several(&Vec::from_iter(lists), hints, contents)?;
    }
    Ok(())
}

/// An object's own arrays, or else those named for words in the objects that it holds.
fn find_arrays<'a>(object: &'a str, depth: usize, found: &mut Vec<Named<'a>>) -> Result<()> {
    let mut has_own = false;
    for (key, array) in members(object).filter(|(_, value)| value.starts_with('[')) {
        has_own = true;
        if depth == 0 || arrays::role(&key).is_some() {
            found.push((key, inside(array)));
            arrays::check_count(found.len())?;
        }
    }
    let inner = values(inside(object)).take_while(|_| !has_own && depth < MAX_DEPTH);
    inner.filter(|it| it.starts_with('{')).try_for_each(|it| find_arrays(it, depth + 1, found))
}

fn add_several(found: &[Named], hints: &FormatHints, contents: &mut Contents) -> Result<()> {
    let sizes = Vec::from_iter(found.iter().map(|(name, array)| (&**name, values(array).count())));
    let settled = arrays::settle(&sizes, hints)?;
    let kinds = settled.clone().unwrap_or_else(|| arrays::likeliest(&sizes));
    for ((_, array), &kind) in found.iter().zip(&kinds) {
        let (Some(kind), before) = (kind, contents.items.len()) else { continue };
        add_array(array, hints, contents)?;
        if kind == ItemKind::Guess {
            contents.items.kinds[before..].fill(kind);
        }
    }
    // Words are often grouped by their first letter, or by their length.
    let is_group = |name: &str| name.chars().count() == 1 || name.parse::<u8>().is_ok();
    let has_several = kinds.iter().filter(|&&kind| kind == Some(ItemKind::Word)).count() > 1;
    if settled.is_none() && has_several && !sizes.iter().all(|(name, _)| is_group(name)) {
        contents.warning = Some(format!(
            "several arrays are taken as one list: {}. To part them, give --array NAME for the \
             answers and --allowed-array NAME for further guesses",
            arrays::described(&sizes)
        ));
    } else if found.len() > 1 && !has_several {
        contents.format = format!("JSON, {}", arrays::describe_use(&sizes, &kinds));
    }
    Ok(())
}

/// Records as a table, under the first record's keys in their sorted order.
fn records(array: &str) -> Rows {
    let (mut rows, mut keys) = (Rows::with_capacity(array.len()), BTreeSet::new());
    for record in values(array).filter(|value| value.starts_with('{')) {
        if keys.is_empty() {
            keys.extend(members(record).map(|(key, _)| key).take(MAX_COLUMNS));
            rows.push_row(&keys);
        }
        let mut cells = [""; MAX_COLUMNS];
        for (key, value) in members(record) {
            if let Some(column) = keys.iter().position(|known| *known == key) {
                cells[column] = value;
            }
        }
        // Empty cells at a row's end are left out, so that short records take little room.
        let width = cells.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1);
        rows.push_row(cells[..width].iter().map(|value| cell(value)));
    }
    rows
}

/// The text of a string or a number. Other values have none.
fn cell(value: &str) -> String {
    match value.starts_with('"') {
        true => serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()),
        false => value.parse().map(|number: Number| number.to_string()).unwrap_or_default(),
    }
}
