//! Text that was decoded from a part of the input, to be searched like an input of its own.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::signs::{NAME, version};
use super::tidy;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::seal::GAME_PREFIX;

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
