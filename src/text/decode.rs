//! Bytes as editors save them, to text with LF line ends.

use encoding_rs::{DecoderResult, Encoding, UTF_8};

/// Why a file's bytes are not text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// A byte sequence is illegal in the file's encoding.
    #[error("line {line} is not valid {encoding}; save the file as UTF-8")]
    Malformed {
        /// Where, from 1.
        line: usize,
        /// The encoding that the file was read in.
        encoding: &'static str,
    },
    /// The text holds NUL, as binary files and UTF-16 without its mark do.
    #[error(
        "line {line} has NUL bytes, so this is no text, or is UTF-16 without a byte-order mark; \
         save the file as UTF-8"
    )]
    Nul {
        /// Where, from 1.
        line: usize,
    },
}

/// Reads UTF-8, or UTF-16 with a byte-order mark. The mark is dropped, and CRLF and CR become LF.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let body = &bytes[mark..];
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let room = decoder.max_utf8_buffer_length_without_replacement(body.len());
    let mut text = String::with_capacity(room.unwrap_or(body.len()));
    let (result, _) = decoder.decode_to_string_without_replacement(body, &mut text, true);
    let text = unify_line_ends(text);
    let line_at = |offset: usize| text[..offset].matches('\n').count() + 1;
    if let Some(offset) = text.find('\0') {
        return Err(DecodeError::Nul { line: line_at(offset) });
    }
    if result != DecoderResult::InputEmpty {
        return Err(DecodeError::Malformed {
            line: line_at(text.len()),
            encoding: encoding.name(),
        });
    }
    Ok(text)
}

/// The encoding of this name, also as Python spells it: `latin-1`, `euc_kr`.
pub(crate) fn encoding_named(label: &str) -> Option<&'static Encoding> {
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
        assert_eq!(
            decode(b"a\r\nb\r\na\xf1o"),
            Err(DecodeError::Malformed { line: 3, encoding: "UTF-8" })
        );
        assert_eq!(decode(b"a\0b\0"), Err(DecodeError::Nul { line: 1 }));
    }
}
