//! Words in JSON. Values stay as slices of the text, since a tree of them takes ten times its size.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Deserializer, Number};

use super::arrays::{self, MAX_ARRAYS};
use super::item::{Item, ItemKind, Items};
use super::rows::Rows;
use super::{Contents, FormatHints, ImportError, code, numbers, table};
use polydle_core::text::strict_json;

/// How deep in objects an array of words is looked for.
const MAX_DEPTH: usize = 16;

/// Reads a text that starts with a bracket. It may also be an array copied from a program.
pub(super) fn read(text: &str, hints: &FormatHints) -> Result<Contents, ImportError> {
    match read_strict(text, hints) {
        Err(ImportError::Json(error)) if !error.is_eof() => match code::read(text, hints) {
            Ok(Some(contents)) => Ok(contents),
            Ok(None) | Err(ImportError::NoArrays) => read_strict(&strict_json(text), hints),
            Err(other) => Err(other),
        },
        result => result,
    }
}

fn read_strict(text: &str, hints: &FormatHints) -> Result<Contents, ImportError> {
    let values = || Deserializer::from_str(text).into_iter::<&RawValue>();
    let count = values().try_fold(0, |count, value| value.map(|_| count + 1))?;
    // Several values in a row are taken as an array.
    let mut array = String::new();
    if count > 1 {
        array.reserve(text.len() + count + 1);
        for (index, value) in values().flatten().enumerate() {
            array.extend([if index == 0 { "[" } else { "," }, value.get()]);
        }
        array.push(']');
    }
    let mut contents = Contents::new(Items::for_source(text), "JSON");
    add(if count > 1 { &array } else { text.trim() }, hints, &mut contents)?;
    Ok(contents)
}

/// Calls `visit` with each key and value of an object, or each element of an array and no key.
fn each_child<'a>(json: &'a str, visit: impl FnMut(&str, &'a str)) -> serde_json::Result<()> {
    struct Children<F>(F);

    impl<'a, F: FnMut(&str, &'a str)> Visitor<'a> for Children<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array or an object")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<(), A::Error> {
            while let Some(value) = array.next_element::<&RawValue>()? {
                self.0("", value.get());
            }
            Ok(())
        }

        fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<(), A::Error> {
            while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
                self.0(&key, value.get());
            }
            Ok(())
        }
    }

    Deserializer::from_str(json).deserialize_any(Children(visit))
}

fn add(json: &str, hints: &FormatHints, contents: &mut Contents) -> Result<(), ImportError> {
    if json.starts_with('{') {
        let mut found = Vec::new();
        find_arrays(json, 0, &mut found)?;
        found.sort();
        // An object either holds arrays of words, or has the words as its keys.
        return match found.len() {
            0 => add_keys(json, &mut contents.items),
            _ => add_several(&found, hints, contents),
        };
    }
    let (mut has_records, mut has_rows) = (false, false);
    each_child(json, |_, value| {
        has_records |= value.starts_with('{');
        has_rows |= value.starts_with('[');
    })?;
    if has_records {
        table::read(&records(json)?, hints, &mut contents.items)?;
    } else if has_rows {
        add_rows(json, hints, contents)?;
    } else {
        each_child(json, |_, word| contents.items.push(Item::new(&cell(word), None)))?;
    }
    Ok(())
}

fn add_keys(object: &str, items: &mut Items) -> Result<(), ImportError> {
    // A converted spreadsheet has its counts in quotes.
    let mut quoted = String::new();
    each_child(object, |_, value| quoted.extend(value.strip_prefix('"')))?;
    let parse = numbers::parser(quoted.split('"'));
    Ok(each_child(object, |word, value| {
        items.push(Item::new(word, value.parse().ok().or_else(|| parse(&cell(value)))));
    })?)
}

/// An array of arrays is a table, or else several lists of words.
fn add_rows(json: &str, hints: &FormatHints, contents: &mut Contents) -> Result<(), ImportError> {
    let (mut rows, mut lists) = (Rows::with_capacity(json.len()), Vec::new());
    let (mut cells, mut is_all_text) = (0, true);
    each_child(json, |_, row| {
        let read = each_child(row, |_, value| {
            rows.push_cell(&cell(value));
            cells += 1;
            is_all_text &= value.starts_with('"');
        });
        rows.end_row();
        is_all_text &= read.is_ok() && lists.len() < MAX_ARRAYS;
        lists.extend(is_all_text.then_some((String::new(), row)));
    })?;
    let before = contents.items.len();
    table::read(&rows, hints, &mut contents.items)?;
    if is_all_text && contents.items.len() == before + cells {
        contents.items.truncate(before);
        add_several(&lists, hints, contents)?;
    }
    Ok(())
}

