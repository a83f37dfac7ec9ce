//! The syntax of single lines, once they have been tidied. It knows nothing of legality.
//!
//! Here are the pieces that every line is made of: words, numbers, times and `key=value` attributes.

pub(super) mod cell;
pub(super) mod keyword;
pub(super) mod line;

use std::fmt::Display;
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::Date;

use crate::replay::PlayTime;
use crate::text::{excerpt, nearest};

/// Why a line cannot be read. `at` is a slice of the line.
#[derive(Debug)]
pub(super) struct Unreadable<'a> {
    pub at: &'a str,
    pub message: String,
}

pub(super) type Read<'a, T> = Result<T, Unreadable<'a>>;

pub(super) fn unreadable<'a, T>(at: &'a str, message: impl Display) -> Read<'a, T> {
    Err(Unreadable { at, message: message.to_string() })
}

/// The words of a line that have not been read yet.
#[derive(Clone)]
pub(super) struct Tokens<'a> {
    line: &'a str,
    pub rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let bytes = self.rest.as_bytes();
        let length = bytes.iter().position(|&byte| byte == b' ').unwrap_or(bytes.len());
        (length > 0).then(|| self.advance(length))
    }
}

impl<'a> Tokens<'a> {
    /// `line` has no space at either end.
    pub fn new(line: &'a str) -> Self {
        Self { line, rest: line }
    }

    /// Takes the next word, which is known to be `length` bytes long.
    #[inline]
    fn advance(&mut self, length: usize) -> &'a str {
        let (token, mut rest) = self.rest.split_at(length);
        while let Some(shorter) = rest.strip_prefix(' ') {
            rest = shorter;
        }
        self.rest = rest;
        token
    }

    /// The next word, which the line needs. `what` says what it is.
    #[inline]
    pub fn expect(&mut self, what: &str) -> Read<'a, &'a str> {
        self.next().map_or_else(|| unreadable(self.line, format!("this line needs {what}")), Ok)
    }

    pub fn finish(self) -> Read<'a, ()> {
        match self.rest {
            "" => Ok(()),
            rest => unreadable(rest, format!("unexpected \"{}\" on this line", excerpt(rest))),
        }
    }

    /// Reads the rest of the line as attributes, in any order. An unknown key is an error.
    fn attributes<const N: usize>(self, keys: [&str; N]) -> Read<'a, [Option<&'a str>; N]> {
        let (values, unknown) = self.known_attributes(keys)?;
        unknown.map_or(Ok(values), Err)
    }

    /// The values in the order of their `keys`, and the error for the first other key.
    fn known_attributes<const N: usize>(
        self,
        keys: [&str; N],
    ) -> Read<'a, ([Option<&'a str>; N], Option<Unreadable<'a>>)> {
        let (mut values, mut other) = ([None; N], None);
        for token in self {
            let Some((key, value)) = token.split_once('=').filter(|it| !it.0.is_empty()) else {
                let message = format!("\"{}\" is not of the form {}=…", excerpt(token), keys[0]);
                return unreadable(token, message);
            };
            match keys.iter().position(|known| key.eq_ignore_ascii_case(known)) {
                None => other = other.or(Some(key)),
                Some(index) if values[index].is_some() => {
                    return unreadable(token, format!("{}= is given twice", keys[index]));
                }
                Some(index) => values[index] = Some(value),
            }
        }
        Ok((values, other.map(|key| unknown("attribute", key, &keys))))
    }
}

/// Says that `text` is none of `choices`, and which of them may have been meant.
fn unknown<'a>(what: &str, text: &'a str, choices: &[&str]) -> Unreadable<'a> {
    let advice = match nearest(text, choices.iter().copied()) {
        Some(choice) => format!("did you mean \"{choice}\"?"),
        None => format!("expected one of {}", choices.join(", ")),
    };
    Unreadable { at: text, message: format!("unknown {what} \"{}\"; {advice}", excerpt(text)) }
}

/// One of a few fixed words, in any letter case.
fn choice<'a, T: Copy>(text: &'a str, what: &str, choices: &[(&str, T)]) -> Read<'a, T> {
    let chosen = choices.iter().find(|(name, _)| text.eq_ignore_ascii_case(name));
    let names = || Vec::from_iter(choices.iter().map(|&(name, _)| name));
    chosen.map(|&(_, value)| value).ok_or_else(|| unknown(what, text, &names()))
}

