//! Reads a list's TOML file, and names all that is wrong with it.

mod entries;

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;
use toml::Spanned;
use toml::de::DeValue;
use unicode_normalization::UnicodeNormalization;

use self::entries::{Entry, character_fault};
use super::list::Metadata;
use super::{Alphabet, Fold, MAX_TILES, Tile, WordList};
use crate::text::{Fields, Mistake, Mistakes, Source, excerpt};

const QWERTY: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const MAX_KEYS_PER_ROW: usize = 10;

/// The texts of an alphabet or of a row of keys, each with its place in the file.
type Row = Vec<Spanned<String>>;

impl WordList {
    /// Reads a list's TOML file.
    pub fn from_toml(source: &Source) -> Result<WordList, Mistakes> {
        let mut fields = Fields::parse(source)?;
        let name = fields.required("name").map(Spanned::into_inner);
        let description = fields.optional("description").map(Spanned::into_inner);
        let credit = fields.optional("credit").map(Spanned::into_inner);
        let is_colored = fields.optional("colored").is_some_and(Spanned::into_inner);
        let metadata = name.map(|name| Metadata { name, description, credit, is_colored });
        let list = read_words(&mut fields, source, metadata);
        fields.finish(list)
    }
}

fn read_words(fields: &mut Fields, source: &Source, about: Option<Metadata>) -> Option<WordList> {
    let fold = read_fold(fields);
    let declared = fields.raw("alphabet");
    let keyboard = fields.raw("keyboard");
    let answers = fields.required_raw("answers");
    let allowed = fields.raw("allowed");

    let mut entries = entries::gather(fields, source, &fold, answers.as_ref()?, allowed.as_ref())?;
    let keys = keyboard.map(|rows| read_keys(fields, &rows, &fold));
    let alphabet = match declared {
        Some(tiles) => read_alphabet(fields, &tiles, fold)?,
        None => {
            entries::refuse_separators(fields, &entries)?;
            infer_alphabet(fields, &entries, keys.as_deref(), fold)?
        }
    };
    let rows = keys.map(|keys| find_keys(fields, keys, &alphabet));
    let keyboard = completed(rows.unwrap_or_else(|| default_rows(&alphabet)), &alphabet);
    let length = entries::check(fields, &entries, &alphabet)?;
    entries::put_in_list_order(fields, &mut entries)?;
    let words = entries.iter().map(|entry| (&*entry.folded, entry.is_answer));
    Some(WordList::new(about?, alphabet, keyboard, length, words))
}

fn read_fold(fields: &mut Fields) -> Fold {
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
    let mut seen = FxHashSet::default();
    let written: Vec<(Option<String>, _)> = match value.get_ref() {
        DeValue::String(text) => {
            let distinct = text.nfc().filter(|&it| seen.insert(it)).take(MAX_TILES * 2 + 1);
            let texts = distinct.map(String::from);
            texts.map(|it| (Some(it.clone()), fields.locate(value.span(), &it))).collect()
        }
        DeValue::Array(items) => {
            let text = |item: &DeValue| Some(item.as_str()?.nfc().collect());
            items.iter().map(|item| (text(item.get_ref()), item.span())).collect()
        }
        _ => {
            fields.report(Mistake::new(value.span(), "expected a string, or an array of tiles"));
            Vec::new()
        }
    };
    let tile = |(text, span): (Option<String>, _)| {
        let Some(text) = text else { return fields.refuse(span, "a tile must be text in quotes") };
        match text.chars().find_map(character_fault) {
            Some(fault) => fields.refuse(span, format!("a tile cannot hold {fault}")),
            None if text.is_empty() => fields.refuse(span, "a tile cannot be empty"),
            None => Some(Spanned::new(span, as_tile(text, fold))),
        }
    };
    written.into_iter().filter_map(tile).collect()
}

/// A tile as words spell it, so that an alphabet may be written in capitals. One that folds to
/// several letters stays as it is, or it would turn them into a single tile.
fn as_tile(text: String, fold: &Fold) -> String {
    let folded = fold.apply_up_to(&text, size_of::<char>() * text.len());
    if folded.chars().count() == text.chars().count() { folded.into_owned() } else { text }
}

