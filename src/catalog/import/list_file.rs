//! Writes a list's TOML file, laid out for someone to edit.

use toml_edit::{Array, DocumentMut, InlineTable, Value, value};

use super::filter::Words;
use super::{ImportError, ImportOptions, Result};
use polydle_core::text::Source;
use polydle_core::words::WordList;

const LINE_WIDTH: usize = 100;
/// A loaded list takes many times the size of its text, so it is checked this many words at a time.
const WORDS_A_CHECK: usize = 4_000;

/// The list's text, if it can be read back.
pub(super) fn write(
    options: &ImportOptions,
    alphabet: &[String],
    keyboard: &[Vec<String>],
    fold: &[(char, String)],
    words: &Words,
) -> Result<String> {
    let mut file = DocumentMut::new();
    file["name"] = value(options.name.as_str());
    for (key, text) in [("description", &options.description), ("credit", &options.credit)] {
        if let Some(text) = text {
            file[key] = value(text);
        }
    }
    file["alphabet"] = value(row(alphabet));
    if !keyboard.is_empty() {
        file["keyboard"] = value(keyboard.iter().map(|keys| row(keys)).collect::<Array>());
    }
    if !fold.is_empty() {
        let pairs = fold.iter().map(|(typed, counts_as)| (typed.to_string(), counts_as));
        file["fold"] = value(pairs.collect::<InlineTable>());
    }
    let mut file = file.to_string();
    for start in (0..words.iter().len()).step_by(WORDS_A_CHECK) {
        let mut part = file.clone();
        add_words(&mut part, "answers", words.starting_at(start).take(WORDS_A_CHECK));
        let part = Source::new(format!("{}.toml", options.name), part);
        WordList::from_toml(&part).map_err(ImportError::Invalid)?;
    }
    file.reserve(LINE_WIDTH + words.iter().map(|word| word.len() + 1).sum::<usize>());
    add_words(&mut file, "answers", words.iter().take(words.answers));
    add_words(&mut file, "allowed", words.starting_at(words.answers));
    Ok(file)
}

/// Tiles as a string where that reads back the same, else as an array.
fn row(tiles: &[String]) -> Value {
    let text = tiles.concat();
    let reads_back = text.chars().count() == tiles.len() && unicode_normalization::is_nfc(&text);
    if reads_back { text.into() } else { Array::from_iter(tiles).into() }
}

/// Adds nothing if there are no words.
fn add_words<'a>(file: &mut String, key: &str, words: impl Iterator<Item = &'a str>) {
    let mut words = words.peekable();
    let Some(first) = words.peek() else { return };
    let per_line = (LINE_WIDTH / (first.chars().count() + 1)).max(1);
    file.extend([key, " = \"\"\""]);
    for (index, word) in words.enumerate() {
        file.push(if index % per_line == 0 { '\n' } else { ' ' });
        for character in word.chars() {
            file.extend(matches!(character, '"' | '\\').then_some('\\'));
            file.push(character);
        }
    }
    file.push_str("\n\"\"\"\n");
}
