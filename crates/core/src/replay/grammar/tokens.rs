//! The pieces that every line is made of: words, numbers and `key=value` attributes.

use std::fmt::Display;
use std::str::FromStr;

use nom::combinator::all_consuming;
use nom::{IResult, Parser};

use crate::text::{excerpt, nearest};

/// Why a line cannot be read. `at` is a slice of the line.
#[derive(Debug)]
pub(in crate::replay) struct Unreadable<'a> {
    pub at: &'a str,
    pub message: String,
}

pub(in crate::replay) type Read<'a, T> = Result<T, Unreadable<'a>>;

/// The result of a nom parser. Its error is empty: messages are made only once a line has failed.
pub(super) type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub(in crate::replay) fn unreadable<'a, T>(at: &'a str, message: impl Display) -> Read<'a, T> {
    Err(Unreadable { at, message: message.to_string() })
}

/// Runs `parser` over the whole of `text`.
pub(super) fn whole<'a, T>(
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = ()>,
) -> Option<T> {
    all_consuming(parser).parse_complete(text).ok().map(|(_, value)| value)
}

/// The words of a line that have not been read yet.
#[derive(Clone)]
pub(in crate::replay) struct Tokens<'a> {
    line: &'a str,
    rest: &'a str,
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

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Takes the next word, which is known to be `length` bytes long.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) -> &'a str {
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

    /// Reads the rest of the line as attributes, in any order, and sorts them by `keys`.
    pub(super) fn attributes<const N: usize>(
        self,
        keys: [&'static str; N],
    ) -> Read<'a, Attributes<'a, N>> {
        let mut attributes = Attributes { keys, values: [None; N], unknown: None };
        for token in self {
            let Some((key, value)) = token.split_once('=').filter(|(key, _)| !key.is_empty())
            else {
                let example = keys[0];
                let message = format!("\"{}\" is not of the form {example}=…", excerpt(token));
                return unreadable(token, message);
            };
            match keys.iter().position(|known| key.eq_ignore_ascii_case(known)) {
                None => attributes.unknown = attributes.unknown.or(Some(key)),
                Some(index) if attributes.values[index].is_some() => {
                    return unreadable(token, format!("{}= is given twice", keys[index]));
                }
                Some(index) => attributes.values[index] = Some(value),
            }
        }
        Ok(attributes)
    }
}

pub(super) struct Attributes<'a, const N: usize> {
    keys: [&'static str; N],
    pub values: [Option<&'a str>; N],
    /// The first key that is none of `keys`.
    unknown: Option<&'a str>,
}

impl<'a, const N: usize> Attributes<'a, N> {
    /// The values in the order of their keys. An unknown key is an error.
    pub fn all_known(&self) -> Read<'a, [Option<&'a str>; N]> {
        match self.unknown {
            None => Ok(self.values),
            Some(key) => unreadable(key, unknown("attribute", key, &self.keys)),
        }
    }
}

/// Says that `text` is none of `choices`, and which of them may have been meant.
pub(super) fn unknown(what: &str, text: &str, choices: &[&str]) -> String {
    let shown = excerpt(text);
    match nearest(text, choices.iter().copied()) {
        Some(choice) => format!("unknown {what} \"{shown}\"; did you mean \"{choice}\"?"),
        None => format!("unknown {what} \"{shown}\"; expected one of {}", choices.join(", ")),
    }
}

/// One of a few fixed words, in any letter case.
pub(super) fn choice<'a, T: Copy>(text: &'a str, what: &str, choices: &[(&str, T)]) -> Read<'a, T> {
    match choices.iter().find(|(name, _)| text.eq_ignore_ascii_case(name)) {
        Some(&(_, value)) => Ok(value),
        None => {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            unreadable(text, unknown(what, text, &names))
        }
    }
}

/// A whole number from 0 to `limit`.
pub(super) fn number<'a>(text: &'a str, what: &str, limit: u64) -> Read<'a, u64> {
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    match is_digits.then(|| text.parse()) {
        Some(Ok(number)) if number <= limit => Ok(number),
        Some(_) => unreadable(text, format!("{what} is over the limit of {limit}")),
        None => {
            unreadable(text, format!("{what} must be a whole number, not \"{}\"", excerpt(text)))
        }
    }
}

/// A value of a type that checks its own spelling.
pub(super) fn parsed<T: FromStr<Err: Display>>(text: &str) -> Read<'_, T> {
    text.parse().or_else(|error| unreadable(text, error))
}
