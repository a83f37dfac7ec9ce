//! Works out how a source file's bytes are encoded.

mod latin;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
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

/// How much of a file tells its script.
const SAMPLE: usize = 256 << 10;

#[derive(Debug)]
pub(super) struct Decoded {
    /// With LF line ends.
    pub text: String,
    pub encoding: &'static Encoding,
    pub warning: Option<String>,
}

/// A byte-order mark overrules `declared`.
pub(super) fn decode(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
) -> Result<Decoded, ImportError> {
    if let Some((_, advice)) = NOT_TEXT.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ImportError::NotText(advice));
    }
    let known = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or(declared)
        .or_else(|| unicode(bytes));
    let latin = known.is_none().then(|| latin::recognise(bytes, likeliest(bytes))).flatten();
    let (text, encoding, _) = known.or(latin).unwrap_or(WINDOWS_1252).decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ImportError::NotText("it holds binary data"));
    }
    if known.or(latin).is_none() && is_another_script(bytes) {
        return Err(ImportError::UnknownEncoding(likeliest(bytes).name()));
    }
    let warning = match latin {
        _ if known.is_some() => None,
        Some(_) if encoding == WINDOWS_1252 => None,
        Some(_) => Some(format!(
            "this is not UTF-8, and its letters suggest {}, so it is read as that; \
             if they look wrong, name another with --encoding",
            encoding.name()
        )),
        None => Some(format!(
            "this is not UTF-8, and is read as Latin-1, which it may not be; \
             if its letters look wrong, name its encoding, as in --encoding {}",
            Some(likeliest(bytes))
                .filter(|&it| it != WINDOWS_1252)
                .map_or("macintosh", Encoding::name)
        )),
    };
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{b}', '\u{2028}', '\u{2029}'], "\n");
    // Web pages and joined files leave invisible marks behind, and DOS an end-of-file mark.
    let invisible = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{ad}', '\u{1a}', '\0'];
    Ok(Decoded { text: text.replace(invisible, ""), encoding, warning })
}

pub(super) fn name(encoding: &'static Encoding) -> &'static str {
    if encoding == WINDOWS_1252 { "Latin-1" } else { encoding.name() }
}

/// No language written in Latin-1 has accents on most of its letters.
fn is_another_script(bytes: &[u8]) -> bool {
    let high = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    high > 2 * bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).count()
}

fn likeliest(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE)], bytes.len() <= SAMPLE);
    detector.guess(None, Utf8Detection::Deny)
}

/// The form of Unicode that a file without a byte-order mark is in, if any.
fn unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    // Whatever the language, UTF-16 has a zero in each separator, and always on the same side.
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let often = (bytes.len() / 64).max(1);
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > often && odd > 4 * even => return Some(UTF_16LE),
        (even, odd) if even > often && even > 4 * odd => return Some(UTF_16BE),
        _ => {}
    }
    // A damaged byte or two must not turn every accented letter of a UTF-8 file into rubbish.
    let (mut sound, mut damaged) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        damaged += usize::from(!chunk.invalid().is_empty());
    }
    (sound >= damaged).then_some(UTF_8)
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
            assert_eq!(decode(&bytes, None).unwrap().text, "größe\nniñez\n", "{bytes:?}");
        }
    }

    #[test]
    fn another_script_needs_its_encoding_named() {
        let (bytes, ..) = encoding_rs::WINDOWS_1251.encode("слово\nкнига\n");
        assert!(decode(&bytes, None).unwrap_err().to_string().contains("--encoding"));
        assert_eq!(decode(&bytes, Some(encoding_rs::WINDOWS_1251)).unwrap().text, "слово\nкнига\n");
    }

    #[test]
    fn each_language_of_latin_letters_is_read_in_its_own_encoding() {
        use encoding_rs::{ISO_8859_2, WINDOWS_1250, WINDOWS_1254, WINDOWS_1257};
        for (encodings, texts) in [
            (
                &[WINDOWS_1250, ISO_8859_2][..],
                &[
                    "żółty ściąć łąka",
                    "řeřicha město čaj šťáva",
                    "erdők tűzön ágyak",
                    "čašom žena đak",
                    "čaša žoga",
                    "ţară pâine",
                ][..],
            ),
            (&[WINDOWS_1254], &["kızıl dağcı şeker çiçek"]),
            (&[WINDOWS_1257], &["ąžuolas ėjimas sūnų"]),
            (
                &[WINDOWS_1252],
                &[
                    "crème forêt cœurs",
                    "niñez árbol",
                    "blåbær smør",
                    "þjóð",
                    "ações põe",
                    "più così",
                ],
            ),
        ] {
            for (&encoding, text) in
                encodings.iter().flat_map(|it| texts.iter().map(move |text| (it, text)))
            {
                let decoded = decode(&encoding.encode(text).0, None).unwrap();
                assert_eq!(
                    (&*decoded.text, decoded.warning.is_none()),
                    (*text, encoding == WINDOWS_1252)
                );
            }
        }
        let macintosh =
            decode(&encoding_rs::MACINTOSH.encode("crème forêt garçon").0, None).unwrap();
        assert!(macintosh.warning.unwrap().contains("--encoding"));
    }

    #[test]
    fn one_zero_byte_does_not_make_utf_16() {
        let error = decode(b"pla\0nt\ncandy\n", None).unwrap_err();
        assert!(error.to_string().contains("binary data"));
    }

    #[test]
    fn one_damaged_byte_spoils_one_word() {
        let bytes = ["größe\nni".as_bytes(), b"\xf1ez"].concat();
        assert_eq!(decode(&bytes, None).unwrap().text, "größe\nni\u{fffd}ez");
    }
}
