//! Follows the parts of mails, anywhere in a text, and hands on their bodies decoded.
//!
//! It holds one part at a time: a mailbox may be of any size, and other text may follow a mail.

use data_encoding::BASE64;
use encoding_rs::{Encoding, UTF_8};
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding as Transfer, Message, MessageParser, MimeHeaders};

use super::embedded::{Embedded, number_of};
use super::finder::{Finder, Found};
use super::lines::{Extent, MIN_WRAP, RawLine};
use super::{Origin, tidy};
use crate::replay::grammar::keyword::Keyword;
use crate::replay::limits::{LINE_BYTES, REPLAY_BYTES};
use crate::text::encoding_named;

const MAX_NESTING: usize = 32;
const MAX_HEADER_BYTES: usize = 256 << 10;
/// More than mail servers carry. A longer body is handed on in pieces.
const MAX_BODY_BYTES: usize = 4 * REPLAY_BYTES;
/// The first attribute of each kind of line.
const KEYS: [&str; 6] = [" boards", " deal", " game", " engine", " league", " guesses"];

#[derive(Default)]
pub(super) struct Mail {
    state: State,
    /// The multiparts that are open, the innermost last.
    multiparts: Vec<Multipart>,
    /// How many replays the input has given so far.
    pub replays: usize,
}

#[derive(Default)]
enum State {
    /// No mail, or a body that needs no decoding.
    #[default]
    Plain,
    Headers(Vec<u8>),
    Body(Body),
    /// The HTML of a text that has been read.
    Skipped,
}

struct Multipart {
    boundary: Vec<u8>,
    /// If its parts say the same in different forms: how many replays came before it.
    alternatives_after: Option<usize>,
}

impl Mail {
    /// Hands a line of the input to `finder`, unless it is part of a body that needs decoding.
    #[inline]
    pub fn take(&mut self, line: &RawLine, finder: &mut Finder) {
        let is_ordinary = match line.bytes {
            [b'r', b'u', ..] | [b'>', ..] => !is_quoted_printable_rules(line.bytes),
            [b'C' | b'c' | b'-' | b'F' | 0xEF, ..] => false,
            _ => true,
        };
        if is_ordinary && matches!(self.state, State::Plain) || !finder.may_embed() {
            return finder.take(line);
        }
        if line.extent == Extent::Whole {
            self.follow_structure(line, finder);
        }
        match &mut self.state {
            State::Plain | State::Headers(_) => finder.take(line),
            State::Skipped => {}
            State::Body(body) => {
                if !body.take(line) {
                    self.end_part(finder);
                    finder.take(line);
                } else if body.is_full() {
                    finder.found.push_back(Found::Text(body.drain(), Origin::Mail));
                }
            }
        }
    }

    pub fn end_part(&mut self, finder: &mut Finder) {
        finder.end_of_text();
        if let State::Body(mut body) = std::mem::take(&mut self.state) {
            finder.found.push_back(Found::Text(body.drain(), Origin::Mail));
        }
    }

