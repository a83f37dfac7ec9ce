//! Files as people save, paste and edit them. What they add to data is blanked, so offsets stay.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// A file's bytes are not text in the encoding that it was read in.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not {encoding} text; save the file as UTF-8")]
pub struct DecodeError {
    line: usize,
    encoding: &'static str,
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The mark is dropped, and CRLF and CR become LF.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    Ok(unify_line_ends(decode_as(bytes, UTF_8)?.into_owned()))
}

/// The text in the encoding that a byte order mark names, or else in `encoding`.
pub fn decode_as<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, DecodeError> {
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    // No text has NUL, but binary files and UTF-16 without its mark do.
    let fault = if is_malformed { text.find(['\0', '\u{fffd}']) } else { text.find('\0') };
    let Some(at) = fault else { return Ok(text) };
    let line = unify_line_ends(text[..at].to_owned()).matches('\n').count() + 1;
    Err(DecodeError { line, encoding: encoding.name() })
}

/// The encoding of this name, also as Python spells it: `latin-1`, `euc_kr`.
pub fn encoding_named(label: &str) -> Option<&'static Encoding> {
    let spellings = [label.to_owned(), label.replace('-', ""), label.replace('_', "-")];
    spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
}

/// Turns CRLF and CR into LF.
pub(crate) fn unify_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// `text` without the fences of a Markdown code block.
pub fn without_fences(text: &str) -> String {
    let is_fence = |line: &str| {
        let language = ["```", "~~~"].iter().find_map(|fence| line.trim().strip_prefix(fence));
        language
            .is_some_and(|it| it.trim_matches(['`', '~', ' ']).chars().all(char::is_alphanumeric))
    };
    let mut kept = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if is_fence(line) { kept.extend(blanks(line)) } else { kept.push_str(line) }
    }
    kept
}

/// `text` without the comments, trailing commas and unusual spaces that JSON forbids.
pub fn strict_json(text: &str) -> String {
    let (mut json, mut comma) = (String::with_capacity(text.len()), None);
    while let Some(first) = text[json.len()..].chars().next() {
        let rest = &text[json.len()..];
        let through = |end: &str| &rest[..rest.find(end).map_or(rest.len(), |at| at + end.len())];
        if first == '#' || rest.starts_with("//") {
            json.extend(blanks(through("\n")));
        } else if rest.starts_with("/*") {
            json.extend(blanks(through("*/")));
        } else if first.is_whitespace() {
            json.extend(blanks(&rest[..first.len_utf8()]));
        } else {
            if let Some(at) = comma.filter(|_| matches!(first, '}' | ']')) {
                json.replace_range(at..=at, " ");
            }
            comma = (first == ',').then_some(json.len());
            json.push_str(if first == '"' { string_at(rest) } else { &rest[..first.len_utf8()] });
        }
    }
    json
}

/// The string that `text` starts with, quotes included.
fn string_at(text: &str) -> &str {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    end.map_or(text, |at| &text[..at + 2])
}

fn blanks(text: &str) -> impl Iterator<Item = char> {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "año\nb\n";
        let marked = || "\u{feff}año\r\nb\r\n".encode_utf16();
        let little: Vec<u8> = marked().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked().flat_map(u16::to_be_bytes).collect();
        for bytes in [clean.as_bytes(), "\u{feff}año\rb\r".as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).unwrap(), clean);
        }
    }

    #[test]
    fn other_bytes_are_refused_at_their_line() {
        assert_eq!(decode(b"a\r\nb\r\na\xf1o"), Err(DecodeError { line: 3, encoding: "UTF-8" }));
        assert_eq!(decode(b"a\0b\0"), Err(DecodeError { line: 1, encoding: "UTF-8" }));
    }

    #[test]
    fn what_json_forbids_is_blanked_outside_strings() {
        for (text, json) in [
            ("[1, 2, /* é\n*/ ] // x", "[1, 2       \n   ]     "),
            ("# x\n{\u{a0}\"a\": [1,],}", "   \n{  \"a\": [1 ] }"),
            (r##"["#,]", "\"//", "\\",]"##, r##"["#,]", "\"//", "\\" ]"##),
            ("[\"é, /*", "[\"é, /*"),
        ] {
            assert_eq!(strict_json(text), json);
        }
    }

    #[test]
    fn only_a_line_of_its_own_is_a_fence() {
        assert_eq!(without_fences("```json\n``` a, b\n~~~"), "       \n``` a, b\n   ");
    }
}
