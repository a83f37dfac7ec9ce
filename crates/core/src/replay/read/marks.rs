//! What a chat puts after a message: an edit mark in any language, or the end of a spoiler.
//!
//! Words, names and notes may end in anything, so a mark comes off only where it can be none of them.

use super::signs;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::grammar::line::cells_in_continuation;
use crate::text::is_unprintable;

const BRACKETS: [(&str, &str); 10] = [
    ("(", ")"),
    ("<", ">"),
    ("[", "]"),
    ("&lt;", "&gt;"),
    ("（", "）"),
    ("［", "］"),
    ("＜", "＞"),
    ("【", "】"),
    ("〈", "〉"),
    ("«", "»"),
];
const MAX_MARK_CHARACTERS: usize = 64;

/// Telegram, Signal and Teams use no brackets, so their marks can only be known by name.
const BARE_MARKS: &str = "edited bearbeitet modifié editado editada modificado modificato bewerkt redigerad \
    redigeret redigert muokattu edytowano edytowana upraveno szerkesztve editat düzenlendi diedit \
    изменено ред. змінено επεξεργασμένο معدلة נערך ویرایش‌شده संपादित แก้ไขแล้ว 已编辑 已編輯 編集済み \
    수정됨 편집됨";

/// Whether a line could end in a mark. No line of a canonical replay with usual words does.
#[inline]
pub(super) fn may_end(line: &[u8]) -> bool {
    !matches!(line.last(), None | Some(b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'-'))
}

/// A line of a replay without the marks after it.
#[inline]
pub(super) fn off_line(keyword: Option<Keyword>, line: &[u8], boards: Option<usize>) -> &[u8] {
    let is_result = keyword == Some(Keyword::Result);
    if !may_end(line) && (!is_result || is_plain_result(line)) {
        return line;
    }
    off_marked_line(keyword, line, boards)
}

#[cold]
fn off_marked_line(keyword: Option<Keyword>, line: &[u8], boards: Option<usize>) -> &[u8] {
    let is_result = keyword == Some(Keyword::Result);
    let Ok(text) = str::from_utf8(line) else { return line };
    let bare = if is_result { off_result(text) } else { off_end(text) };
    let (mark, words) = (&text[bare.len()..], bare.split_whitespace().count());
    let is_apart = mark.starts_with(' ');
    let is_mark = match keyword {
        Some(Keyword::Player | Keyword::Note) => false,
        Some(Keyword::Given | Keyword::Answers) => {
            is_apart && boards.is_some_and(|boards| words > boards)
        }
        Some(Keyword::Move) => words > 2 || words == 2 && is_apart,
        Some(Keyword::Result) => signs::is_result(bare.as_bytes()),
        // A name or a seed may end in one.
        Some(_) => !mark.trim_start().starts_with('_'),
        None => {
            bare.eq_ignore_ascii_case("hint")
                || cells_in_continuation(bare).is_some() && !bare.is_empty()
        }
    };
    if is_mark { bare.as_bytes() } else { line }
}

/// The version and the marks of a line that ends in `polydle N` and marks.
pub(super) fn after_start(line: &[u8]) -> Option<(&str, &[u8])> {
    let bare = off_end(str::from_utf8(line).ok()?).as_bytes();
    Some((signs::version(bare)?, line[bare.len()..].trim_ascii_start()))
}

fn is_plain_result(line: &[u8]) -> bool {
    let is_value = |byte: &&u8| byte.is_ascii_digit() || matches!(byte, b'.' | b's');
    let is_plain =
        |byte: &u8| byte.is_ascii_alphanumeric() | matches!(byte, b' ' | b'=' | b'.' | b'-');
    line.iter().rev().find(|byte| !is_value(byte)) == Some(&b'=')
        && line.iter().fold(true, |all, byte| all & is_plain(byte))
}

/// The message ends with its `result`, so more may follow: a tag, a CSV's cells, a mark's date.
fn off_result(line: &str) -> &str {
    let is_end = |&at: &usize| {
        let (before, rest) = line.split_at(at);
        let is_bracketed = |(open, close): &(&str, &str)| {
            let inside = rest.strip_prefix(open).and_then(|rest| rest.split_once(close));
            inside.is_some_and(|(mark, after)| {
                is_remark(mark) && !after.contains('=') || says_edited(mark) && !rest.contains('=')
            })
        };
        let is_bare =
            || says_edited(rest.trim_start_matches(['-', '–', '—', ' '])) && !rest.contains('=');
        rest.starts_with("</")
            || rest.starts_with("[/")
            || rest.starts_with(['"', '”']) && !before.ends_with([' ', '='])
            || BRACKETS.iter().any(is_bracketed)
            || before.ends_with(' ') && is_bare()
    };
    // No result is longer, and each place costs a pass over the rest.
    let mut places = line.char_indices().map(|(at, _)| at).take(256);
    off_end(&line[..places.find(is_end).unwrap_or(line.len())])
}

fn says_edited(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or(text).to_lowercase();
    BARE_MARKS.split(' ').any(|mark| mark == word)
}

fn off_end(mut line: &str) -> &str {
    let is_decoration = |character: char| {
        character.is_whitespace()
            || is_unprintable(character) && !character.is_control()
            || "|`*_~·•✏✎\u{fe0f}".contains(character)
    };
    loop {
        line = line.trim_end_matches(is_decoration);
        let unbracketed = |(open, close): &(&str, &str)| {
            let (before, mark) = line.strip_suffix(close)?.rsplit_once(open)?;
            is_remark(mark).then_some(before)
        };
        let unspoilt = ["!<", "!&lt;"].iter().find_map(|end| line.strip_suffix(end));
        match unspoilt.or_else(|| BRACKETS.iter().find_map(unbracketed)) {
            Some(shorter) => line = shorter,
            None => return line,
        }
    }
}

/// Words, perhaps with the time of day. Nothing that could be a claim about the game.
fn is_remark(text: &str) -> bool {
    let text = text.trim_start_matches(|it: char| it == ' ' || is_unprintable(it));
    text.starts_with(|first: char| first.is_ascii_alphabetic() || !first.is_ascii())
        && text.chars().nth(MAX_MARK_CHARACTERS).is_none()
        && !text.contains('=')
        && (text.contains(':') || !text.contains(|it: char| it.is_ascii_digit()))
        && cells_in_continuation(text).is_none()
}
