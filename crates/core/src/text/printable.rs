//! Other people's text, made harmless for a terminal.

use std::borrow::Cow;

/// The start of someone's text, safe and short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 70;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// Whether a character moves the cursor, reorders text or cannot be seen.
pub fn is_unprintable(character: char) -> bool {
    let sets_direction = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let breaks_or_embeds = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let has_no_width = matches!(character, '\u{200b}' | '\u{feff}');
    character.is_control() || sets_direction || breaks_or_embeds || has_no_width
}

/// The text on one line, with each unprintable character shown as a symbol such as `␛`.
pub fn printable(text: &str) -> Cow<'_, str> {
    show(text, is_unprintable)
}

/// As [`printable`], but line ends and tabs stay.
pub fn printable_lines(text: &str) -> Cow<'_, str> {
    show(text, |character| is_unprintable(character) && !matches!(character, '\n' | '\t'))
}

fn show(text: &str, replaced: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.chars().any(&replaced) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| if replaced(c) { symbol(c) } else { c }).collect()
}

fn symbol(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    let picture = char::from_u32(CONTROL_PICTURES + u32::from(character));
    picture.filter(|_| character < ' ').unwrap_or(char::REPLACEMENT_CHARACTER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_symbols() {
        assert_eq!(printable("a\x1b[2J\n\u{9b}\u{202e}é"), "a␛[2J␊\u{fffd}\u{fffd}é");
        assert_eq!(printable_lines("a\r\n\tb"), "a␍\n\tb");
    }
}
