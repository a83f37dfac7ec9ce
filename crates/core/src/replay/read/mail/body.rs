//! From the lines of a mail's body to those that its sender wrote.

use data_encoding::BASE64;
use encoding_rs::{Encoding, UTF_8};
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding as Transfer, Message, MimeHeaders};

use crate::replay::grammar::keyword::Keyword;
use crate::replay::limits::{LINE_BYTES, REPLAY_BYTES};
use crate::replay::read::embedded::{Embedded, number_of};
use crate::replay::read::lines::{MIN_WRAP, RawLine};
use crate::replay::read::tidy;
use crate::text::encoding_named;

/// More than mail servers carry. A longer body is handed on in pieces.
const MAX_BYTES: usize = 4 * REPLAY_BYTES;
/// The first attribute of each kind of line.
const KEYS: [&str; 6] = [" boards", " deal", " game", " engine", " league", " guesses"];

#[derive(Default)]
pub(super) struct Body {
    text: Embedded,
    transfer: Transfer,
    /// The digits of base64 that do not yet make a group of four.
    digits: Vec<u8>,
    /// None for UTF-8.
    charset: Option<&'static Encoding>,
    is_html: bool,
    /// `format=flowed` (RFC 3676): a line that ends in a space goes on in the next.
    is_flowed: bool,
    deletes_space: bool,
}

impl Body {
    /// None if these headers call for no decoding.
    pub fn new(headers: &Message) -> Option<Self> {
        let attribute = |name| headers.content_type()?.attribute(name).map(str::to_lowercase);
        let transfer = match headers.content_transfer_encoding().unwrap_or_default().to_lowercase()
        {
            name if name.starts_with("base64") => Transfer::Base64,
            name if name.starts_with("quoted-printable") => Transfer::QuotedPrintable,
            _ => Transfer::None,
        };
        // UTF-8 includes ASCII, for which `encoding_rs` would give Windows-1252.
        let charset = attribute("charset").filter(|label| label != "us-ascii");
        let charset = charset.and_then(|label| encoding_named(&label)).filter(|&it| it != UTF_8);
        let is_html = headers.is_content_type("text", "html");
        let is_flowed = attribute("format").is_some_and(|it| it == "flowed");
        let deletes_space = attribute("delsp").is_some_and(|it| it == "yes");
        (transfer != Transfer::None || charset.is_some() || is_html || is_flowed).then(|| Self {
            transfer,
            charset,
            is_html,
            is_flowed,
            deletes_space,
            ..Self::default()
        })
    }

    /// Quoted-printable, which begins with this line and its number.
    pub fn without_headers(first: Option<(String, usize)>) -> Self {
        let mut body = Self { transfer: Transfer::QuotedPrintable, ..Self::default() };
        if let Some((line, number)) = first {
            body.text.push(line.as_bytes(), number);
        }
        body
    }

    /// False if the line cannot be part of this body.
    pub fn take(&mut self, line: &RawLine) -> bool {
        let whole = [line.bytes, if line.extent.ends_line() { b"\n" } else { b"" }].concat();
        let decoded = match self.transfer {
            Transfer::Base64 => self.decode_base64(line.bytes.trim_ascii()),
            Transfer::QuotedPrintable if !is_unencoded(line.bytes) => {
                quoted_printable_decode(&whole).or(Some(whole))
            }
            _ => Some(whole),
        };
        decoded.map(|bytes| self.text.push(&bytes, line.position.number)).is_some()
    }

    fn decode_base64(&mut self, line: &[u8]) -> Option<Vec<u8>> {
        if !line.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte)) {
            return None;
        }
        self.digits.extend_from_slice(line);
        BASE64.decode(self.digits.drain(..self.digits.len() / 4 * 4).as_slice()).ok()
    }

    pub fn is_full(&self) -> bool {
        self.text.bytes.len() + size_of_val(&self.text.numbers[..]) > MAX_BYTES
    }

    /// Takes out the text so far.
    pub fn drain(&mut self) -> Embedded {
        // A mail that is pasted, or saved by an editor, is UTF-8 whatever its headers say.
        let is_saved_again = self.transfer == Transfer::None
            && str::from_utf8(&self.text.bytes).is_ok_and(|text| !text.contains('\u{1b}'));
        if let Some(charset) = self.charset.filter(|_| !is_saved_again) {
            self.text.bytes = charset.decode(&self.text.bytes).0.into_owned().into_bytes();
        }
        match std::mem::take(&mut self.text) {
            text if self.is_html => text.without_html(),
            text if self.is_flowed => self.paragraphs(&text),
            text => text,
        }
    }

    /// Joins the lines of a flowed body.
    fn paragraphs(&self, flowed: &Embedded) -> Embedded {
        // `open` is the length of the last line, if that ends in a space.
        let (mut text, mut open) = (Embedded::default(), None);
        for (index, line) in flowed.bytes.split(|&byte| byte == b'\n').enumerate() {
            let mut line = line.strip_suffix(b"\r").unwrap_or(line);
            let (quotes, words) =
                line.split_at(line.iter().take_while(|it| b"> ".contains(it)).count());
            let first_word = words.iter().take_while(|&&byte| byte != b' ').count();
            // A space at the end of a shorter line is only a space.
            open = open.filter(|it| it + first_word > MIN_WRAP && it + words.len() <= LINE_BYTES);
            if open.is_some() {
                // With this setting, a space between two words may open the next line.
                let deletes = self.deletes_space && !quotes.ends_with(b"  ");
                text.bytes.truncate(text.bytes.len() - 1 - usize::from(deletes));
                line = words;
            }
            text.push(&[line, b"\n"].concat(), number_of(&flowed.numbers, index));
            open = words.ends_with(b" ").then(|| open.unwrap_or(0) + line.len());
        }
        text
    }
}

/// Whether it is a replay's line that was put after a mail, or pasted into its source. Encoded,
/// its first attribute would have `=3D`.
fn is_unencoded(line: &[u8]) -> bool {
    let Some(at) = memchr::memchr(b'=', line) else { return false };
    let (before, after) = (&line[..at], line[at + 1..].trim_ascii_end());
    Keyword::of(tidy::trim(line)).is_some()
        && KEYS.iter().any(|key| before.ends_with(key.as_bytes()))
        && !after.is_empty()
        && !after.get(..2).is_some_and(|digits| digits.eq_ignore_ascii_case(b"3D"))
}
