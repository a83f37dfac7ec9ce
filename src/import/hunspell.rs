//! Hunspell dictionaries: a `.dic` file of stems, and the `.aff` file that explains their flags.

use encoding_rs::Encoding;

use super::contents::{Contents, Item, ItemKind};

/// The flags of stems that are only parts of words, or are known misspellings.
const NOT_A_WORD: [&str; 4] = ["NEEDAFFIX", "PSEUDOROOT", "ONLYINCOMPOUND", "FORBIDDENWORD"];

/// A dictionary starts with its size, and some of its words have flags.
pub(super) fn recognises(text: &str) -> bool {
    let mut entries = text.lines().filter_map(|line| line.split_whitespace().next());
    entries.next().is_some_and(is_count) && entries.any(|entry| entry.contains('/'))
}

/// The encoding that an affix file declares for both files.
pub(super) fn encoding(affix_file: &[u8]) -> Option<&'static Encoding> {
    let text = String::from_utf8_lossy(affix_file);
    let label = settings(&text, "SET").next()?;
    Encoding::for_label(label.trim_start_matches("microsoft-").as_bytes())
}

pub(super) fn read(dictionary: &str, affixes: &str) -> Contents {
    let style = settings(affixes, "FLAG").next().unwrap_or_default();
    let barred: Vec<&str> = NOT_A_WORD.iter().flat_map(|key| settings(affixes, key)).collect();
    // Sets of flags may go by number, from 1. The first of these lines only counts the others.
    let sets: Vec<&str> = settings(affixes, "AF").collect();
    let item = |line: &str| {
        // Fields such as `po:noun` follow a tab or a space. A line that starts with a tab is a note.
        let entry = line.split('\t').next().unwrap_or_default();
        let fields = entry.find(':').and_then(|colon| entry[..colon].rfind(' '));
        let entry = entry[..fields.unwrap_or(entry.len())].trim_end();
        let (stem, flags) = entry.split_once('/').unwrap_or((entry, ""));
        let flags =
            flags.parse().ok().and_then(|number: usize| sets.get(number).copied()).unwrap_or(flags);
        let is_barred = barred.iter().any(|flag| has_flag(flags, flag, style));
        Item {
            kind: if is_barred { ItemKind::Fragment } else { ItemKind::Word },
            ..Item::new(stem, None)
        }
    };
    let lines = dictionary.lines();
    Contents {
        items: lines
            .skip_while(|line| line.trim().is_empty() || is_count(line))
            .map(item)
            .collect(),
        format: "Hunspell stems, without their inflections".to_owned(),
    }
}

fn is_count(line: &str) -> bool {
    line.trim().parse::<u64>().is_ok()
}

/// The value on each line of an affix file that starts with `key`.
fn settings<'a>(affixes: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    affixes.split(['\r', '\n']).filter_map(move |line| {
        let mut parts = line.trim_start_matches('\u{feff}').split_whitespace();
        parts.next().filter(|first| *first == key).and(parts.next())
    })
}

fn has_flag(flags: &str, flag: &str, style: &str) -> bool {
    match style {
        "num" => flags.split(',').any(|own| own == flag),
        "long" => flags.as_bytes().chunks(2).any(|own| own == flag.as_bytes()),
        _ => flags.contains(flag),
    }
}

#[cfg(test)]
mod tests {
    use super::super::FormatHints;
    use super::*;

    fn words(dictionary: &[u8], affixes: &str) -> Vec<String> {
        let contents =
            Contents::read(dictionary, Some(affixes.as_bytes()), &FormatHints::default());
        let words = contents.unwrap().items.into_iter().filter(|it| it.kind == ItemKind::Word);
        words.map(|item| item.text).collect()
    }

    #[test]
    fn the_affix_file_names_the_encoding() {
        assert_eq!(words(b"1\n\xbf\xf3\xb3ty/a\n", "# Polish\r\nSET ISO8859-2\r\n"), ["żółty"]);
    }

    #[test]
    fn parts_of_words_are_known_in_every_style_of_flag() {
        for (dictionary, affixes) in [
            ("2\n\ta note\nwhole/ab\nparts/aoc\n", "ONLYINCOMPOUND o"),
            ("2\nwhole/aooc\nparts/acoo\n", "FLAG long\nNEEDAFFIX oo"),
            ("2\nwhole/17,71\nparts/1,7\n", "FLAG num\nFORBIDDENWORD 7"),
            ("2\nwhole/1\nparts/2\n", "AF 2\nAF ab\nAF ao\nNEEDAFFIX o"),
        ] {
            assert_eq!(words(dictionary.as_bytes(), affixes), ["whole"], "{affixes}");
        }
    }
}
