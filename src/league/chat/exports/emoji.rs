//! Emoji that a chat writes as names between colons.

use std::borrow::Cow;

const DIGITS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// Slack's names. Discord's are the same without `large_`.
fn emoji(name: &str) -> Option<Cow<'static, str>> {
    if let Some(digit) = DIGITS.iter().position(|&it| it == name) {
        return Some(format!("{digit}\u{fe0f}\u{20e3}").into());
    }
    Some(Cow::Borrowed(match name.strip_prefix("large_").unwrap_or(name) {
        "green_square" => "🟩",
        "yellow_square" => "🟨",
        "orange_square" => "🟧",
        "blue_square" => "🟦",
        "purple_square" => "🟪",
        "red_square" => "🟥",
        "brown_square" => "🟫",
        "black_large_square" => "⬛",
        "white_large_square" => "⬜",
        "keycap_ten" => "🔟",
        "clock11" => "🕚",
        "clock12" => "🕛",
        "clock1" => "🕐",
        "clock2" => "🕑",
        "clock3" => "🕒",
        "tada" => "🎉",
        _ => return None,
    }))
}

/// Replaces the `:name:` of each emoji that shares use.
pub(super) fn with_emoji(mut text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once(':') {
        shown.push_str(before);
        let named = after.split_once(':').and_then(|(name, rest)| Some((emoji(name)?, rest)));
        let (replacement, rest) = named.unwrap_or((":".into(), after));
        shown.push_str(&replacement);
        text = rest;
    }
    shown + text
}
