//! Finds the words in a file, whatever its format.

use encoding_rs::{Encoding, UTF_8};

use super::item::{Item, Items};
use super::{Result, code, hunspell, json, refuse, table};
use polydle_core::text::{decode_as, encoding_named};
use polydle_core::words::WordList;

const USUAL_ENCODINGS: &str =
    "try utf-8, utf-16, latin1, iso-8859-2, windows-1251, koi8-r, shift_jis or macintosh";

/// The first bytes of files that people mistake for text, and what to do about each.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "it is a spreadsheet, a document or a ZIP archive; save it as CSV or text"),
    (b"\xd0\xcf\x11\xe0", "it is an Excel or Word file; save it as CSV or text"),
    (b"{\\rtf", "it is rich text; save it as plain text"),
    (b"%PDF", "it is a PDF; copy its words to a text file"),
    (b"\x1f\x8b", "it is compressed; unpack it with gunzip"),
];

/// Web pages and joined files leave invisible marks behind, and DOS an end-of-file mark.
const INVISIBLE: [char; 6] = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{ad}', '\u{1a}'];

/// What the user has said about the sources, where the bytes do not tell.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct FormatHints {
    /// A table's column of words, by heading or number [default: worked out]
    #[arg(long, help_heading = "Reading")]
    pub column: Option<String>,
    /// Of several arrays in a file, the one of answers, by name or number [default: worked out]
    #[arg(long = "array", value_name = "NAME", help_heading = "Reading")]
    pub arrays: Vec<String>,
    /// Of several arrays in a file, the one of further guesses
    #[arg(long = "allowed-array", value_name = "NAME", help_heading = "Reading")]
    pub allowed_arrays: Vec<String>,
    /// The encoding of files without a byte order mark, such as latin1 or koi8-r [default: utf-8]
    #[arg(long, help_heading = "Reading", display_order = 51)]
    #[arg(value_parser = |name: &str| encoding_named(name).ok_or(USUAL_ENCODINGS))]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Debug)]
pub struct Contents {
    /// Everything that may be a word, in the file's order.
    pub items: Items,
    /// How the file was understood, for the report: `UTF-8, one word a line`.
    pub format: String,
    /// What may have been misread, and how to set it right.
    pub warning: Option<String>,
    /// The affixes that make more words of the items.
    pub dictionary: Option<hunspell::Dictionary>,
}

impl Contents {
    pub(super) fn new(items: Items, format: &str) -> Self {
        Self { items, format: format.to_owned(), warning: None, dictionary: None }
    }

    /// All the words that a list accepts.
    pub fn of_list(list: &WordList) -> Self {
        let mut items = Items::default();
        items.extend(list.accepted().map(|word| Item::new(list.text(word), None)));
        Self::new(items, "a word list")
    }

    /// Reads a source. `affix_file` is the `.aff` file beside a Hunspell dictionary.
    pub fn read(bytes: Vec<u8>, affix_file: Option<&[u8]>, hints: &FormatHints) -> Result<Self> {
        if let Some((_, advice)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
            return refuse(format!("this is not plain text: {advice}"));
        }
        let declared = hints.encoding.or_else(|| hunspell::encoding(affix_file?)).unwrap_or(UTF_8);
        let encoding = Encoding::for_bom(&bytes).map_or(declared, |(marked, _)| marked);
        let text = cleaned(&decode_as(&bytes, encoding)?);
        drop(bytes);
        let has = |key| text.lines().any(|line| line.starts_with(key));
        if has("answers =") && has("name =") {
            let advice = "play it with --words, or copy it to words/lists at home";
            return refuse(format!("this is a word list already: {advice}"));
        }
        let mut contents = if text.trim_start().starts_with(['[', '{']) {
            json::read(&text, hints)?
        } else if affix_file.is_some() || hunspell::recognises(&text) {
            hunspell::read(&text, affix_file.unwrap_or_default(), declared)?
        } else if let Some(contents) = code::read(&text, hints)? {
            contents
        } else {
            let rows = table::split(text);
            let mut items = Items::for_source(&rows.text);
            let format = table::read(&rows, hints, &mut items)?;
            Self::new(items, &format)
        };
        contents.format = format!("{}, {}", encoding.name(), contents.format);
        Ok(contents)
    }
}

/// With LF line ends, and without comments or a pasted code block's fences. Lines keep their numbers.
fn cleaned(text: &str) -> String {
    let mut kept = String::with_capacity(text.len() + 1);
    let line_ends = ['\n', '\r', '\u{b}', '\u{2028}', '\u{2029}'];
    for line in text.split("\r\n").flat_map(|it| it.split(line_ends)) {
        let start = kept.len();
        kept.extend(line.split(INVISIBLE));
        if ["#", "//", "```"].iter().any(|mark| kept[start..].trim_start().starts_with(mark)) {
            kept.truncate(start);
        }
        kept.push('\n');
    }
    kept.pop();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::import::item::ItemKind;

    fn items(text: &str) -> Items {
        Contents::read(text.into(), None, &FormatHints::default()).unwrap().items
    }

    fn words(text: &str) -> Vec<String> {
        items(text).iter().map(|item| item.text.to_owned()).collect()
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
            let contents = Contents::read(json.into(), None, &FormatHints::default()).unwrap();
            assert_eq!((contents.items.len(), contents.warning.is_some()), (2, warns), "{json}");
        }
    }

    #[test]
    fn bytes_are_utf_8_unless_a_mark_or_the_user_says_otherwise() {
        let read = |bytes: &[u8], encoding| {
            let hints = FormatHints { encoding, ..FormatHints::default() };
            let items =
                Contents::read(bytes.into(), None, &hints).map_err(|it| it.to_string())?.items;
            Ok::<_, String>(Vec::from_iter(items.iter().map(|item| item.text)).join(" "))
        };
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let latin1 = Some(encoding_rs::WINDOWS_1252);
        for (bytes, encoding) in [
            ("\u{feff}größe\r\nniñez\r\n".into(), latin1),
            (b"gr\xf6\xdfe\rni\xf1ez\r\x1a".into(), latin1),
            (utf16("\u{feff}größe\r\nniñez\r\n"), None),
            (utf16("größe\nniñez\n"), Some(encoding_rs::UTF_16LE)),
        ] {
            assert_eq!(read(&bytes, encoding).unwrap(), "größe niñez");
        }
        for (bytes, place) in [
            (["größe\nni".as_bytes(), b"\xf1ez"].concat(), "line 2"),
            (b"candy\r\n\r\npla\0nt".into(), "line 3"),
            (utf16("plant\ncandy\n"), "line 1"),
        ] {
            assert!(read(&bytes, None).unwrap_err().contains(place));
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
            let error = Contents::read(text.into(), None, &FormatHints::default()).unwrap_err();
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
        assert_eq!(Vec::from_iter(items("bat 16").iter()), [Item::new("bat", Some(16.0))]);
    }

    #[test]
    fn json_can_say_which_words_are_only_guesses() {
        let found = items(r#"{"solutions": ["plant"], "validGuesses": ["aahed"]}"#);
        let found: Vec<_> = found.iter().map(|item| (item.text, item.kind)).collect();
        assert_eq!(found, [("plant", ItemKind::Word), ("aahed", ItemKind::Guess)]);
    }
}
