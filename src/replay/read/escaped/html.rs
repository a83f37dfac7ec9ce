//! The text of HTML as a browser lays it out in lines, a byte at a time.

use crate::replay::grammar::keyword::Keyword;
use crate::replay::read::signs::{NAME, version};

/// The tags that end a line, whether they open or close.
const BLOCKS: [&str; 13] = [
    "br",
    "p",
    "div",
    "pre",
    "li",
    "tr",
    "td",
    "blockquote",
    "body",
    "html",
    "hr",
    "dd",
    "textarea",
];
const MAX_NAME: usize = 32;
/// Enough of a line's end to tell whether it starts a replay.
const TAIL: usize = 32;

#[derive(Default)]
pub(in crate::replay::read) struct Decoder {
    /// The tag or entity that is being read, as far as its name.
    markup: Vec<u8>,
    tail: Vec<u8>,
    /// Whether the source's own line ends count. The tag or style that says so came before the
    /// replay, so this is told by how its first line ends.
    is_preformatted: bool,
    /// Whether the latest byte was a line end of the source that became a space.
    is_wrapped: bool,
}

impl Decoder {
    /// Whether the source's line end before `text` was a true one, as `text` is a replay's line.
    pub(super) fn breaks_before(&mut self, text: &[u8]) -> bool {
        let text = text.trim_ascii_start();
        let breaks = std::mem::take(&mut self.is_wrapped)
            && (Keyword::of(text).is_some() || text.starts_with(NAME));
        if breaks {
            self.tail.clear();
        }
        breaks
    }

    pub(super) fn push(&mut self, byte: u8, decoded: &mut Vec<u8>) {
        match (self.markup.as_slice(), byte) {
            ([], b'<' | b'&') => self.markup.push(byte),
            ([], b'\n') => {
                self.is_preformatted |= version(self.tail.trim_ascii_end()).is_some();
                self.is_wrapped = !self.is_preformatted;
                self.write(if self.is_preformatted { b"\n" } else { b" " }, decoded);
            }
            ([], _) => self.write(&[byte], decoded),
            ([b'<', _, ..], b'>') => {
                let markup = std::mem::take(&mut self.markup);
                let name = markup.split(|it| !it.is_ascii_alphanumeric()).find(|it| !it.is_empty());
                let is_block = |name: &[u8]| {
                    BLOCKS.iter().any(|block| name.eq_ignore_ascii_case(block.as_bytes()))
                };
                if name.is_some_and(is_block) {
                    self.write(b"\n", decoded);
                }
            }
            ([b'<', _, ..], _) => {
                self.markup.extend((self.markup.len() < MAX_NAME).then_some(byte))
            }
            ([b'<'], b'a'..=b'z' | b'A'..=b'Z' | b'/' | b'!') => self.markup.push(byte),
            ([b'&', ..], b';') => {
                let entity = format!("{};", String::from_utf8_lossy(&self.markup));
                self.markup.clear();
                self.write(html_escape::decode_html_entities(&entity).as_bytes(), decoded);
            }
            ([b'&', name @ ..], b'#' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z')
                if name.len() < MAX_NAME =>
            {
                self.markup.push(byte);
            }
            _ => {
                let text = std::mem::take(&mut self.markup);
                self.write(&text, decoded);
                self.push(byte, decoded);
            }
        }
    }

    fn write(&mut self, text: &[u8], decoded: &mut Vec<u8>) {
        decoded.extend_from_slice(text);
        if text == b"\n" {
            return self.tail.clear();
        }
        self.tail.extend_from_slice(if text == "\u{a0}".as_bytes() { b" " } else { text });
        if self.tail.len() > 2 * TAIL {
            self.tail.drain(..self.tail.len() - TAIL);
        }
    }
}