fn read_keys(fields: &mut Fields, rows: &Spanned<DeValue>, fold: &Fold) -> Vec<Row> {
    let Some(rows) = rows.get_ref().as_array() else {
        let mistake = Mistake::new(rows.span(), "`keyboard` must be an array of rows");
        fields.report(mistake.help(r#"for example ["qwertyuiop", "asdfghjkl", "zxcvbnm"]"#));
        return Vec::new();
    };
    rows.iter().map(|row| read_row(fields, row, fold)).collect()
}

fn read_alphabet(fields: &mut Fields, tiles: &Spanned<DeValue>, fold: Fold) -> Option<Alphabet> {
    let mut seen = FxHashSet::default();
    let texts = read_row(fields, tiles, &fold).into_iter().map(Spanned::into_inner);
    Alphabet::new(texts.filter(|text| seen.insert(text.clone())).collect(), fold)
        .or_else(|| too_many_tiles(fields, tiles.span()))
}

/// The alphabet of a list that declares none: the code points of its words and keys.
fn infer_alphabet(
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
            return too_many_tiles(fields, span);
        }
    }
    Alphabet::new(characters.into_iter().map(String::from).collect(), fold)
}

fn too_many_tiles(fields: &mut Fields, span: Range<usize>) -> Option<Alphabet> {
    fields.refuse(span, format!("the limit for an alphabet is {MAX_TILES} tiles"))
}

fn find_keys(fields: &mut Fields, keys: Vec<Row>, alphabet: &Alphabet) -> Vec<Vec<Tile>> {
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
    keys.into_iter().map(|row| row.into_iter().filter_map(&mut tile_of).collect()).collect()
}

/// QWERTY for a mostly Latin alphabet. Any other is laid out in its own order.
fn default_rows(alphabet: &Alphabet) -> Vec<Vec<Tile>> {
    let keys_of =
        |row: &str| row.chars().filter_map(|key| alphabet.find(&key.to_string())).collect();
    let rows: Vec<Vec<Tile>> = QWERTY.into_iter().map(keys_of).collect();
    let is_latin = rows.iter().flatten().count() * 2 > alphabet.len();
    if is_latin { rows } else { Vec::new() }
}

