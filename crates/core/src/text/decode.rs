//! Text in the encodings and with the line ends that people save it with.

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
}
