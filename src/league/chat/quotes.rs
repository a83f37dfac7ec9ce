//! Which lines of a message are someone else's words: quoted, or pasted with their stamp.

use super::senders::{Senders, as_player};
use super::stamp::{self, Style};
use polydle_core::replay::Player;

/// The most that a pasted message's header takes of its line, in bytes.
const MAX_HEADER: usize = 256;

/// For each line of `text`, whether it is not its sender's own.
pub(super) fn quoted_lines(text: &str, sender: &Player, senders: &Senders) -> Vec<bool> {
    let mut is_in_block = false;
    let is_quoted = |line: &str| {
        let line = line[..line.floor_char_boundary(MAX_HEADER)].trim_start_matches(stamp::is_blank);
        // `>:(` is a face.
        let is_marked = line.starts_with('>')
            && (line.trim_start_matches('>'))
                .starts_with(|it: char| it.is_whitespace() || it.is_alphanumeric());
        if let Some(author) = pasted_author(line, senders) {
            is_in_block = as_player(author) != *sender;
        }
        // Discord and Slack quote all the rest of a message after this mark.
        is_in_block |= line.starts_with(">>>");
        is_in_block || is_marked
    };
    text.split('\n').map(is_quoted).collect()
}

/// The name in the header that an app puts on a copied message.
fn pasted_author<'a>(line: &'a str, senders: &Senders) -> Option<&'a str> {
    // `[11/14, 8:02 AM] Ada: text`, or a line of an export.
    let bracketed = line.split_once('[').and_then(|(_, rest)| rest.split_once(']'));
    let after_stamp = bracketed.filter(|(inside, _)| stamp::has_clock(inside)).map(|it| it.1);
    let after_stamp = after_stamp.or_else(|| Some(stamp::read(line, Style::Android)?.rest));
    if let Some((name, _)) = after_stamp.and_then(stamp::split_sender) {
        return Some(name);
    }
    // `Ada, [14.11.2025 08:02]` or `Ada — 8:02 AM`. A remark can look so too, but for its name.
    let (name, when) = line.split_once(['[', '—'])?;
    let name = name.trim_end_matches(|it| it == ',' || stamp::is_blank(it));
    (stamp::has_clock(when) && senders.has(name)).then_some(name)
}
