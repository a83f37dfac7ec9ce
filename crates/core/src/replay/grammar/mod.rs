//! The syntax of single lines, once they have been tidied. It knows nothing of legality.
//!
//! Here are the pieces that every line is made of: words, numbers and `key=value` attributes.

pub(super) mod cell;
mod clock;
pub(super) mod keyword;
pub(super) mod line;

use std::fmt::Display;
use std::str::FromStr;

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
