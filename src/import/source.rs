//! Finds the words in a file, whatever its format.

use encoding_rs::WINDOWS_1252;

use super::encoding::Decoded;
use super::{Contents, FormatHints, ImportError, code, encoding, hunspell, json, table};

/// An entry takes a hundred bytes of memory, however short it is in the file.
const MAX_ENTRIES: usize = 20_000_000;

impl Contents {
    /// Reads a source. `affix_file` is the `.aff` file beside a Hunspell dictionary.
    pub fn read(
        bytes: &[u8],
        affix_file: Option<&[u8]>,
        hints: &FormatHints,
    ) -> Result<Self, ImportError> {
        let declared = hints.encoding.or_else(|| hunspell::encoding(affix_file?));
        let Decoded { text, encoding, warning } = encoding::decode(bytes, declared)?;
        if text.bytes().filter(|byte| b"\n\t ,;|".contains(byte)).count() > MAX_ENTRIES {
            return Err(ImportError::TooManyEntries(MAX_ENTRIES));
        }
        let text = without_comments(&text);
        if ["answers =", "name ="].iter().all(|key| text.lines().any(|line| line.starts_with(key)))
        {
            return Err(ImportError::AlreadyAList);
        }
        let starts_as_json = text.trim_start().starts_with(['[', '{']);
        let mut contents = if starts_as_json {
            json::read(&text, hints)?
        } else if affix_file.is_some() || hunspell::recognises(&text) {
            let (items, dictionary) =
                hunspell::read(&text, affix_file.unwrap_or_default(), encoding)?;
            let format = if dictionary.is_some() {
                "Hunspell stems"
            } else {
                "Hunspell stems, with no affixes"
            };
            Self { dictionary, ..Self::new(items, format) }
        } else {
            code::read(&text, hints)?.map_or_else(|| table::read(&text, hints), Ok)?
        };
        contents.items.retain(|item| !item.text.is_empty());
        contents.format = format!("{}, {}", encoding::name(encoding), contents.format);
        contents.is_latin1_assumed =
            declared.is_none() && encoding == WINDOWS_1252 && warning.is_none();
        contents.warnings.extend(warning);
        Ok(contents)
    }
}

