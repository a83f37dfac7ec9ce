//! Replays in a JSON string or in HTML, whose line ends are written as escapes or tags.

mod html;
mod json;

use std::collections::VecDeque;

use memchr::{memchr, memchr2_iter, memmem};

use super::marks;
use super::signs::NAME;
use crate::replay::Replay;

/// How far after the name the first line may end.
const REACH: usize = 96;

/// What is known of the text before the place that is being searched.
#[derive(Default)]
pub(super) struct Surroundings {
    /// Its line has a quotation mark, as one with a JSON string does and a shell's `printf` seldom.
    pub is_quoted: bool,
    /// A mail says so.
    pub is_html: bool,
}

pub(super) enum Start {
    Of(Decoder),
    /// Only the next piece of the line can tell.
    Undecided,
}

/// Where the first escaped replay in `text` may start.
pub(super) fn find(
    text: &[u8],
    ends_line: bool,
    surroundings: &mut Surroundings,
) -> Option<(usize, Start)> {
    let mut searched = 0;
    for at in memchr2_iter(b'p', b'P', text) {
        let near = &text[at..text.len().min(at + REACH)];
        let is_cut = near.len() < REACH && !ends_line;
        let is_name = near.get(..NAME.len()).is_some_and(|it| it.eq_ignore_ascii_case(NAME));
        if !is_cut && (!is_name || near.get(NAME.len()) == Some(&b'-')) {
            continue;
        }
        surroundings.is_quoted |= memchr(b'"', &text[searched..at]).is_some();
        searched = at;
        if is_cut {
            return Some((at, Start::Undecided));
        }
        let end = near.iter().position(|byte| matches!(byte, b'\\' | b'<' | b'"'));
        let is_start = || {
            let line = String::from_utf8_lossy(&near[..end.unwrap_or(near.len())]);
            let line = html_escape::decode_html_entities(&line).replace('\u{a0}', " ");
            marks::after_start(line.as_bytes()).is_some()
        };
        let is_tag = || {
            let name = end.and_then(|end| near.get(end + 1));
            name.is_some_and(|&first| first == b'/' || first.is_ascii_alphabetic())
        };
        let is_preformatted = || {
            let before = &text[at.saturating_sub(4 * REACH)..at];
            ["<pre", "<code"].iter().any(|tag| memmem::find(before, tag.as_bytes()).is_some())
        };
        let decoder = match end.map(|end| near[end]) {
            Some(b'\\') if surroundings.is_quoted => Decoder::Json(json::Decoder::default()),
            Some(b'<') if is_tag() && is_start() => Decoder::Html(html::Decoder::default()),
            None if (surroundings.is_html || is_preformatted()) && is_start() => {
                Decoder::Html(html::Decoder::default())
            }
            _ => continue,
        };
        return Some((at, Start::Of(decoder)));
    }
    surroundings.is_quoted |= !ends_line && memchr(b'"', &text[searched..]).is_some();
    None
}

pub(super) enum Decoder {
    Json(json::Decoder),
    Html(html::Decoder),
}

impl Decoder {
    /// Decodes until a line or the text ends, and returns how many bytes that took.
    pub fn decode_line(&mut self, text: &[u8], decoded: &mut Vec<u8>) -> usize {
        if let Self::Html(decoder) = self
            && decoder.breaks_before(text)
        {
            decoded.push(b'\n');
            return 0;
        }
        for (index, &byte) in text.iter().enumerate() {
            match self {
                Self::Json(decoder) => decoder.push(byte, decoded),
                Self::Html(decoder) => decoder.push(byte, decoded),
            }
            if self.is_over() || decoded.last() == Some(&b'\n') {
                return index + 1;
            }
        }
        text.len()
    }

    pub fn is_over(&self) -> bool {
        matches!(self, Self::Json(json::Decoder { is_over: true, .. }))
    }
}

/// Telegram and Slack export each message twice: as a text, and as its styled pieces.
#[derive(Default)]
pub(super) struct Echoes {
    is_expected: bool,
    /// The latest replays that have come only once.
    heard: VecDeque<blake3::Hash>,
}

impl Echoes {
    const KEYS: [&[u8]; 2] = [b"\"text_entities\"", b"\"rich_text\""];
    const MOST_IN_A_MESSAGE: usize = 32;

    pub fn look_at(&mut self, text: &[u8]) {
        let is_key = |at: usize| Self::KEYS.iter().any(|key| text[at..].starts_with(key));
        self.is_expected = self.is_expected || memchr::memchr_iter(b'"', text).any(is_key);
    }

    pub fn is_echo(&mut self, replay: &Replay) -> bool {
        let hash = blake3::hash(replay.transcript.whole().as_bytes());
        let first = self.heard.iter().position(|&it| it == hash).filter(|_| self.is_expected);
        if first.and_then(|first| self.heard.remove(first)).is_some() {
            return true;
        }
        self.heard.truncate(Self::MOST_IN_A_MESSAGE - 1);
        self.heard.push_front(hash);
        false
    }
}
