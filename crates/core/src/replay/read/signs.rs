//! Signs of a replay in a line that may be anything: someone's chat, or not even text.

use super::draft::NOT_UTF8;
use super::lines::Position;
use super::tidy::strip_suffix_in_any_case;
use crate::game::Outcome;
use crate::replay::Problem;
use crate::replay::grammar::keyword::{KEYWORDS, Keyword};
use crate::text::{excerpt, nearest};

pub(super) const NAME: &[u8] = b"polydle";

/// The digits of the version, if the line ends in `polydle N`.
pub(super) fn version(line: &[u8]) -> Option<&str> {
    let count = line.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (before, digits) = line.split_at(line.len() - count);
    if digits.is_empty() || !before.ends_with(b" ") {
        return None;
    }
    strip_suffix_in_any_case(before.trim_ascii_end(), NAME)?;
    str::from_utf8(digits).ok()
}

/// Whether the line has `polydle` in it, or ends in the start of that, as a wrapped one may.
pub(super) fn has_name(line: &[u8]) -> bool {
    let is_name = |at: usize| {
        let start = at.checked_sub(3).and_then(|start| line.get(start..start + NAME.len()));
        start.is_some_and(|text| text.eq_ignore_ascii_case(NAME))
    };
    let is_begun = |length| strip_suffix_in_any_case(line, &NAME[..length]).is_some();
    memchr::memchr2_iter(b'y', b'Y', line).any(is_name) || (1..NAME.len()).any(is_begun)
}

/// Whether a line that begins with `result` ends a game, rather than a sentence.
pub(super) fn is_result(line: &[u8]) -> bool {
    let names = Outcome::ALL.map(|outcome| outcome.as_str().as_bytes());
    let is_outcome = |word: &[u8]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    words(line).nth(1).is_some_and(is_outcome) || has_attribute(line, b"guesses=")
}

/// Whether a line outside any replay shows that one has lost its start.
pub(super) fn is_stray(keyword: Option<Keyword>, line: &[u8]) -> bool {
    match keyword {
        Some(Keyword::Rules) => has_attribute(line, b"boards="),
        Some(Keyword::Result) => has_attribute(line, b"guesses="),
        _ => false,
    }
}

/// Whether a `rules` line follows other text, as when a chat stamps every line with a name.
pub(super) fn has_rules_inside(line: &[u8]) -> bool {
    words(line).any(|word| word.eq_ignore_ascii_case(b"rules")) && has_attribute(line, b"boards=")
}

/// Says why a line that begins with no keyword cannot be part of a replay.
pub(super) fn foreign(line: &[u8], position: Position) -> Problem {
    let Ok(line) = str::from_utf8(line) else { return Problem::new(position.number, NOT_UTF8) };
    let first_word = line.split(' ').next().unwrap_or(line);
    let word = excerpt(first_word);
    // A name with its colon is chat, however like a keyword it looks.
    let keywords = KEYWORDS.iter().map(|&(name, _)| name).filter(|_| !first_word.ends_with(':'));
    let message = match nearest(first_word, keywords) {
        Some(keyword) => format!("unknown keyword \"{word}\"; did you mean \"{keyword}\"?"),
        None => format!("\"{word}\" is neither a keyword nor a move's number, inside a replay"),
    };
    Problem::new(position.number, message).quoting(line, 0..first_word.len())
}

fn has_attribute(line: &[u8], key: &[u8]) -> bool {
    words(line).any(|word| word.get(..key.len()).is_some_and(|it| it.eq_ignore_ascii_case(key)))
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| byte == b' ').filter(|word| !word.is_empty())
}
