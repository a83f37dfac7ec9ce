//! Writes a list's TOML file, laid out for someone to edit.

use toml_edit::{Array, DocumentMut, InlineTable, Value, value};

use super::ImportOptions;
use super::filter::Words;

const LINE_WIDTH: usize = 100;

pub(super) fn write(
    options: &ImportOptions,
    alphabet: &[String],
    keyboard: &[Vec<String>],
    fold: &[(char, String)],
    words: &Words,
) -> String {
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
    file["answers"] = value(paragraph(&words.answers));
    if !words.allowed.is_empty() {
        file["allowed"] = value(paragraph(&words.allowed));
    }
    file.to_string()
}

/// Tiles as a string where that reads back the same, else as an array.
fn row(tiles: &[String]) -> Value {
    let text = tiles.concat();
    if text.chars().count() == tiles.len() && unicode_normalization::is_nfc(&text) {
        text.into()
    } else {
        tiles.iter().collect::<Array>().into()
    }
}

fn paragraph(words: &[String]) -> String {
    let width = words.first().map_or(0, |word| word.chars().count()) + 1;
    words.chunks((LINE_WIDTH / width).max(1)).map(|line| line.join(" ") + "\n").collect()
}
