//! The `fold`, `alphabet` and `keyboard` of a list's file.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use super::entries::{Entry, character_fault};
use crate::text::{Fields, Mistake, excerpt};
use crate::words::{Alphabet, Fold, MAX_TILES, Tile, keyboard};

/// The texts of an alphabet or of a row of keys, each with its place in the file.
type Row = Vec<Spanned<String>>;

pub(super) fn read_fold(fields: &mut Fields) -> Fold {
    let mut fold = Fold::default();
    let table = fields.optional::<BTreeMap<Spanned<String>, String>>("fold");
    for (typed, counts_as) in table.map(Spanned::into_inner).unwrap_or_default() {
        let mut characters = typed.get_ref().nfc();
        match (characters.next(), characters.next()) {
            (Some(character), None) => fold.insert(character, &counts_as),
            _ => fields.report(Mistake::new(typed.span(), "a key of `fold` must be one character")),
        }
    }
    fold
}

/// Reads a string of one-character tiles, or an array of tiles.
fn read_row(fields: &mut Fields, value: &Spanned<DeValue>, fold: &Fold) -> Row {
    let mut row = Row::new();
    let mut add =
        |fields: &mut Fields, text: String, span| match text.chars().find_map(character_fault) {
            Some(fault) => fields.report(Mistake::new(span, format!("a tile cannot hold {fault}"))),
            None if text.is_empty() => fields.report(Mistake::new(span, "a tile cannot be empty")),
            None => row.push(Spanned::new(span, as_tile(text, fold))),
        };
    match value.get_ref() {
        DeValue::String(text) => {
            let mut seen = FxHashSet::default();
            for character in text.nfc().filter(|&it| seen.insert(it)).take(MAX_TILES * 2 + 1) {
                let text = character.to_string();
                let span = fields.locate(value.span(), &text);
                add(fields, text, span);
            }
        }
        DeValue::Array(items) => {
            for item in items {
                match item.get_ref().as_str() {
                    Some(text) => add(fields, text.nfc().collect(), item.span()),
                    None => {
                        fields.report(Mistake::new(item.span(), "a tile must be text in quotes"))
                    }
                }
            }
        }
        _ => fields.report(Mistake::new(value.span(), "expected a string, or an array of tiles")),
    }
    row
}

/// A tile as words spell it, so that an alphabet may be written in capitals. One that folds to
/// several letters stays as it is, or it would turn them into a single tile.
fn as_tile(text: String, fold: &Fold) -> String {
    let folded = fold.apply_up_to(&text, size_of::<char>() * text.len());
    if folded.chars().count() == text.chars().count() { folded.into_owned() } else { text }
}

pub(super) fn read_keys(fields: &mut Fields, rows: &Spanned<DeValue>, fold: &Fold) -> Vec<Row> {
    match rows.get_ref().as_array() {
        Some(rows) => rows.iter().map(|row| read_row(fields, row, fold)).collect(),
        None => {
            let mistake = Mistake::new(rows.span(), "`keyboard` must be an array of rows");
            fields.report(mistake.help(r#"for example ["qwertyuiop", "asdfghjkl", "zxcvbnm"]"#));
            Vec::new()
        }
    }
}

pub(super) fn read_alphabet(
    fields: &mut Fields,
    tiles: &Spanned<DeValue>,
    fold: Fold,
) -> Option<Alphabet> {
    let mut seen = FxHashSet::default();
    let texts = read_row(fields, tiles, &fold).into_iter().map(Spanned::into_inner);
    let alphabet = Alphabet::new(texts.filter(|text| seen.insert(text.clone())).collect(), fold);
    if alphabet.is_none() {
        fields.report(too_many_tiles(tiles.span()));
    }
    alphabet
}

/// The alphabet of a list that declares none: the code points of its words and keys.
pub(super) fn infer_alphabet(
    fields: &mut Fields,
    entries: &[Entry],
    keys: Option<&[Row]>,
    fold: Fold,
) -> Option<Alphabet> {
    let words = entries.iter().map(|entry| (&*entry.folded, entry.span.clone()));
    let keys = keys.into_iter().flatten().flatten().map(|key| (key.get_ref().as_str(), key.span()));
    let mut characters = Vec::new();
    let mut seen_ascii = [false; 128];
    for (text, span) in words.chain(keys) {
        for character in text.chars() {
            let seen =
                seen_ascii.get_mut(character as usize).map(|seen| std::mem::replace(seen, true));
            if seen != Some(true)
                && let Err(place) = characters.binary_search(&character)
                && character_fault(character).is_none()
            {
                characters.insert(place, character);
            }
        }
        if characters.len() > MAX_TILES {
            fields.report(too_many_tiles(span));
            return None;
        }
    }
    Alphabet::new(characters.into_iter().map(String::from).collect(), fold)
}

fn too_many_tiles(span: std::ops::Range<usize>) -> Mistake {
    Mistake::new(span, format!("the limit for an alphabet is {MAX_TILES} tiles"))
}

pub(super) fn keyboard(
    fields: &mut Fields,
    keys: Option<Vec<Row>>,
    alphabet: &Alphabet,
) -> Vec<Vec<Tile>> {
    let Some(keys) = keys else { return keyboard::default_rows(alphabet) };
    let mut seen = FxHashSet::default();
    let mut tile_of = |key: Spanned<String>| {
        let tile = alphabet.find(key.get_ref());
        if tile.is_none() {
            let message = format!("the key \"{}\" is not in the alphabet", excerpt(key.get_ref()));
            let help =
                "add it to `alphabet`; a tile of several characters needs that to be an array";
            fields.report(Mistake::new(key.span(), message).help(help));
        }
        tile.filter(|&tile| seen.insert(tile))
    };
    let rows = keys.into_iter().map(|row| row.into_iter().filter_map(&mut tile_of).collect());
    keyboard::completed(rows.collect(), alphabet)
}