/// `rows`, then rows for the tiles that they lack: every tile needs a key to show its colours.
fn completed(mut rows: Vec<Vec<Tile>>, alphabet: &Alphabet) -> Vec<Vec<Tile>> {
    rows.retain(|row| !row.is_empty());
    let lacking: Vec<Tile> =
        alphabet.tiles().filter(|tile| !rows.iter().any(|row| row.contains(tile))).collect();
    if !lacking.is_empty() {
        let even_width = lacking.len().div_ceil(lacking.len().div_ceil(MAX_KEYS_PER_ROW));
        rows.extend(lacking.chunks(even_width).map(<[Tile]>::to_vec));
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::WordError;

    fn list(body: &str) -> Result<WordList, String> {
        let source = Source::new("t.toml", format!("name = 't'\n{body}"));
        WordList::from_toml(&source).map_err(|e| e.to_string())
    }

    fn keys(list: &WordList) -> Vec<String> {
        let row = |row: &Vec<u8>| row.iter().map(|&tile| list.alphabet().text(tile)).collect();
        list.keyboard().iter().map(row).collect()
    }

    #[test]
    fn order_case_and_repeats_do_not_matter() {
        let plain = list("answers = 'cat dog'\nallowed = 'owl'").unwrap();
        let messy = list("answers = [' DOG', 'cat', 'Cat']\nallowed = ['owl', 'dog']").unwrap();
        assert_eq!(plain.fingerprint(), messy.fingerprint());
        assert_eq!(messy.accepted().map(|word| messy.text(word)).collect::<String>(), "catdogowl");
    }

    #[test]
    fn a_comma_can_still_be_a_tile() {
        for body in ["answers = '1,2 2,1'", "answers = '12, 21,'\nalphabet = '12,'"] {
            assert_eq!(list(body).unwrap().length(), 3);
        }
    }

    #[test]
    fn a_tile_and_a_fold_may_be_long() {
        let tile = "b".repeat(30_000);
        let alphabet = format!("alphabet = ['c', '{tile}']");
        let plain = list(&format!("{alphabet}\nanswers = '{tile}{tile} c{tile}'")).unwrap();
        let fold = format!("fold = {{ a = '{tile}', z = '{}' }}", "c".repeat(100_000));
        let folded = list(&format!("{alphabet}\n{fold}\nanswers = 'aa ca'")).unwrap();
        assert_eq!(folded.fingerprint(), plain.fingerprint());
        assert_eq!(folded.find("CA").map(|word| word.index()), Ok(1));
        assert_eq!(folded.find(&"z".repeat(100_000)), Err(WordError::TooLong));
    }

    #[test]
    fn a_miss_says_why() {
        let list = list("answers = 'abcdefghij abcdefghik'").unwrap();
        assert_eq!(list.find("ABCDEFGHIK").map(|word| word.index()), Ok(1));
        assert_eq!(list.find("abcdefghi"), Err(WordError::TooShort));
        assert_eq!(list.find("abcdefghijk"), Err(WordError::TooLong));
        assert_eq!(list.find("abcdefghi!"), Err(WordError::NotAWord));
    }

    #[test]
    fn every_tile_gets_a_key() {
        assert_eq!(keys(&list("answers = 'añq zes'").unwrap()), ["qe", "as", "z", "ñ"]);
        assert_eq!(keys(&list("answers = 'αβ γδ'").unwrap()), ["αβγδ"]);
        assert_eq!(keys(&list("answers = 'ab cd'\nkeyboard = ['DXA']").unwrap()), ["dxa", "bc"]);
    }

    #[test]
    fn mistakes_are_named_at_their_place() {
        let many: String = ('\u{4e00}'..).take(256).flat_map(|tile| [tile, tile, ' ']).collect();
        for (body, expected) in [
            ("answers = '''\ncat\nhorse dog'''", "t.toml:4:1"),
            ("answers = 'horse cat dog'", "\"horse\" has 5 tiles, but the other words have 3"),
            ("answers = 'a b'", "a word has 2 to 16 tiles"),
            ("answers = 'abcdefghijklmnopq'", "a word has 2 to 16 tiles"),
            ("answers = '''\ncat,\ndog,\n'''", "cat,: only white space parts the words"),
            ("answers = 'cat; dog'", "take out the commas"),
            ("answers = 'cat,dog'", "take out the commas"),
            (r#"answers = '"cat" "dog"'"#, "take out the commas"),
            ("answers = []", "at least one answer"),
            ("answers = 5", "an array of words"),
            ("answers = [10007]", "in quotes"),
            ("answers = ['a b']", "white space"),
            ("answers = [\"a\\u001bb\"]", "control"),
            ("answers = 'cat'\nalphabet = 'ct'", "\"a\" is not in the alphabet"),
            ("answers = 'cat'\nalphabet = ['c', 'a', 't', '']", "a tile cannot be empty"),
            (
                "answers = 'cat'\nalphabet = 'cat'\nkeyboard = ['cax']",
                "\"x\" is not in the alphabet",
            ),
            ("answers = 'cat'\nfold = { a = 'b', b = 'c' }", "would change on being read again"),
            ("answers = 'cat'\nfold = { ab = 'c' }", "one character"),
            (&format!("answers = '{many}'"), "255"),
            (
                &format!(
                    "answers = '{0}'\nfold = {{ a = '{1}' }}",
                    "a".repeat(100_000),
                    "b".repeat(100_000)
                ),
                "the limit for a word is 64 KiB",
            ),
            (
                &format!("answers = 'ab'\nfold = {{ a = 'c', c = '{}' }}", "d".repeat(100_000)),
                "would change on being read again",
            ),
        ] {
            let shown = list(body).unwrap_err();
            assert!(shown.contains(expected), "{body}\n{shown}");
        }
    }
}
