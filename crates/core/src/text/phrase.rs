//! Small pieces of the sentences that messages are made of.

use std::fmt::Display;

/// "1", "1 and 2", "1, 2 and 3".
pub fn listed(items: &[impl Display]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A number with its noun: "1 guess", "2,315 guesses".
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", thousands(number), if number == 1 { one } else { many })
}

/// A whole number with commas between its thousands.
pub fn thousands(number: impl Display) -> String {
    let digits = number.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.char_indices() {
        if (digits.len() - index).is_multiple_of(3) && grouped.ends_with(char::is_numeric) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1st", "2nd", "11th".
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// A text as it would be typed in a shell, for a command that the user is invited to run.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// The choice that `typed` is most likely a typo of, if any is close.
pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_COMPARED_CHARS: usize = 80;
    let typed = typed.chars().take(MAX_COMPARED_CHARS).collect::<String>().to_lowercase();
    let length = typed.chars().count();
    let max_distance = length.div_ceil(3).max(1);
    choices
        .into_iter()
        .map(|choice| (strsim::osa_distance(&typed, &choice.to_lowercase()), choice))
        .filter(|&(distance, choice)| {
            (distance <= max_distance && distance < length)
                || (length >= 3 && choice.starts_with(&typed))
        })
        // People seldom mistype the first letter.
        .min_by_key(|&(distance, choice)| (distance, choice.chars().next() != typed.chars().next()))
        .map(|(_, choice)| choice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!(count(1, "guess", "guesses"), "1 guess");
        assert_eq!(count(1_234_567, "word", "words"), "1,234,567 words");
        assert_eq!(thousands(-123), "-123");
        assert_eq!(
            [1, 2, 3, 4, 11, 12, 21].map(ordinal).join(" "),
            "1st 2nd 3rd 4th 11th 12th 21st"
        );
    }

    #[test]
    fn only_close_choices_are_suggested() {
        let choices = ["wordle", "dordle", "octordle"];
        assert_eq!(nearest("Wrodle", choices), Some("wordle"));
        assert_eq!(nearest("octo", choices), Some("octordle"));
        assert_eq!(nearest("bords", ["words", "boards"]), Some("boards"));
        assert_eq!(nearest("chess", choices), None);
    }
}
