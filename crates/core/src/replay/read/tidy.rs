//! Undoes what chat, mail and word processors do to a line.

use super::lines::RawLine;

const MAX_ESCAPINGS: usize = 4;

/// The line with ordinary spaces and no invisible characters. Most lines need no copy.
pub(super) fn with_plain_spaces<'a>(line: &RawLine<'a>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    if line.is_plain {
        return line.bytes;
    }
    scratch.clear();
    for chunk in line.bytes.utf8_chunks() {
        for character in chunk.valid().chars().filter_map(plain) {
            scratch.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        // A byte that is never UTF-8: the original ones could join up across a dropped character.
        scratch.extend(chunk.invalid().first().map(|_| 0xFF));
    }
    scratch
}

/// Free text as a reader keeps it: trimmed, with one ordinary space between words.
pub(in crate::replay) fn single_spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for character in text.chars().filter_map(plain) {
        if character != ' ' || !(spaced.is_empty() || spaced.ends_with(' ')) {
            spaced.push(character);
        }
    }
    spaced.truncate(spaced.trim_end_matches(' ').len());
    spaced
}

/// What a reader takes a character for: itself, a space, or nothing at all.
fn plain(character: char) -> Option<char> {
    match character {
        '\t' | '\u{A0}' | '\u{2007}' | '\u{202F}' => Some(' '),
        '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}' => None,
        other => Some(other),
    }
}

/// A trimmed line whose quote marks or indent are HTML's entities, as it was before they were
/// escaped. In any other line, `&amp;` is someone's own text.
#[inline]
pub(super) fn unescaped(line: &[u8]) -> Option<Vec<u8>> {
    if line.first() != Some(&b'&') {
        return None;
    }
    let mut line = str::from_utf8(line).ok()?.to_owned();
    let mut is_quoted = false;
    // Each forwarding may escape it again.
    for _ in 0..MAX_ESCAPINGS {
        let decoded = single_spaced(&html_escape::decode_html_entities(&line));
        is_quoted |= !decoded.starts_with('&');
        line = String::from_utf8_lossy(trim(decoded.as_bytes())).into_owned();
        if !line.starts_with('&') {
            break;
        }
    }
    is_quoted.then(|| line.into_bytes())
}

/// Strips quote marks, spoiler bars, backticks and spaces from the front of a line, and its
/// decoration behind.
pub(super) fn trim(mut line: &[u8]) -> &[u8] {
    while let [b'|', b'|', rest @ ..] | [b'>', b'!', rest @ ..] | [b' ' | b'>' | b'`', rest @ ..] =
        line
    {
        line = rest;
    }
    trim_end(line)
}

/// A line without what a chat has put around it.
pub fn undecorated(line: &str) -> String {
    String::from_utf8_lossy(trim(single_spaced(line).as_bytes())).into_owned()
}

/// Strips backticks, spaces and `(edited)` from the end of a line.
pub(in crate::replay) fn trim_end(mut line: &[u8]) -> &[u8] {
    loop {
        line = match line {
            [rest @ .., b' ' | b'`'] => rest,
            [.., b')'] if let Some(rest) = strip_suffix_in_any_case(line, b"(edited)") => rest,
            _ => return line,
        };
    }
}

/// Whether a reader would strip some of this word from the end of a line.
pub(in crate::replay) fn is_decorated(word: &str) -> bool {
    trim_end(word.as_bytes()).len() < word.len()
}

pub(super) fn strip_suffix_in_any_case<'a>(text: &'a [u8], suffix: &[u8]) -> Option<&'a [u8]> {
    let (rest, end) = text.split_at(text.len().checked_sub(suffix.len())?);
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoration_comes_off_in_any_order() {
        for line in ["hint", " > >hint ", "```hint```", "> `hint` (Edited)", "`hint(edited)`"] {
            assert_eq!(trim(line.as_bytes()), b"hint", "{line}");
        }
        assert_eq!(trim(b"> ``` (edited)"), b"");
        assert_eq!(trim(b"player Ada (she)"), b"player Ada (she)");
    }
}
