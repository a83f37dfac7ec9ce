//! Follows the parts of mails, anywhere in a text, and decodes their bodies.
//!
//! It goes line by line, where a mail library would hold a whole message: a mailbox may be of any
//! size, and a replay keeps the number of its line in the file.

mod body;
mod headers;
mod transfer;

use self::body::Body;
use self::headers::Headers;
use self::transfer::Transfer;
use super::finder::Finder;
use super::lines::{Extent, RawLine};
use super::tidy;

const MAX_NESTING: usize = 32;

#[derive(Default)]
pub(super) struct Mail {
    state: State,
    /// The multiparts that are open, the innermost last.
    multiparts: Vec<Multipart>,
}

#[derive(Default)]
enum State {
    /// No mail, or a body that needs no decoding.
    #[default]
    Plain,
    Headers(Headers),
    Body(Box<Body>),
    /// The HTML of a text that has been read.
    Skipped,
}

struct Multipart {
    boundary: Vec<u8>,
    /// If its parts say the same in different forms: how much had been found before it.
    alternatives_after: Option<usize>,
}

impl Mail {
    /// Hands a line of the input to `finder`, as the text that it stands for.
    #[inline]
    pub fn take(&mut self, line: &RawLine, finder: &mut Finder) {
        let is_ordinary = match line.bytes {
            [b'r', b'u', ..] | [b'>', ..] => !is_quoted_printable_rules(line.bytes),
            [b'C' | b'c' | b'-' | b'F' | 0xEF, ..] => false,
            _ => true,
        };
        if is_ordinary && matches!(self.state, State::Plain) {
            return finder.take(line);
        }
        self.take_unusual(line, finder);
    }

    fn take_unusual(&mut self, line: &RawLine, finder: &mut Finder) {
        if line.extent != Extent::Whole || !self.follow_structure(line, finder) {
            self.take_in_body(line, finder);
        }
    }

    pub fn end_part(&mut self, finder: &mut Finder) {
        if let State::Body(body) = std::mem::take(&mut self.state) {
            body.finish(finder);
        }
        finder.end_of_text();
        finder.surroundings.is_html = false;
    }

    /// Takes the line if it is a header, a boundary or a mailbox's divider.
    fn follow_structure(&mut self, line: &RawLine, finder: &mut Finder) -> bool {
        let text = line.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line.bytes);
        let text = text.trim_ascii_end();
        if let Some((depth, is_last)) = self.boundary(text) {
            self.multiparts.truncate(depth + usize::from(!is_last));
            self.end_part(finder);
            return true;
        }
        let is_in_part = !matches!(self.state, State::Plain) && !self.multiparts.is_empty();
        match &mut self.state {
            State::Headers(headers) if text.is_empty() => {
                let headers = std::mem::take(headers);
                self.begin_body(&headers, line, finder);
            }
            State::Headers(headers) => {
                if !headers.add(text) {
                    self.state = State::Plain;
                }
            }
            _ if is_divider(text) => {
                self.multiparts.clear();
                self.end_part(finder);
            }
            // Outside a multipart, only this tells where the next of several mails starts.
            _ if !is_in_part && Headers::describes_body(text) => {
                self.end_part(finder);
                let mut headers = Headers::default();
                headers.add(text);
                self.state = State::Headers(headers);
            }
            State::Plain if is_quoted_printable_rules(text) => {
                let body = Body::new(Transfer::QuotedPrintable, None, None, line.position.offset);
                self.state = State::Body(Box::new(body));
                return false;
            }
            _ => return false,
        }
        finder.take(line);
        true
    }

    /// Which multipart this line divides, and whether it closes it.
    fn boundary(&self, line: &[u8]) -> Option<(usize, bool)> {
        let line = line.strip_prefix(b"--")?;
        self.multiparts.iter().enumerate().rev().find_map(|(depth, multipart)| {
            let rest = line.strip_prefix(multipart.boundary.as_slice())?;
            matches!(rest, b"" | b"--").then_some((depth, !rest.is_empty()))
        })
    }

    fn begin_body(&mut self, headers: &Headers, line: &RawLine, finder: &mut Finder) {
        let kind = headers.media_type();
        let is_html = kind == "text/html";
        let mut alternatives = self.multiparts.iter().filter_map(|it| it.alternatives_after);
        let is_repeat = is_html && alternatives.any(|before| finder.count() > before);
        let (transfer, charset, flow) = (headers.transfer(), headers.charset(), headers.flow());
        finder.surroundings.is_html = is_html;
        self.state = if let Some(boundary) = headers.boundary() {
            let alternatives_after = (kind == "multipart/alternative").then(|| finder.count());
            self.multiparts.truncate(MAX_NESTING);
            self.multiparts.push(Multipart { boundary: boundary.into(), alternatives_after });
            State::Plain
        } else if is_repeat {
            State::Skipped
        } else if transfer == Transfer::AsItIs && charset.is_none() && flow.is_none() {
            State::Plain
        } else {
            State::Body(Box::new(Body::new(transfer, charset, flow, line.position.end)))
        };
    }

    fn take_in_body(&mut self, line: &RawLine, finder: &mut Finder) {
        match &mut self.state {
            State::Plain | State::Headers(_) => finder.take(line),
            State::Skipped => {}
            State::Body(body) => {
                if !body.take(line, finder) {
                    self.end_part(finder);
                    finder.take(line);
                }
            }
        }
    }
}

/// `From ada@example.com Fri Dec 25 09:14:03 2026`, before each mail of a mailbox.
fn is_divider(line: &[u8]) -> bool {
    let is_clock = |word: &[u8]| matches!(word, [b'0'..=b'2', _, b':', _, _, b':', _, _]);
    line.starts_with(b"From ") && line.split(|&byte| byte == b' ').any(is_clock)
}

/// Gives away a body that was copied without its headers.
fn is_quoted_printable_rules(line: &[u8]) -> bool {
    memchr::memchr(b'=', line)
        .is_some_and(|at| line[at..].starts_with(b"=3D") && tidy::trim(line).starts_with(b"rules "))
}
