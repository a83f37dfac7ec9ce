//! Telegram Desktop's HTML. It escapes `<` and `>` everywhere, so each `<` starts a tag.

use std::io::{BufRead, Read};

use anyhow::Result;
use html_escape::decode_html_entities;
use jiff::civil::DateTime;

use super::{Account, Collector, MAX_MESSAGE, Message, Stamp, may_hold_game, too_long};

/// An escape takes up to six bytes for one.
const MAX_PIECE: usize = 6 * MAX_MESSAGE;

pub(super) fn read(input: &mut impl BufRead, out: &mut Collector) -> Result<()> {
    // A message that follows one of the same sender and author repeats neither name.
    let (mut message, mut author) = (Message::default(), String::new());
    let (mut is_forwarded, mut is_in_text, mut line_start) = (false, false, "\n");
    let (mut bytes, mut line) = (Vec::new(), 1);
    while input.take(MAX_PIECE as u64).read_until(b'<', &mut bytes)? > 0 {
        if bytes.len() == MAX_PIECE || message.text.len() > MAX_MESSAGE {
            return too_long(message.line);
        }
        let piece = String::from_utf8_lossy(&bytes);
        let (tag, text) = piece.trim_end_matches('<').split_once('>').unwrap_or_default();
        let attribute = |start| Some(tag.split_once(start)?.1.split_once('"')?.0);
        match (tag.trim_end_matches([' ', '/']), attribute("class=\"").unwrap_or_default()) {
            (_, it) if it.starts_with("message ") => (message.line, is_forwarded) = (line, false),
            (_, "pull_right date details") => {
                let title = attribute("title=\"").and_then(|title| title.get(..19));
                let time = title.and_then(|it| DateTime::strptime("%d.%m.%Y %H:%M:%S", it).ok());
                message.time = time.map(Stamp::Known);
            }
            (_, "forwarded body") => is_forwarded = true,
            (_, "from_name") => {
                let name = text.split(" via @").next().unwrap_or(text).trim();
                author = decode_html_entities(name).into_owned();
                if !is_forwarded {
                    message.sender = Some(Account::named(&author));
                }
            }
            (_, "text") => is_in_text = true,
            ("/div", _) if std::mem::take(&mut is_in_text) => {
                let is_own = message.sender.as_ref().is_some_and(|it| it.name == author);
                if (is_own || !is_forwarded) && may_hold_game(message.text.as_bytes()) {
                    out.add(&message)?;
                }
                message.text.clear();
            }
            ("br", _) if is_in_text => message.text.push_str(line_start),
            (name @ ("blockquote" | "/blockquote"), _) if is_in_text => {
                line_start = if name == "blockquote" { "\n> " } else { "\n" };
                message.text.push_str(line_start);
            }
            _ => {}
        }
        if is_in_text {
            message.text.push_str(&decode_html_entities(text.trim_matches(['\r', '\n'])));
        }
        line += piece.matches('\n').count();
        bytes.clear();
    }
    Ok(())
}