    /// Changes state at a header, a boundary or a mailbox's divider.
    fn follow_structure(&mut self, line: &RawLine, finder: &mut Finder) {
        let text = line.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line.bytes);
        let text = text.trim_ascii_end();
        if let Some((depth, is_last)) = self.boundary(text) {
            self.multiparts.truncate(depth + usize::from(!is_last));
            return self.end_part(finder);
        }
        let is_in_part = !matches!(self.state, State::Plain) && !self.multiparts.is_empty();
        match &mut self.state {
            State::Headers(headers) if text.is_empty() => {
                let headers = [&headers[..], b"\n"].concat();
                self.state = self.begin_body(&headers).unwrap_or_default();
            }
            State::Headers(headers) if is_header(text) && headers.len() < MAX_HEADER_BYTES => {
                headers.extend([text, b"\n"].concat());
            }
            State::Headers(_) => self.state = State::Plain,
            _ if is_divider(text) => {
                self.multiparts.clear();
                self.end_part(finder);
            }
            // Outside a multipart, only this tells where the next of several mails starts.
            _ if !is_in_part && describes_body(text) => {
                self.end_part(finder);
                self.state = State::Headers([text, b"\n"].concat());
            }
            State::Plain if is_quoted_printable_rules(text) => {
                let mut body = Body { transfer: Transfer::QuotedPrintable, ..Body::default() };
                if let Some((opening, number)) = finder.take_opening() {
                    body.text.push(opening.as_bytes(), number);
                }
                self.state = State::Body(body);
            }
            _ => {}
        }
    }

    /// Which multipart this line divides, and whether it closes it.
    fn boundary(&self, line: &[u8]) -> Option<(usize, bool)> {
        let line = line.strip_prefix(b"--")?;
        self.multiparts.iter().enumerate().rev().find_map(|(depth, multipart)| {
            let rest = line.strip_prefix(multipart.boundary.as_slice())?;
            matches!(rest, b"" | b"--").then_some((depth, !rest.is_empty()))
        })
    }

    /// None if the body needs no decoding.
    fn begin_body(&mut self, headers: &[u8]) -> Option<State> {
        let part = MessageParser::new().parse_headers(headers)?;
        if let Some(boundary) = part.content_type().and_then(|it| it.attribute("boundary")) {
            let alternatives_after =
                part.is_content_type("multipart", "alternative").then_some(self.replays);
            self.multiparts.truncate(MAX_NESTING);
            self.multiparts.push(Multipart { boundary: boundary.into(), alternatives_after });
            return None;
        }
        let mut alternatives = self.multiparts.iter().filter_map(|it| it.alternatives_after);
        if part.is_content_type("text", "html") && alternatives.any(|before| self.replays > before)
        {
            return Some(State::Skipped);
        }
        Body::new(&part).map(State::Body)
    }
}

fn describes_body(line: &[u8]) -> bool {
    ["content-type:", "content-transfer-encoding:"].iter().any(|name| {
        line.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    })
}

/// A name and a colon, or the indented rest of the header above.
fn is_header(line: &[u8]) -> bool {
    let mut name = line.iter().take_while(|byte| byte.is_ascii_graphic());
    matches!(line, [b' ' | b'\t', ..]) || name.any(|&byte| byte == b':')
}

/// `From ada@example.com Fri Dec 25 09:14:03 2026`, before each mail of a mailbox.
fn is_divider(line: &[u8]) -> bool {
    let is_clock = |word: &[u8]| matches!(word, [b'0'..=b'2', _, b':', _, _, b':', _, _]);
    line.starts_with(b"From ") && line.split(|&byte| byte == b' ').any(is_clock)
}

/// The sign of a body that was copied without its headers.
fn is_quoted_printable_rules(line: &[u8]) -> bool {
    memchr::memchr(b'=', line)
        .is_some_and(|at| line[at..].starts_with(b"=3D") && tidy::trim(line).starts_with(b"rules "))
}

/// Turns the lines of a mail's body into those that its sender wrote.
#[derive(Default)]
struct Body {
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
    fn new(headers: &Message) -> Option<Self> {
        let attribute = |name| headers.content_type()?.attribute(name).map(str::to_lowercase);
        let name = headers.content_transfer_encoding().unwrap_or_default().to_lowercase();
        let transfer = match name {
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
        let body = Self { transfer, charset, is_html, is_flowed, deletes_space, ..Self::default() };
        (transfer != Transfer::None || charset.is_some() || is_html || is_flowed).then_some(body)
    }

    /// False if the line cannot be part of this body.
    fn take(&mut self, line: &RawLine) -> bool {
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

    fn is_full(&self) -> bool {
        self.text.bytes.len() + size_of_val(&self.text.numbers[..]) > MAX_BODY_BYTES
    }

    /// Takes out the text so far.
    fn drain(&mut self) -> Embedded {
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
