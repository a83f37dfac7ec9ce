//! Text in which a stamp starts each message: WhatsApp's exports, and Discord's.

use std::io::{self, BufRead};

use anyhow::Result;

use super::{Account, Collector, MAX_MESSAGE, Message, Stamp, may_hold_game, too_long, with_emoji};
use crate::league::chat::stamp::{self, Style};

const INNER_STAMP: &str = "starts like a new message, but its line end makes it a part of the one \
                           above; if the file has been edited, export the chat again";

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

pub(super) fn read(input: &mut impl BufRead, style: Style, out: &mut Collector) -> Result<()> {
    out.may_be_reversed = style == Style::Discord;
    // The message so far, with the newest line at its end.
    let (mut text, mut first_line, mut start) = (Vec::new(), 1, 0);
    // iOS ends a message with CRLF and its inner lines with LF, so a typed stamp starts nothing.
    let (mut ends_in_crlf, mut was_crlf, mut messages) = (None, None, 0_usize);
    for number in 1.. {
        let Some(is_crlf) = read_line(input, &mut text)? else { break };
        if text.len() - start > MAX_MESSAGE {
            return too_long(number);
        }
        let is_inner = style == Style::Ios && (ends_in_crlf, was_crlf) == (Some(true), Some(false));
        let stamp = start_of(&text[start..]).and_then(|line| stamp::read(line, style));
        if is_inner && stamp.is_some() && out.warnings.is_empty() {
            out.warnings.push(format!("{}:{number} {INNER_STAMP}", out.file));
        }
        if let Some(stamp) = stamp.filter(|_| !is_inner) {
            out.formats.see(stamp.date);
            ends_in_crlf = ends_in_crlf.or(was_crlf);
            // The first message and the last tell which way the file runs, with a game or without.
            if messages == 1 || may_hold_game(&text[..start]) {
                out.add(&message(&text[..start], first_line, style).unwrap_or_default())?;
            }
            text.drain(..start);
            (first_line, messages) = (number, messages + 1);
        } else if text.len() > MAX_MESSAGE {
            return too_long(first_line);
        }
        (start, was_crlf) = (text.len(), Some(is_crlf));
    }
    out.add(&message(&text, first_line, style).unwrap_or_default())
}

/// Adds a line and an LF to `text`, whatever its line end, but not much more than the limit. Says
/// whether that was CRLF, or nothing at the input's end.
fn read_line(input: &mut impl BufRead, text: &mut Vec<u8>) -> io::Result<Option<bool>> {
    let start = text.len();
    while text.len() - start <= MAX_MESSAGE
        && let buffer @ [_, ..] = input.fill_buf()?
    {
        let end = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
        let line_end = buffer.get(end).copied();
        text.extend_from_slice(&buffer[..end]);
        input.consume(end + usize::from(line_end.is_some()));
        if let Some(byte) = line_end {
            text.push(b'\n');
            let is_crlf = byte == b'\r' && input.fill_buf()?.starts_with(b"\n");
            input.consume(usize::from(is_crlf));
            return Ok(Some(is_crlf));
        }
    }
    Ok((text.len() > start).then_some(false))
}

/// Enough of a line to hold a stamp, unless it plainly has none.
fn start_of(line: &[u8]) -> Option<&str> {
    // Letters, and the first byte of most emoji.
    if matches!(line.first()?, b'a'..=b'z' | b'A'..=b'Z' | b'\n' | 0xf0) {
        return None;
    }
    line[..line.len().min(160)].utf8_chunks().next().map(|chunk| chunk.valid())
}

/// None for a notice, and for what stands above the first message.
fn message(text: &[u8], line: usize, style: Style) -> Option<Message> {
    let text = String::from_utf8_lossy(text);
    let stamp = stamp::read(&text, style)?;
    let (name, text) = if style == Style::Discord {
        let (name, body) = stamp.rest.split_at(stamp.rest.find('\n')?);
        let end = DISCORD_BLOCKS.iter().filter_map(|block| body.find(block)).min();
        (name.trim_end_matches(" (pinned)"), with_emoji(&body[..end.unwrap_or(body.len())]))
    } else {
        let (name, body) = stamp::split_sender(stamp.rest)?;
        (name, without_edit_mark(body).to_owned())
    };
    let sender = (!name.is_empty()).then(|| Account::named(name));
    let time = Some(Stamp::Written(stamp.date, stamp.time()));
    Some(Message { sender, time, text, line, ..Message::default() })
}

/// WhatsApp puts `<This message was edited>`, in the phone's language, on the last line.
fn without_edit_mark(text: &str) -> &str {
    let unmarked = text.trim_end().strip_suffix('>').and_then(|rest| rest.rsplit_once('<'));
    let unmarked = unmarked.filter(|it| !it.1.contains(|it| matches!(it, '\n' | '0'..='9')));
    unmarked.map_or(text, |(before, _)| before.trim_end_matches([' ', '\u{200e}', '\u{200f}']))
}
