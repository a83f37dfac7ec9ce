//! Dates, timestamps and play times.

use jiff::Timestamp;
use jiff::civil::Date;

use super::{Read, unreadable};
use crate::replay::PlayTime;
use crate::text::excerpt;

/// 0000-01-01T00:00:00Z. An offset can reach back before it, to a year that cannot be written.
const FIRST_SECOND: i64 = -62_167_219_200;

/// `4.2s`, `4,2s` or `4s`.
pub(super) fn play_time(text: &str) -> Read<'_, PlayTime> {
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

pub(super) fn date(text: &str) -> Read<'_, Date> {
    let date = text.parse().ok().filter(|_| has_shape(text, "0000-00-00"));
    or_unlike(date, text, "a date such as 2026-12-25")
}

/// RFC 3339, at any offset. Fractions of a second are dropped, as the writer would drop them.
pub(super) fn timestamp(text: &str) -> Read<'_, Timestamp> {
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
