//! The messages in a stream of JSON, one at a time.
//!
//! serde_json reads a slice several times as fast as a stream, so it is given a sliding window.

use std::io::Read;

use serde::de::IgnoredAny;

use crate::league::chat::error::{ChatError, MAX_MESSAGE, Result};

/// A message has its text twice over, and escapes take up to six bytes for one.
const MAX_OBJECT: usize = 4 * MAX_MESSAGE;
const CHUNK: u64 = 256 << 10;
const CUT_OFF: &str = "the JSON is cut off; export the chat again";

/// Calls `visit` with the line and the text of each object in the outermost array, or in any
/// array under the key `messages`.
pub(super) fn for_each(
    input: &mut impl Read,
    mut visit: impl FnMut(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let (mut window, mut line, mut depth) = (Vec::new(), 1, 0_usize);
    let (mut is_list_next, mut is_in_list) = (true, false);
    loop {
        let is_last = input.take(CHUNK).read_to_end(&mut window)? == 0;
        let mut rest = &window[..];
        while let Some(&byte) = rest.first() {
            let is_value = byte == b'"' || byte == b'{' && is_in_list;
            let length = match if is_value { value_length(rest) } else { Ok(1) } {
                Ok(length) => length,
                Err(_) if !is_last && rest.len() <= MAX_OBJECT => break,
                Err(error) if error.is_eof() && !is_last => {
                    return Err(ChatError::LongMessage(line));
                }
                Err(error) => return Err(malformed(line, &error)),
            };
            let token = rest.split_off(..length).unwrap_or_default();
            match byte {
                b'"' => is_list_next = token == b"\"messages\"",
                b'{' if is_in_list => visit(line, token)?,
                b'[' | b'{' => (is_in_list, depth) = (byte == b'[' && is_list_next, depth + 1),
                b']' | b'}' => (is_in_list, depth) = (false, depth.saturating_sub(1)),
                _ => {}
            }
            line += memchr::memchr_iter(b'\n', token).count();
        }
        match (is_last, depth) {
            (true, 0) => return Ok(()),
            (true, _) => return Err(ChatError::Malformed(line, CUT_OFF.to_owned())),
            (false, _) => window.drain(..window.len() - rest.len()),
        };
    }
}

fn value_length(json: &[u8]) -> serde_json::Result<usize> {
    let mut values = serde_json::Deserializer::from_slice(json).into_iter::<IgnoredAny>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// `line` is where the value with the error starts.
fn malformed(line: usize, error: &serde_json::Error) -> ChatError {
    let why = if error.is_eof() { CUT_OFF } else { "this is not JSON; export the chat again" };
    ChatError::Malformed(line + error.line().saturating_sub(1), why.to_owned())
}