/// An object's own arrays, or else those named for words in the objects that it holds.
fn find_arrays<'a>(
    object: &'a str,
    depth: usize,
    found: &mut Vec<(String, &'a str)>,
) -> Result<(), ImportError> {
    let (mut has_own, mut inner) = (false, Ok(()));
    each_child(object, |key, value| {
        has_own |= value.starts_with('[');
        let is_wanted = value.starts_with('[') && (depth == 0 || arrays::role(key).is_some());
        found.extend((is_wanted && found.len() <= MAX_ARRAYS).then(|| (key.to_owned(), value)));
    })?;
    if !has_own && depth < MAX_DEPTH {
        each_child(object, |_, value| {
            if value.starts_with('{') && inner.is_ok() {
                inner = find_arrays(value, depth + 1, found);
            }
        })?;
    }
    if found.len() > MAX_ARRAYS { Err(ImportError::TooManyArrays) } else { inner }
}

fn add_several(
    found: &[(String, &str)],
    hints: &FormatHints,
    contents: &mut Contents,
) -> Result<(), ImportError> {
    let mut sizes: Vec<_> = found.iter().map(|(name, _)| (name.as_str(), 0)).collect();
    for ((_, array), (_, size)) in found.iter().zip(&mut sizes) {
        each_child(array, |_, _| *size += 1)?;
    }
    let settled = arrays::chosen(&sizes, hints)?.or_else(|| arrays::by_name(&sizes));
    let kinds = settled.clone().unwrap_or_else(|| likeliest_kinds(&sizes));
    for ((_, array), &kind) in found.iter().zip(&kinds) {
        let (Some(kind), before) = (kind, contents.items.len()) else { continue };
        add(array, hints, contents)?;
        if kind == ItemKind::Guess {
            contents.items.mark_as_guesses(before);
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

/// Arrays that are named for words, or else all of them. Beside answers, the others are guesses.
fn likeliest_kinds(arrays: &[(&str, usize)]) -> Vec<Option<ItemKind>> {
    let roles: Vec<_> = arrays.iter().map(|(name, _)| arrays::role(name)).collect();
    let (has_answers, has_words) =
        (roles.contains(&Some(arrays::Role::Answers)), roles.iter().any(Option::is_some));
    let kind = |role: &Option<arrays::Role>| match role {
        None if has_words => None,
        Some(arrays::Role::Guesses | arrays::Role::Words) if has_answers => Some(ItemKind::Guess),
        _ => Some(ItemKind::Word),
    };
    roles.iter().map(kind).collect()
}

/// Records as a table, under the first record's keys in their sorted order.
fn records(array: &str) -> serde_json::Result<Rows> {
    let (mut rows, mut keys) = (Rows::with_capacity(array.len()), BTreeSet::new());
    let mut result = Ok(());
    each_child(array, |_, record| {
        if record.starts_with('{') && result.is_ok() {
            result = add_record(record, &mut keys, &mut rows);
        }
    })?;
    result.map(|()| rows)
}

fn add_record(
    record: &str,
    keys: &mut BTreeSet<String>,
    rows: &mut Rows,
) -> serde_json::Result<()> {
    if keys.is_empty() {
        each_child(record, |key, _| {
            keys.extend((keys.len() < table::MAX_COLUMNS).then(|| key.to_owned()))
        })?;
        keys.iter().for_each(|key| rows.push_cell(key));
        rows.end_row();
    }
    let mut values = [""; table::MAX_COLUMNS];
    each_child(record, |key, value| {
        if let Some(column) = keys.iter().position(|known| known == key) {
            values[column] = value;
        }
    })?;
    // Empty cells at a row's end are left out, so that short records take little room.
    let width = values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1);
    values[..width].iter().for_each(|value| rows.push_cell(&cell(value)));
    rows.end_row();
    Ok(())
}

/// The text of a string or a number. Other values have none.
fn cell(value: &str) -> String {
    match value.starts_with('"') {
        true => serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()),
        false => value.parse().map(|number: Number| number.to_string()).unwrap_or_default(),
    }
}