/// Blanks comment lines and the fences of a pasted code block. Lines keep their numbers.
fn without_comments(text: &str) -> String {
    let is_comment =
        |line: &str| ["#", "//", "```"].iter().any(|mark| line.trim_start().starts_with(mark));
    text.split('\n')
        .map(|line| if is_comment(line) { "" } else { line })
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::item::{Item, ItemKind};

    fn items(text: &str) -> Vec<Item> {
        Contents::read(text.as_bytes(), None, &FormatHints::default()).unwrap().items
    }

    fn words(text: &str) -> Vec<String> {
        items(text).into_iter().map(|item| item.text).collect()
    }

    #[test]
    fn every_format_gives_the_same_words() {
        for text in [
            "plant\ncandy\nocean",
            "# my words\n\n  plant \ncandy\t\n\nocean\n",
            "plant,candy,ocean",
            "plant, candy,\nocean\n",
            "plant;candy;ocean",
            "plant candy\u{a0}ocean",
            "\"plant\",\n\"candy\",\n\"ocean\"\n",
            "'plant', 'candy', 'ocean'",
            "1. plant\n2. candy\n3. ocean\n",
            "- plant\n- candy\n- ocean\n",
            "Words\nplant\ncandy\nocean\n",
            "My list\n\nword\nplant\ncandy\nocean\n",
            "plant,,\ncandy,,\n,,\nocean,,\n",
            "word,clue\nplant,\"green, leafy\"\ncandy,sweet\nocean,water\n",
            "word,clue\nplant,\"grows in\nearth\"\ncandy,sweet\nocean,water\n",
            "\"plant\ncandy\nocean\n",
            "// mine\n```json\n[\"plant\", \"candy\", \"ocean\"]\n```\n",
            "plant 30\ncandy 20\nocean 10\n",
            "token\tcount\nplant\t30\ncandy\t\nocean\t10\n",
            "Sheet one;;\nrank;kind;term\n1;thing;plant\n2;thing;candy\n3;thing;ocean\n",
            "sep=;\nplant;0,3\ncandy;0,2\nocean;0,1\n",
            "word,count\nplant,30\ncandy,20\nocean,10\nTotal,60\n",
            "| word | count |\n|---|---|\n| plant | 3 |\n| candy | 2 |\n| ocean | 1 |\n",
            r#"["plant", "candy", "ocean"]"#,
            "export const WORDS = [\n  'plant', // it's green\n  'candy',\n  'ocean',\n];\n",
            r#"{"name": "mine", "words": ["plant", "candy", "ocean"]}"#,
            r#"[["plant", 3], ["candy", 2], ["ocean", 1]]"#,
            r#"[{"clue": "green", "word": "plant"}, {"word": "candy"}, {"word": "ocean"}]"#,
            "{\"word\": \"plant\"}\n{\"word\": \"candy\"}\n{\"word\": \"ocean\"}\n",
            "3\nplant/SDG\ncandy po:noun\nocean\tpo:noun\n",
        ] {
            assert_eq!(words(text), ["plant", "candy", "ocean"], "{text:?}");
        }
    }

    #[test]
    fn arrays_of_json_are_run_together_only_with_a_warning() {
        for (json, warns) in [
            (r#"{"La": ["cigar"], "Ta": ["aahed"]}"#, true),
            (r#"[["cigar"], ["aahed"]]"#, true),
            (r#"{"5": ["cigar"], "a": ["aahed"]}"#, false),
        ] {
            let contents = Contents::read(json.as_bytes(), None, &FormatHints::default()).unwrap();
            assert_eq!((contents.items.len(), !contents.warnings.is_empty()), (2, warns), "{json}");
        }
    }

    #[test]
    fn a_heading_alone_is_no_word() {
        for text in [
            "word,count",
            "Words\n",
            "My list\n\nWort;Häufigkeit\n;\n",
            "rank\tlemma\tpos\tfrequency\n",
            "| word | count |\n|---|---|\n",
            "\"slovo\",\"počet\"\r\n",
            "word,gloss",
            "name,count",
            "ngram,count",
            "Begriff;Anzahl",
            r#"[["word", "count"]]"#,
        ] {
            let error = Contents::read(text.as_bytes(), None, &FormatHints::default()).unwrap_err();
            assert!(error.to_string().contains("no words, only the heading"), "{text}");
        }
        assert_eq!(words("count"), ["count"]);
        assert_eq!(words("plant,count"), ["plant", "count"]);
        assert_eq!(words("words,plant,candy"), ["words", "plant", "candy"]);
        assert_eq!(words("plant\ncount\nwords"), ["plant", "count", "words"]);
    }

    #[test]
    fn a_phrase_is_not_taken_for_two_words() {
        assert_eq!(words("plant\nice cream\nocean\n"), ["plant", "ice cream", "ocean"]);
    }

    #[test]
    fn words_that_could_be_headings_are_kept_among_others() {
        assert_eq!(words("plant,words\nentry,total\n"), ["plant", "words", "entry", "total"]);
        assert_eq!(words("plant\nwords\nocean\n"), ["plant", "words", "ocean"]);
        assert_eq!(words("plant,3\ncandy,2\ntotal,1\n"), ["plant", "candy", "total"]);
        assert_eq!(words("10007\n10009\n"), ["10007", "10009"]);
    }

    #[test]
    fn frequencies_are_read_in_any_spelling_and_ranks_are_not_frequencies() {
        for (text, expected) in [
            ("1,plant,1200\n2,candy,999\n", [1200.0, 999.0]),
            ("plant,\"1,200\"\ncandy,999\n", [1200.0, 999.0]),
            ("plant,１２００\ncandy,999\n", [1200.0, 999.0]),
            ("plant;1.200\ncandy;999\n", [1200.0, 999.0]),
            ("plant;1 200,5\ncandy;0,125\n", [1200.5, 0.125]),
            ("plant\t1.200\ncandy\t2.5e-1\n", [1.2, 0.25]),
            ("word,length,freq\nplant,5,7%\ncandy,5,9%\n", [7.0, 9.0]),
            ("word,rank\nplant,20\ncandy,4\n", [-20.0, -4.0]),
            (r#"{"candy": 2, "plant": 1.5}"#, [2.0, 1.5]),
        ] {
            let found: Vec<_> = items(text).iter().map(|item| item.frequency).collect();
            assert_eq!(found, expected.map(Some), "{text:?}");
        }
    }

    #[test]
    fn one_word_may_have_a_frequency() {
        assert_eq!(items("bat 16"), [Item::new("bat", Some(16.0))]);
    }

    #[test]
    fn json_can_say_which_words_are_only_guesses() {
        let found = items(r#"{"solutions": ["plant"], "validGuesses": ["aahed"]}"#);
        let found: Vec<_> = found.iter().map(|item| (&*item.text, item.kind)).collect();
        assert_eq!(found, [("plant", ItemKind::Word), ("aahed", ItemKind::Guess)]);
    }
}
