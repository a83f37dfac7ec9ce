//! Cuts the messages out of a stream of JSON without parsing it, since most are never looked at.

use std::io::BufRead;

use crate::chat::error::{ChatError, MAX_MESSAGE, Result};

/// A message has its text twice over, and escapes take up to six bytes for one.
const MAX_OBJECT: usize = 4 * MAX_MESSAGE;
const KEY: &[u8] = b"messages";

#[derive(Default)]
struct Scanner {
    depth: usize,
    line: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// The start of the last string outside a message.
    last_string: Vec<u8>,
    /// The depth inside the array of messages, while in one.
    list: Option<usize>,
    /// The line of the message being read, and its bytes from earlier buffers.
    object: Option<usize>,
    carried: Vec<u8>,
}

/// Calls `visit` with the line and the text of each object in the outermost array, or in any
/// array under the key `messages`.
pub(super) fn for_each(
    input: &mut impl BufRead,
    mut visit: impl FnMut(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let mut scanner = Scanner { line: 1, ..Scanner::default() };
    loop {
        let buffer = input.fill_buf()?;
        let length = buffer.len();
        if length == 0 && (scanner.depth > 0 || scanner.is_in_string) {
            return Err(ChatError::Malformed(
                scanner.line,
                "the JSON is cut off; export the chat again".to_owned(),
            ));
        } else if length == 0 {
            return Ok(());
        }
        scanner.scan(buffer, &mut visit)?;
        input.consume(length);
    }
}

impl Scanner {
    fn scan(
        &mut self,
        buffer: &[u8],
        visit: &mut impl FnMut(usize, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let (mut at, mut start) = (0, 0);
        while at < buffer.len() {
            if self.is_in_string {
                at += self.skip_string(&buffer[at..]);
                continue;
            }
            match buffer[at] {
                b'"' => {
                    self.is_in_string = true;
                    self.last_string.clear();
                }
                b'\n' => self.line += 1,
                open @ (b'[' | b'{') => {
                    if open == b'{' && self.list == Some(self.depth) {
                        (self.object, start) = (Some(self.line), at);
                    } else if open == b'['
                        && self.list.is_none()
                        && (self.depth == 0 || self.last_string == KEY)
                    {
                        self.list = Some(self.depth + 1);
                    }
                    self.depth += 1;
                }
                b']' | b'}' => {
                    self.depth = self.depth.saturating_sub(1);
                    self.list.take_if(|list| *list > self.depth);
                    if let Some(line) = self.object.take_if(|_| self.list == Some(self.depth)) {
                        if self.carried.is_empty() {
                            visit(line, &buffer[start..=at])?;
                        } else {
                            self.carried.extend_from_slice(&buffer[..=at]);
                            visit(line, &std::mem::take(&mut self.carried))?;
                        }
                    }
                }
                _ => {}
            }
            at += 1;
        }
        if let Some(line) = self.object {
            self.carried.extend_from_slice(&buffer[start..]);
            if self.carried.len() > MAX_OBJECT {
                return Err(ChatError::LongMessage(line));
            }
        }
        Ok(())
    }

    /// How many bytes belong to the string, up to its end or the next escape.
    #[inline]
    fn skip_string(&mut self, bytes: &[u8]) -> usize {
        if std::mem::take(&mut self.is_escaped) {
            return 1;
        }
        let end = memchr::memchr2(b'"', b'\\', bytes);
        if self.list.is_none() && self.last_string.len() <= KEY.len() {
            self.last_string.extend(bytes[..end.unwrap_or(bytes.len())].iter().take(KEY.len() + 1));
        }
        let Some(end) = end else { return bytes.len() };
        (self.is_in_string, self.is_escaped) = (bytes[end] == b'\\', bytes[end] == b'\\');
        end + 1
    }
}
