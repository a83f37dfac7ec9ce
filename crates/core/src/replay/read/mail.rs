//! Follows the parts of mails, anywhere in a text, and hands on their bodies decoded.
//!
//! It holds one part at a time: a mailbox may be of any size, and other text may follow a mail.

mod body;

use mail_parser::{MessageParser, MimeHeaders};

use self::body::Body;
use super::finder::{Finder, Found};
use super::lines::{Extent, RawLine};
use super::tidy;

const MAX_NESTING: usize = 32;
const MAX_HEADER_BYTES: usize = 256 << 10;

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
                    finder.found.push_back(Found::MailPart(body.drain()));
                }
            }
        }
    }

    pub fn end_part(&mut self, finder: &mut Finder) {
        finder.end_of_text();
        if let State::Body(mut body) = std::mem::take(&mut self.state) {
            finder.found.push_back(Found::MailPart(body.drain()));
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
                self.state = State::Body(Body::without_headers(finder.take_opening()));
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
