//! Text that was decoded from a part of the input, to be searched like an input of its own. In a JSON
//! string or in HTML, a replay's line ends are written as escapes or tags.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ffi::CString;

use encoding_rs::UTF_8;
use memchr::{memchr, memchr2_iter, memmem};

use super::signs::{NAME, has_name, version};
use super::{marks, tidy};
use crate::replay::Replay;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::limits::REPLAY_BYTES;
use crate::replay::seal::GAME_PREFIX;
use crate::text::closing_quote;

/// The tags that end a line, whether they open or close.
const BLOCK_TAGS: &str = "br p div pre li tr td blockquote body html hr dd textarea";

#[derive(Default)]
pub(super) struct Embedded {
    pub bytes: Vec<u8>,
    /// For each line, the line of the input where it starts. The last serves for any more.
    pub numbers: Vec<usize>,
}

impl Embedded {
    /// Adds text that comes from line `number` of the input.
    pub fn push(&mut self, text: &[u8], number: usize) {
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            if matches!(self.bytes.last(), None | Some(b'\n')) {
                self.numbers.push(number);
            }
            self.bytes.extend_from_slice(piece);
        }
    }

    /// The text of this HTML, in the lines that a browser shows.
    pub fn without_html(&self) -> Self {
        let source = UTF_8.decode(&self.bytes).0;
        let (mut text, mut rest, mut line) = (Self::default(), &*source, 0);
        // `<pre>` may come before this text, so a source line that ends in `polydle 1` stands for it.
        let mut is_preformatted = false;
        while !rest.is_empty() {
            let (content, tag);
            (content, tag, rest) = next_tag(rest);
            for (index, run) in content.split('\n').enumerate() {
                if index > 0 {
                    let tail = text.bytes.rchunks(32).next().unwrap_or_default();
                    is_preformatted |= version(tidy::trim_end(tail)).is_some();
                    let start = run.trim_ascii().as_bytes();
                    let breaks =
                        is_preformatted || Keyword::of(start).is_some() || start.starts_with(NAME);
                    line += 1;
                    text.push(if breaks { b"\n" } else { b" " }, number_of(&self.numbers, line));
                }
                let run = html_escape::decode_html_entities(run.trim_end_matches('\r'));
                text.push(run.as_bytes(), number_of(&self.numbers, line));
            }
            text.push(shown_for(tag).as_bytes(), number_of(&self.numbers, line));
            line += tag.matches('\n').count();
        }
        text
    }
}

/// The line of the input for the line of this index in an embedded text.
pub(super) fn number_of(numbers: &[usize], index: usize) -> usize {
    numbers.get(index).or(numbers.last()).copied().unwrap_or(1)
}

/// What is before the first tag, what is inside it, and what follows it.
fn next_tag(html: &str) -> (&str, &str, &str) {
    let is_tag = |at: &usize| {
        html[at + 1..].starts_with(|it: char| it.is_ascii_alphabetic() || "/!".contains(it))
    };
    let Some(at) = html.match_indices('<').map(|(at, _)| at).find(is_tag) else {
        return (html, "", "");
    };
    let (tag, rest) = html[at + 1..].split_once('>').unwrap_or((&html[at + 1..], ""));
    (&html[..at], tag, rest)
}

fn shown_for(tag: &str) -> Cow<'_, str> {
    let name = tag.trim_start_matches('/').split(|it: char| !it.is_ascii_alphanumeric()).next();
    match name {
        // A link may be the only place that has the word.
        _ if tag.contains(GAME_PREFIX) => format!(" {tag} ").into(),
        Some(name) if BLOCK_TAGS.split(' ').any(|it| name.eq_ignore_ascii_case(it)) => "\n".into(),
        _ => "".into(),
    }
}

/// How far after the name the first line may end.
const REACH: usize = 96;

