//! Quoted-printable and base64, a line at a time.

use data_encoding::{BASE64, HEXUPPER_PERMISSIVE};

use crate::replay::grammar::keyword::Keyword;
use crate::replay::read::tidy;

/// The first attribute of each kind of line.
const KEYS: [&str; 6] = [" boards", " deal", " game", " engine", " league", " guesses"];

#[derive(PartialEq)]
pub(super) enum Transfer {
    AsItIs,
    QuotedPrintable,
    /// With the digits that do not yet make a group of four.
    Base64(Vec<u8>),
}

impl Transfer {
    /// The bytes that a line or a piece of one stands for, or None if it is not of this encoding.
    pub fn decode(&mut self, line: &[u8], ends_line: bool) -> Option<Vec<u8>> {
        let line_end = if ends_line { &b"\n"[..] } else { b"" };
        match self {
            Self::AsItIs => Some([line, line_end].concat()),
            Self::QuotedPrintable if is_unencoded(line) => Some([line, line_end].concat()),
            Self::QuotedPrintable => Some(match line.trim_ascii_end().strip_suffix(b"=") {
                Some(wrapped) => unquoted(wrapped),
                None => [&unquoted(line), line_end].concat(),
            }),
            Self::Base64(digits) => {
                let line = line.trim_ascii();
                let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
                if !line.iter().all(is_digit) {
                    return None;
                }
                digits.extend_from_slice(line);
                let groups: Vec<u8> = digits.drain(..digits.len() / 4 * 4).collect();
                BASE64.decode(&groups).ok()
            }
        }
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

fn unquoted(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let digits = rest.get(..2).filter(|_| *first == b'=');
        match digits.and_then(|digits| HEXUPPER_PERMISSIVE.decode(digits).ok()) {
            Some(byte) => {
                bytes.extend(byte);
                text = &rest[2..];
            }
            None => {
                bytes.push(*first);
                text = rest;
            }
        }
    }
    bytes
}
