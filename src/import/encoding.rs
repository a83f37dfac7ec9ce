//! Works out how a source file's bytes are encoded.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ImportError;

/// The first bytes of files that people mistake for text, and what to do about each.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "it is a spreadsheet, a document or a ZIP archive; save it as CSV or text"),
    (b"\xd0\xcf\x11\xe0", "it is an Excel or Word file; save it as CSV or text"),
    (b"{\\rtf", "it is rich text; save it as plain text"),
    (b"%PDF", "it is a PDF; copy its words to a text file"),
    (b"\x1f\x8b", "it is compressed; unpack it with gunzip"),
];

/// The text, with LF line ends, and the encoding that it was in. A byte-order mark overrules
/// `declared`.
pub(super) fn decode(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
) -> Result<(String, &'static Encoding), ImportError> {
    if let Some((_, advice)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ImportError::NotText(advice));
    }
    let (text, encoding, _) = declared.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ImportError::NotText("it holds binary data"));
    }
    if declared.is_none() && encoding == WINDOWS_1252 && is_another_script(bytes) {
        return Err(ImportError::UnknownEncoding);
    }
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{b}', '\u{2028}', '\u{2029}'], "\n");
    // Web pages and joined files leave invisible marks behind, and DOS an end-of-file mark.
    let invisible = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{ad}', '\u{1a}', '\0'];
    Ok((text.replace(invisible, ""), encoding))
}

pub(super) fn name(encoding: &'static Encoding) -> &'static str {
    if encoding == WINDOWS_1252 { "Latin-1" } else { encoding.name() }
}

/// No language written in Latin-1 has accents on most of its letters.
fn is_another_script(bytes: &[u8]) -> bool {
    let high = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    high > 2 * bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count()
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Whatever the language, UTF-16 has a zero in each separator, and always on the same side.
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let often = (bytes.len() / 64).max(1);
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > often && odd > 4 * even => return UTF_16LE,
        (even, odd) if even > often && even > 4 * odd => return UTF_16BE,
        _ => {}
    }
    // A damaged byte or two must not turn every accented letter of a UTF-8 file into rubbish.
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    if sound >= damaged { UTF_8 } else { WINDOWS_1252 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 7] = [
            "größe\nniñez\n".into(),
            "\u{feff}größe\r\nniñez\r\n".into(),
            b"gr\xf6\xdfe\rni\xf1ez\r\x1a".into(),
            utf16("\u{feff}größe\r\nniñez\r\n", u16::to_le_bytes),
            utf16("\u{feff}größe\nniñez\n", u16::to_be_bytes),
            utf16("größe\nniñez\n", u16::to_le_bytes),
            utf16("größe\nniñez\n", u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(&bytes, None).unwrap().0, "größe\nniñez\n", "{bytes:?}");
        }
    }

    #[test]
    fn another_script_needs_its_encoding_named() {
        let (bytes, ..) = encoding_rs::WINDOWS_1251.encode("слово\nкнига\n");
        assert!(decode(&bytes, None).unwrap_err().to_string().contains("--encoding"));
        assert_eq!(decode(&bytes, Some(encoding_rs::WINDOWS_1251)).unwrap().0, "слово\nкнига\n");
    }

    #[test]
    fn one_zero_byte_does_not_make_utf_16() {
        let error = decode(b"pla\0nt\ncandy\n", None).unwrap_err();
        assert!(error.to_string().contains("binary data"));
    }

    #[test]
    fn one_damaged_byte_spoils_one_word() {
        let bytes = ["größe\nni".as_bytes(), b"\xf1ez"].concat();
        assert_eq!(decode(&bytes, None).unwrap().0, "größe\nni\u{fffd}ez");
    }
}
