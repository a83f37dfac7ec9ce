//! The date and the time that start a message in a text export, in any phone's locale.

use jiff::civil::Time;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::{char, one_of};
use nom::combinator::opt;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::chat::dates::Fields;

/// What may stand between a date and the end of its stamp, in bytes.
const MAX_CLOCK: usize = 48;
/// In lower case, with no dot or space.
const AFTERNOON: [&str; 14] = [
    "pm", "nachm", "abends", "tarde", "noite", "ös", "μμ", "ip", "ch", "م", "下午", "晚上", "午後",
    "오후",
];
const MORNING: [&str; 13] =
    ["am", "vorm", "morgens", "manhã", "öö", "πμ", "ap", "sa", "ص", "上午", "凌晨", "午前", "오전"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::chat) enum Style {
    /// `3/9/26, 7:05 PM - Name: text`
    Android,
    /// `[09/03/2026, 19:05:33] Name: text`
    Ios,
    /// `[3/9/2026 7:05 PM] name`, with the text below.
    Discord,
}

pub(super) struct Stamped<'a> {
    pub date: Fields,
    clock: &'a str,
    /// The rest of the line.
    pub rest: &'a str,
}

/// Spaces, and the marks that set the direction of text.
fn is_blank(character: char) -> bool {
    matches!(
        character,
        ' ' | '\u{a0}' | '\u{202f}' | '\u{200e}' | '\u{200f}' | '\u{61c}' | '\u{202a}'
            ..='\u{202e}' | '\u{feff}'
    )
}

/// Western, Arabic, Persian, Devanagari, Bengali and Thai digits.
fn digit(character: char) -> Option<u16> {
    let code = u32::from(character);
    let zeros =
        if character.is_ascii() { &[0x30][..] } else { &[0x660, 0x6f0, 0x966, 0x9e6, 0xe50] };
    zeros
        .iter()
        .find_map(|zero| code.checked_sub(*zero).filter(|&value| value < 10))
        .map(|value| value as u16)
}

fn number(input: &str) -> IResult<&str, u16> {
    let value =
        |digits: &str| digits.chars().filter_map(digit).fold(0, |value, digit| 10 * value + digit);
    take_while_m_n(1, 4, |it| digit(it).is_some()).map(value).parse(input)
}

fn date(input: &str) -> IResult<&str, Fields> {
    let field = || terminated(number, (take_while(is_blank), one_of("/.-"), take_while(is_blank)));
    (field(), field(), terminated(number, opt(char('.')))).map(Fields::from).parse(input)
}

/// None if the line starts no message.
pub(super) fn read(line: &str, style: Style) -> Option<Stamped<'_>> {
    let line = line.trim_start_matches(is_blank);
    let line = if style == Style::Android { line } else { line.strip_prefix('[')? };
    let (rest, date) = date(line.trim_start_matches(is_blank)).ok()?;
    let window = &rest[..rest.floor_char_boundary(MAX_CLOCK)];
    let (end, mark) = match style {
        Style::Android => window.char_indices().find(|it| matches!(it.1, '-' | '–'))?,
        _ => (window.find(']')?, ']'),
    };
    let (clock, rest) = (&rest[..end], &rest[end + mark.len_utf8()..]);
    let is_parted = clock.starts_with([',', '،']) || clock.starts_with(is_blank);
    (is_parted && hours_and_minutes(clock).is_some()).then_some(Stamped {
        date,
        clock,
        rest: rest.trim_start_matches(is_blank),
    })
}

/// `7:05`, `19.05` or `19 h 05`, wherever it stands, and what follows it.
fn hours_and_minutes(clock: &str) -> Option<(&str, (u16, u16))> {
    let colon = (take_while(is_blank), one_of(":.h"), take_while(is_blank));
    (terminated(number, colon), number)
        .parse(clock.trim_start_matches(|it| digit(it).is_none()))
        .ok()
}

impl Stamped<'_> {
    /// A half of the day that is not known here leaves the hour as it is written.
    pub fn time(&self) -> Time {
        let Some((rest, (hour, minute))) = hours_and_minutes(self.clock) else { return Time::MIN };
        let second =
            rest.strip_prefix([':', '.']).and_then(|rest| number(rest).ok()).map_or(0, |it| it.1);
        let word =
            self.clock.chars().filter(|it| it.is_alphabetic()).collect::<String>().to_lowercase();
        let hour = match hour {
            ..12 if AFTERNOON.iter().any(|it| word.ends_with(it)) => hour + 12,
            12 if MORNING.iter().any(|it| word.ends_with(it)) => 0,
            _ => hour,
        };
        let [hour, minute, second] =
            [hour, minute, second].map(|it| i8::try_from(it).unwrap_or(-1));
        Time::new(hour, minute, second, 0).unwrap_or(Time::MIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_are_read_in_many_locales() {
        for (line, style, date, time) in [
            ("3/9/26, 7:05\u{202f}PM - A: b", Style::Android, [3, 9, 26], "19:05:00"),
            ("09.03.26, 19:05 - A: b", Style::Android, [9, 3, 26], "19:05:00"),
            ("9/3/26 12:05 a.\u{a0}m. - A: b", Style::Android, [9, 3, 26], "00:05:00"),
            ("09-03-2026 19:05 - A: b", Style::Android, [9, 3, 2026], "19:05:00"),
            ("9.3.2026 klo 19.05 - A: b", Style::Android, [9, 3, 2026], "19:05:00"),
            ("2026-03-09 19 h 05 - A: b", Style::Android, [2026, 3, 9], "19:05:00"),
            ("2026. 3. 9. 오후 7:05 - A: b", Style::Android, [2026, 3, 9], "19:05:00"),
            ("٩\u{200f}/٣\u{200f}/٢٠٢٦، ٧:٠٥ م - A: b", Style::Android, [9, 3, 2026], "19:05:00"),
            ("\u{200e}[09/03/2026, 19:05:33] A: b", Style::Ios, [9, 3, 2026], "19:05:33"),
            ("[2026/3/9 下午7:05:33] A: b", Style::Ios, [2026, 3, 9], "19:05:33"),
        ] {
            let stamp = read(line, style).expect(line);
            assert_eq!(
                (stamp.date, stamp.time().to_string().as_str(), stamp.rest),
                (date, time, "A: b")
            );
        }
    }

    #[test]
    fn what_people_type_is_no_stamp() {
        for line in [
            "3/9/26 - lunch: yes",
            "3/9/26, 7:05 see you",
            "1.2.3-4:5 - a",
            "[11/11, 8:04 AM] ana: b",
            "1 slate",
        ] {
            assert!(read(line, Style::Android).or(read(line, Style::Ios)).is_none(), "{line}");
        }
    }
}
