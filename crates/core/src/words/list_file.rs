//! Reads a list's TOML file, and names all that is wrong with it.

mod entries;
mod spelling;

use toml::Spanned;

use super::WordList;
use super::list::Metadata;
use crate::text::{Fields, Mistakes, Source};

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

fn read_words(
    fields: &mut Fields,
    source: &Source,
    metadata: Option<Metadata>,
) -> Option<WordList> {
    let fold = spelling::read_fold(fields);
    let declared = fields.raw("alphabet");
    let keyboard = fields.raw("keyboard");
    let answers = fields.required_raw("answers");
    let allowed = fields.raw("allowed");

    let mut entries = entries::gather(fields, source, &fold, answers.as_ref()?, allowed.as_ref())?;
    let keys = keyboard.map(|rows| spelling::read_keys(fields, &rows, &fold));
    let alphabet = match declared {
        Some(tiles) => spelling::read_alphabet(fields, &tiles, fold)?,
        None => {
            entries::refuse_separators(fields, &entries)?;
            spelling::infer_alphabet(fields, &entries, keys.as_deref(), fold)?
        }
    };
    let keyboard = spelling::keyboard(fields, keys, &alphabet);
    let length = entries::check(fields, &entries, &alphabet)?;
    entries::put_in_list_order(fields, &mut entries)?;
    let words = entries.iter().map(|entry| (&*entry.folded, entry.is_answer));
    Some(WordList::new(metadata?, alphabet, keyboard, length, words))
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
