//! Text in which a stamp starts each message: WhatsApp's exports, and Discord's.

use std::io::{self, BufRead};

use super::emoji::with_emoji;
use super::stamp::{self, Style};
use crate::chat::dates::Orders;
use crate::chat::error::{ChatError, MAX_MESSAGE, Result};
use crate::chat::message::{Message, Sink, Stamp, may_hold_game};

/// What Discord's exporter adds below a message. None of it is the sender's words.
const DISCORD_BLOCKS: [&str; 7] = [
    "\n{Attachments}",
    "\n{Components}",
    "\n{Embed}",
    "\n{Reactions}",
    "\n{Stickers}",
    "\n{Forwarded Message}",
    "\n========",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Crlf,
    Other,
}

/// Gives the first line that has a stamp and yet was taken as a part of the message above.
pub(super) fn read(
    input: &mut impl BufRead,
    style: Style,
    orders: &mut Orders,
    sink: &mut Sink,
) -> Result<Option<usize>> {
    // The message so far, with the newest line at its end.
    let (mut text, mut first_line, mut start) = (Vec::new(), 1, 0);
    // iOS ends a message with CRLF and its inner lines with LF, so a typed stamp starts nothing.
    let (mut usual, mut previous, mut inner_stamp) = (None, None, None);
    for number in 1.. {
        let Some(ending) = read_line(input, &mut text, start)? else { break };
        if text.len() - start > MAX_MESSAGE {
            return Err(ChatError::LongMessage(number));
        }
        let is_inner =
            style == Style::Ios && usual == Some(Ending::Crlf) && previous == Some(Ending::Other);
        let stamp = start_of(&text[start..]).and_then(|line| stamp::read(line, style));
        inner_stamp = inner_stamp.or((is_inner && stamp.is_some()).then_some(number));
        if let Some(stamp) = stamp.filter(|_| !is_inner) {
            orders.see(stamp.date);
            usual = usual.or(previous);
            deliver(&text[..start], first_line, style, sink);
            text.drain(..start);
            first_line = number;
        } else if text.len() > MAX_MESSAGE {
            return Err(ChatError::LongMessage(first_line));
        }
        (start, previous) = (text.len(), Some(ending));
    }
    deliver(&text, first_line, style, sink);
    Ok(inner_stamp)
}

/// Adds a line and an LF to `text`, whatever its line end, but not much more than the limit.
fn read_line(
    input: &mut impl BufRead,
    text: &mut Vec<u8>,
    start: usize,
) -> io::Result<Option<Ending>> {
    while text.len() - start <= MAX_MESSAGE {
        let buffer = input.fill_buf()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', buffer) else {
            if buffer.is_empty() {
                break;
            }
            let length = buffer.len();
            text.extend_from_slice(buffer);
            input.consume(length);
            continue;
        };
        let is_return = buffer[end] == b'\r';
        text.extend_from_slice(&buffer[..end]);
        text.push(b'\n');
        input.consume(end + 1);
        let is_crlf = is_return && input.fill_buf()?.first() == Some(&b'\n');
        input.consume(usize::from(is_crlf));
        return Ok(Some(if is_crlf { Ending::Crlf } else { Ending::Other }));
    }
    Ok((text.len() > start).then_some(Ending::Other))
}

/// Enough of a line to hold a stamp, unless it plainly has none.
fn start_of(line: &[u8]) -> Option<&str> {
    // Letters, and the first byte of most emoji.
    if matches!(line.first()?, b'a'..=b'z' | b'A'..=b'Z' | b'\n' | 0xf0) {
        return None;
    }
    line[..line.len().min(96)].utf8_chunks().next().map(|chunk| chunk.valid())
}

fn deliver(text: &[u8], line: usize, style: Style, sink: &mut Sink) {
    if !may_hold_game(text) {
        return;
    }
    let text = String::from_utf8_lossy(text);
    let Some(stamp) = stamp::read(&text, style) else { return };
    let time = Stamp::Written(stamp.date, stamp.time());
    if style == Style::Discord {
        let (sender, _) = stamp.rest.split_once('\n').unwrap_or((stamp.rest, ""));
        let body = &stamp.rest[sender.len()..];
        let end =
            DISCORD_BLOCKS.iter().filter_map(|block| body.find(block)).min().unwrap_or(body.len());
        let sender = sender.trim_end_matches(" (pinned)");
        return sink(Message {
            sender_id: "",
            sender,
            time,
            text: &with_emoji(&body[..end]),
            line,
        });
    }
    // A notice has no sender.
    let Some((sender, _)) = stamp.rest.split_once(": ").filter(|it| !it.0.contains('\n')) else {
        return;
    };
    let text = without_edit_mark(&stamp.rest[sender.len() + 2..]);
    sink(Message { sender_id: "", sender, time, text, line });
}

/// WhatsApp puts `<This message was edited>`, in the phone's language, on the last line.
fn without_edit_mark(text: &str) -> &str {
    let unmarked = text.trim_end().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    let unmarked =
        unmarked.filter(|(_, mark)| !mark.contains(|it: char| it == '\n' || it.is_ascii_digit()));
    unmarked.map_or(text, |(before, _)| before.trim_end_matches([' ', '\u{200e}', '\u{200f}']))
}
