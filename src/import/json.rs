//! Words in JSON, or in an array copied from a program's source.

use serde_json::{Map, Value};

use super::contents::{Contents, FormatHints, Item, ItemKind};
use super::{ImportError, table};

/// The words of `text`, or `None` if it is nothing like JSON.
pub(super) fn read(text: &str, hints: &FormatHints) -> Result<Option<Contents>, ImportError> {
    let contents = |items, format: &str| Ok(Some(Contents { items, format: format.to_owned() }));
    let values: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_str(text).into_iter().collect();
    let starts_as_json = text.trim_start().starts_with(['[', '{']);
    match values {
        Ok(values) if starts_as_json => {
            let value = <[Value; 1]>::try_from(values).map_or_else(Value::Array, |[only]| only);
            contents(items(&value, hints)?, "JSON")
        }
        values => match (array_in_code(text), values) {
            (Some(items), _) if items.iter().any(|item| opens_another_array(&item.text)) => {
                Err(ImportError::SeveralArrays)
            }
            (Some(items), _) => contents(items, "an array in source code"),
            (None, Err(error)) if starts_as_json => Err(ImportError::Json(error)),
            _ => Ok(None),
        },
    }
}

fn items(value: &Value, hints: &FormatHints) -> Result<Vec<Item>, ImportError> {
    match value {
        Value::Array(values) if values.iter().any(Value::is_object) => {
            let records: Vec<_> = values.iter().filter_map(Value::as_object).collect();
            Ok(table::from_rows(rows_of(&records), hints)?.items)
        }
        Value::Array(values) if values.iter().any(Value::is_array) => {
            let rows = values.iter().filter_map(Value::as_array);
            let rows = rows.map(|row| row.iter().map(cell).collect()).collect();
            Ok(table::from_rows(rows, hints)?.items)
        }
        Value::Array(values) => {
            Ok(values.iter().map(|word| Item::new(&cell(word), None)).collect())
        }
        Value::Object(fields) => items_of_object(fields, hints),
        _ => Ok(Vec::new()),
    }
}

/// An object either holds arrays of words, or has the words as its keys.
fn items_of_object(
    fields: &Map<String, Value>,
    hints: &FormatHints,
) -> Result<Vec<Item>, ImportError> {
    let says =
        |key: &str, words: &[&str]| words.iter().any(|word| key.to_lowercase().contains(word));
    let names_answers = |key: &str| says(key, &["answer", "solution", "target"]);
    let holds_words =
        |key: &str| names_answers(key) || says(key, &["word", "guess", "allow", "valid", "accept"]);

    let mut arrays: Vec<_> = fields.iter().filter(|(_, value)| value.is_array()).collect();
    if arrays.is_empty() {
        return Ok(fields.iter().map(|(word, value)| Item::new(word, value.as_f64())).collect());
    }
    if arrays.iter().any(|(key, _)| holds_words(key)) {
        arrays.retain(|(key, _)| holds_words(key));
    }
    let has_answers = arrays.iter().any(|(key, _)| names_answers(key));
    let mut all = Vec::new();
    for (key, array) in arrays {
        let kind =
            if has_answers && !names_answers(key) { ItemKind::Guess } else { ItemKind::Word };
        all.extend(items(array, hints)?.into_iter().map(|item| Item { kind, ..item }));
    }
    Ok(all)
}

/// Records as a table, under the first record's keys.
fn rows_of(records: &[&Map<String, Value>]) -> Vec<Vec<String>> {
    let keys: Vec<String> =
        records.first().into_iter().flat_map(|first| first.keys().cloned()).collect();
    let row = |record: &&Map<String, Value>| {
        keys.iter().map(|key| record.get(key).map(cell).unwrap_or_default()).collect()
    };
    std::iter::once(keys.clone()).chain(records.iter().map(row)).collect()
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn opens_another_array(text: &str) -> bool {
    text.split_once('[').is_some_and(|(before, _)| before.trim_end().ends_with('='))
}

/// The quoted words of `const WORDS = ['cigar', 'rebut',];` and the like.
fn array_in_code(text: &str) -> Option<Vec<Item>> {
    let (before, rest) = text.split_once('[')?;
    let (array, _) = rest.rsplit_once(']')?;
    let before = before.trim_end();
    if !before.is_empty() && !before.ends_with(['=', '(']) && !before.ends_with("default") {
        return None;
    }
    let code = array.lines().filter_map(|line| line.split("//").next()?.split('#').next());
    let parts = code.flat_map(|line| line.split(','));
    Some(parts.map(|part| Item::new(part, None)).collect())
}