/// A whole number from 0 to `limit`.
fn number<'a>(text: &'a str, what: &str, limit: u64) -> Read<'a, u64> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return unreadable(
            text,
            format!("{what} must be a whole number, not \"{}\"", excerpt(text)),
        );
    }
    match text.parse() {
        Ok(number) if number <= limit => Ok(number),
        _ => unreadable(text, format!("{what} is over the limit of {limit}")),
    }
}

/// A value of a type that checks its own spelling.
fn parsed<T: FromStr<Err: Display>>(text: &str) -> Read<'_, T> {
    text.parse().or_else(|error| unreadable(text, error))
}

/// 0000-01-01T00:00:00Z. An offset can reach back before it, to a year that cannot be written.
const FIRST_SECOND: i64 = -62_167_219_200;

/// `4.2s`, `4,2s` or `4s`.
fn play_time(text: &str) -> Read<'_, PlayTime> {
    let (seconds, tenth) = match text.as_bytes() {
        [seconds @ .., b'.' | b',', tenth, b's' | b'S'] => (seconds, tenth),
        [seconds @ .., b's' | b'S'] => (seconds, &b'0'),
        _ => (&[][..], &b'0'),
    };
    let tenths = seconds.iter().chain([tenth]).try_fold(0_u64, |sum, &digit| {
        sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    });
    let time = tenths.filter(|_| !seconds.is_empty()).map(|tenths| PlayTime { tenths });
    or_unlike(time, text, "a time such as 4.2s")
}

fn date(text: &str) -> Read<'_, Date> {
    let date = text.parse().ok().filter(|_| has_shape(text, "0000-00-00"));
    or_unlike(date, text, "a date such as 2026-12-25")
}

/// RFC 3339, at any offset. Fractions of a second are dropped, as the writer would drop them.
fn timestamp(text: &str) -> Read<'_, Timestamp> {
    let (time, rest) = text.split_at_checked("0000-00-00T00:00:00".len()).unwrap_or_default();
    let fraction = rest.strip_prefix('.').filter(|it| it.starts_with(char::is_numeric));
    let offset = fraction.map_or(rest, |it| it.trim_start_matches(|it: char| it.is_ascii_digit()));
    let is_strict = has_shape(time, "0000-00-00?00:00:00")
        && (has_shape(offset, "?") || has_shape(offset, "?00:00"));
    let parsed = [time, offset].concat().parse::<Timestamp>().ok();
    let parsed = parsed.filter(|it| is_strict && it.as_second() >= FIRST_SECOND);
    or_unlike(parsed, text, "a time such as 2026-12-25T09:14:03Z")
}

/// jiff reads many more forms than the format has. In `shape`, `0` is any digit and `?` any byte.
fn has_shape(text: &str, shape: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'0' => byte.is_ascii_digit(),
        _ => wanted == b'?' || wanted == byte,
    };
    text.len() == shape.len() && text.bytes().zip(shape.bytes()).all(fits)
}

fn or_unlike<'a, T>(value: Option<T>, text: &'a str, what: &str) -> Read<'a, T> {
    value.map_or_else(|| unreadable(text, format!("\"{}\" is not {what}", excerpt(text))), Ok)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn play_times() {
        for (text, shown) in [("4.2s", "4.2s"), ("4,2S", "4.2s"), ("04s", "4.0s")] {
            assert_eq!(play_time(text).unwrap().to_string(), shown);
        }
        for text in ["4.2", "4.s", ".2s", "4.25s", "-1s", "+1s", "18446744073709551615s"] {
            assert!(play_time(text).is_err(), "{text}");
        }
    }

    #[test]
    fn timestamps() {
        for text in ["2026-12-25t09:14:03z", "2026-12-25 10:44:03.999+01:30"] {
            assert_eq!(timestamp(text).unwrap().to_string(), "2026-12-25T09:14:03Z");
        }
        for text in
            ["2026-12-25", "2026-12-25T09:14:03", "20261225T091403Z", "2026-02-30T09:14:03Z"]
        {
            assert!(timestamp(text).is_err(), "{text}");
        }
        assert!(timestamp("0000-01-01T00:00:00+01:00").is_err());
        for end in ["x09:14:03Z", "T09:14:03.Z", "T09:14:03+01", "T09:14:03Z[UTC]", "T09:14:03é"] {
            assert!(timestamp(&format!("2026-12-25{end}")).is_err(), "{end}");
        }
        assert!(date("2026-12-25").is_ok() && date("20261225").is_err());
    }
}
