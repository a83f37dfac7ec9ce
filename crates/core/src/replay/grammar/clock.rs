//! Dates, timestamps and play times.

use jiff::Timestamp;
use jiff::civil::Date;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{anychar, char, digit1, one_of, satisfy, u64};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;

use super::tokens::{Parsed, Read, unreadable, whole};
use crate::replay::PlayTime;
use crate::text::excerpt;

/// `4.2s`, `4,2s` or `4s`.
pub(super) fn play_time(text: &str) -> Read<'_, PlayTime> {
    // Every timed move has one, so the canonical spelling goes without the parser.
    if let [seconds @ .., b'.', tenth, b's'] = text.as_bytes()
        && (1..=9).contains(&seconds.len())
        && seconds.iter().chain([tenth]).all(u8::is_ascii_digit)
    {
        let digits = seconds.iter().chain([tenth]);
        return Ok(PlayTime::from_tenths(
            digits.fold(0, |sum, it| 10 * sum + u64::from(it - b'0')),
        ));
    }
    let point = satisfy(|character| matches!(character, '.' | ','));
    let tenth = preceded(point, anychar.map_opt(|digit| digit.to_digit(10)));
    let unit = satisfy(|character| matches!(character, 's' | 'S'));
    let time = (u64, opt(tenth), unit).map_opt(|(seconds, tenth, _)| {
        seconds.checked_mul(10)?.checked_add(tenth.unwrap_or(0).into())
    });
    match whole(text, time) {
        Some(tenths) => Ok(PlayTime::from_tenths(tenths)),
        None => unreadable(text, format!("\"{}\" is not a time such as 4.2s", excerpt(text))),
    }
}

/// `2026-12-25`.
pub(super) fn date(text: &str) -> Read<'_, Date> {
    match whole(text, calendar_date) {
        Some(date) => Ok(date),
        None => unreadable(text, format!("\"{}\" is not a date such as 2026-12-25", excerpt(text))),
    }
}

/// RFC 3339, at any offset. Fractions of a second are dropped, as the writer would drop them.
pub(super) fn timestamp(text: &str) -> Read<'_, Timestamp> {
    let hours_and_minutes = || (digits(2), char(':'), digits(2));
    let time = recognize((calendar_date, one_of("Tt "), hours_and_minutes(), char(':'), digits(2)));
    let fraction = opt((char('.'), digit1));
    let offset = alt((recognize(one_of("Zz")), recognize((one_of("+-"), hours_and_minutes()))));
    let timestamp = (time, fraction, offset).map_opt(|(time, _, offset)| {
        let timestamp: Timestamp = [time, offset].concat().parse().ok()?;
        // An offset can reach back before the year 0000, which cannot be written.
        (timestamp.as_second() >= FIRST_SECOND).then_some(timestamp)
    });
    whole(text, timestamp).map(Ok).unwrap_or_else(|| {
        let message = format!("\"{}\" is not a time such as 2026-12-25T09:14:03Z", excerpt(text));
        unreadable(text, message)
    })
}

/// 0000-01-01T00:00:00Z
const FIRST_SECOND: i64 = -62_167_219_200;

fn calendar_date(input: &str) -> Parsed<'_, Date> {
    (digits(4), char('-'), digits(2), char('-'), digits(2))
        .map_opt(|(year, _, month, _, day)| Date::new(year, month as i8, day as i8).ok())
        .parse(input)
}

fn digits<'a>(count: usize) -> impl Parser<&'a str, Output = i16, Error = ()> {
    take_while_m_n(count, count, |character: char| character.is_ascii_digit())
        .map_opt(|digits: &str| digits.parse().ok())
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
    }
}
