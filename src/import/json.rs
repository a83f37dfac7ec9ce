//! Words in JSON.

use serde_json::{Map, Value};

use super::item::{Item, ItemKind};
use super::{Contents, FormatHints, ImportError, arrays, code, numbers, table};
use crate::text::strict_json;

/// Reads a text that starts with a bracket. It may also be an array copied from a program.
pub(super) fn read(text: &str, hints: &FormatHints) -> Result<Contents, ImportError> {
    match parse(text) {
        Ok(value) => contents(&value, hints),
        Err(error) if error.is_eof() => Err(ImportError::Json(error)),
        Err(_) => match code::read(text, hints) {
            Ok(Some(contents)) => Ok(contents),
            Ok(None) | Err(ImportError::NoArrays) => {
                contents(&parse(&strict_json(text)).map_err(ImportError::Json)?, hints)
            }
            Err(other) => Err(other),
        },
    }
}

/// Several values in a row are taken as an array.
fn parse(text: &str) -> serde_json::Result<Value> {
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values: Vec<Value> = values.collect::<Result<_, _>>()?;
    Ok(<[Value; 1]>::try_from(values).map_or_else(Value::Array, |[only]| only))
}

fn contents(value: &Value, hints: &FormatHints) -> Result<Contents, ImportError> {
    let is_list =
        |value: &Value| value.as_array().is_some_and(|it| it.iter().all(Value::is_string));
    let items = match value {
        Value::Array(values) if values.iter().any(Value::is_object) => {
            let records: Vec<_> = values.iter().filter_map(Value::as_object).collect();
            table::from_rows(rows_of(&records), hints)?.items
        }
        Value::Array(values) if values.iter().any(Value::is_array) => {
            let rows = values.iter().filter_map(Value::as_array);
            let table =
                table::from_rows(rows.map(|row| row.iter().map(cell).collect()).collect(), hints)?;
            let cells: usize = values.iter().filter_map(Value::as_array).map(Vec::len).sum();
            if table.items.len() == cells && values.iter().all(is_list) {
                return several(
                    &values.iter().map(|array| (String::new(), array)).collect::<Vec<_>>(),
                    hints,
                );
            }
            table.items
        }
        Value::Array(values) => values.iter().map(|word| Item::new(&cell(word), None)).collect(),
        // An object either holds arrays of words, or has the words as its keys.
        Value::Object(fields) => match arrays_of(fields) {
            arrays if arrays.is_empty() => {
                // A converted spreadsheet has its counts in quotes.
                let quoted = fields.values().map(|value| value.as_str().unwrap_or_default());
                let entries = fields.iter().zip(numbers::parse_column(quoted));
                entries
                    .map(|((word, it), quoted)| Item::new(word, it.as_f64().or(quoted)))
                    .collect()
            }
            arrays => return several(&arrays, hints),
        },
        _ => Vec::new(),
    };
    Ok(Contents::new(items, "JSON"))
}

/// An object's own arrays, or else those of words in the objects that it holds.
fn arrays_of(fields: &Map<String, Value>) -> Vec<(String, &Value)> {
    let own = fields.iter().filter(|(_, value)| value.is_array());
    let own: Vec<_> = own.map(|(key, array)| (key.clone(), array)).collect();
    if !own.is_empty() {
        return own;
    }
    let inner = fields.values().filter_map(Value::as_object).flat_map(arrays_of);
    inner.filter(|(key, _)| arrays::role(key).is_some()).collect()
}

fn several(found: &[(String, &Value)], hints: &FormatHints) -> Result<Contents, ImportError> {
    let size = |array: &Value| array.as_array().map_or(0, Vec::len);
    let sizes: Vec<_> = found.iter().map(|(name, array)| (name.as_str(), size(array))).collect();
    let settled = arrays::chosen(&sizes, hints)?.or_else(|| arrays::by_name(&sizes));
    let kinds = settled.clone().unwrap_or_else(|| likeliest_kinds(&sizes));
    let mut all = Contents::new(Vec::new(), "JSON");
    for ((_, array), &kind) in found.iter().zip(&kinds) {
        let Some(kind) = kind else { continue };
        let Contents { items, warnings, .. } = contents(array, hints)?;
        all.items.extend(
            items
                .into_iter()
                .map(|item| if item.kind == ItemKind::Word { Item { kind, ..item } } else { item }),
        );
        all.warnings.extend(warnings.into_iter().take(usize::from(all.warnings.is_empty())));
    }
    // Words are often grouped by their first letter, or by their length.
    let is_group = |name: &str| name.chars().count() == 1 || name.parse::<u8>().is_ok();
    let has_several = kinds.iter().filter(|&&kind| kind == Some(ItemKind::Word)).count() > 1;
    if settled.is_none() && has_several && !sizes.iter().all(|(name, _)| is_group(name)) {
        all.warnings.push(format!(
            "several arrays are taken as one list: {}. To part them, give --array NAME for the \
             answers and --allowed-array NAME for further guesses",
            arrays::described(&sizes)
        ));
    } else if found.len() > 1 && !has_several {
        all.format = format!("JSON, {}", arrays::describe_use(&sizes, &kinds));
    }
    Ok(all)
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

/// Records as a table, under the first record's keys.
fn rows_of(records: &[&Map<String, Value>]) -> Vec<Vec<String>> {
    let keys: Vec<String> = records
        .first()
        .into_iter()
        .flat_map(|first| first.keys().take(table::MAX_COLUMNS).cloned())
        .collect();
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