/// Where the first escaped replay in `text` may start, and its escaping, unless only the line's next
/// piece can tell. `is_quoted` tracks whether the line has had a quotation mark, as one with a JSON
/// string does and a shell's `printf` seldom.
pub(super) fn find_start(
    text: &[u8],
    ends_line: bool,
    is_quoted: &mut bool,
) -> Option<(usize, Option<Escaping>)> {
    let mut searched = 0;
    for at in memchr2_iter(b'p', b'P', text) {
        let near = &text[at..text.len().min(at + REACH)];
        let is_cut = near.len() < REACH && !ends_line;
        let is_name = near.get(..NAME.len()).is_some_and(|it| it.eq_ignore_ascii_case(NAME));
        if !is_cut && (!is_name || near.get(NAME.len()) == Some(&b'-')) {
            continue;
        }
        *is_quoted |= memchr(b'"', &text[searched..at]).is_some();
        searched = at;
        if is_cut {
            return Some((at, None));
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
        let escaping = match end.map(|end| near[end]) {
            Some(b'\\') if *is_quoted => Escaping::Json { follows_backslash: false },
            Some(b'<') if is_tag() && is_start() => Escaping::Html { has_result: false },
            None if is_preformatted() && is_start() => Escaping::Html { has_result: false },
            _ => continue,
        };
        return Some((at, Some(escaping)));
    }
    *is_quoted |= !ends_line && memchr(b'"', &text[searched..]).is_some();
    None
}

pub(super) enum Escaping {
    Json { follows_backslash: bool },
    Html { has_result: bool },
}

impl Escaping {
    /// Adds to `raw` what belongs to it of a line's next piece. If it ends there, gives how much that is.
    pub fn gather(
        &mut self,
        raw: &mut Embedded,
        piece: &[u8],
        ends_line: bool,
        number: usize,
    ) -> Option<usize> {
        let end = match self {
            Self::Json { follows_backslash } => {
                closing_quote(piece, follows_backslash).or(ends_line.then_some(piece.len()))
            }
            // It ends with the tag after a result, or a line later, unless another replay has begun.
            Self::Html { has_result } => {
                let piece = piece.to_ascii_lowercase();
                let result = memmem::rfind(&piece, b"result");
                let rest = &piece[result.unwrap_or(0)..];
                let is_closed = *has_result && result.is_none() || rest.contains(&b'<');
                *has_result = (*has_result || result.is_some()) && !has_name(rest);
                (*has_result && is_closed).then_some(piece.len())
            }
        };
        raw.push(&piece[..end.unwrap_or(piece.len())], number);
        raw.push(if ends_line && end.is_none() { b"\n" } else { b"" }, number);
        end.or((raw.bytes.len() > 2 * REPLAY_BYTES).then_some(piece.len()))
    }

    pub fn decode(&self, raw: Embedded) -> Embedded {
        let Self::Json { .. } = self else { return raw.without_html() };
        // Unlike a `String`, it may hold half an emoji, or bytes that are not UTF-8.
        let string = serde_json::from_slice(&[b"\"", &raw.bytes[..], b"\""].concat());
        Embedded { bytes: string.map_or(raw.bytes, CString::into_bytes), ..raw }
    }
}

/// Telegram and Slack export each message twice: as a text, and as its styled pieces.
#[derive(Default)]
pub(super) struct DuplicateFilter {
    /// Whether the input has shown a key of such an export.
    is_expected: bool,
    /// The hashes of the latest replays that have had no duplicate.
    seen_once: VecDeque<blake3::Hash>,
}

impl DuplicateFilter {
    const KEYS: [&[u8]; 2] = [b"\"text_entities\"", b"\"rich_text\""];
    const MOST_IN_A_MESSAGE: usize = 32;

    pub fn look_at(&mut self, text: &[u8]) {
        let is_key = |at: usize| Self::KEYS.iter().any(|key| text[at..].starts_with(key));
        self.is_expected = self.is_expected || memchr::memchr_iter(b'"', text).any(is_key);
    }

    pub fn is_duplicate(&mut self, replay: &Replay) -> bool {
        let hash = blake3::hash(replay.transcript.text.as_bytes());
        let first = self.seen_once.iter().position(|&it| it == hash).filter(|_| self.is_expected);
        if first.and_then(|first| self.seen_once.remove(first)).is_some() {
            return true;
        }
        self.seen_once.truncate(Self::MOST_IN_A_MESSAGE - 1);
        self.seen_once.push_front(hash);
        false
    }
}
