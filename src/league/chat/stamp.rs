//! The date and the time that start a message in a text export, in any phone's locale.

use jiff::civil::Time;
use nom::bytes::complete::{take_while, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::opt;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::dates::Fields;

/// What may stand between a date and the end of its stamp, in bytes.
const MAX_CLOCK: usize = 48;
/// In lower case, with no dot or space.
const AFTERNOON: &str = "بظ ازظهر pm nachm abends tarde noite ös μμ ip ch م 下午 晚上 午後 오후";
const MORNING: &str = "am vorm morgens manhã öö πμ ap sa ص 上午 凌晨 午前 오전";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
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
    pub rest: &'a str,
}

/// Spaces of any width, and the marks that set the direction of text.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() && character != '\n'
        || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// A digit of any script. Unicode puts each script's ten in a row, from zero.
fn digit(character: char) -> Option<u16> {
    if character.is_ascii() {
        return character.to_digit(10).map(|value| value as u16);
    }
    let row = ('\0'..=character).rev().take(10).take_while(|it| it.is_numeric());
    (row.count() as u16).checked_sub(1)
}

fn number(input: &str) -> IResult<&str, u16> {
    let value = |text: &str| text.chars().filter_map(digit).fold(0, |sum, digit| 10 * sum + digit);
    take_while_m_n(1, 4, char::is_numeric).map(value).parse(input)
}

fn date(input: &str) -> IResult<&str, Fields> {
    let mark = || (take_while(is_blank), one_of("/.-年月"), take_while(is_blank));
    let field = || terminated(number, mark());
    (field(), field(), terminated(number, opt(one_of(".日")))).map(Fields::from).parse(input)
}

/// `7:05`, `19.05` or `19 h 05`.
fn hours_and_minutes(input: &str) -> IResult<&str, (u16, u16)> {
    let colon = (take_while(is_blank), one_of(":.h："), take_while(is_blank));
    (terminated(number, colon), number).parse(input)
}

/// The time that starts at the first digit of `text`, and what follows it.
fn clock(text: &str) -> Option<(&str, (u16, u16))> {
    hours_and_minutes(text.trim_start_matches(|it: char| !it.is_numeric())).ok()
}

/// Whether a time of day stands anywhere in `text`.
pub(super) fn has_clock(text: &str) -> bool {
    text.char_indices().any(|(start, _)| hours_and_minutes(&text[start..]).is_ok())
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | '،' | '，') || is_blank(character)
}

/// None if the line starts no message.
pub(super) fn read(line: &str, style: Style) -> Option<Stamped<'_>> {
    let mut line = line.trim_start_matches(is_blank);
    if style != Style::Android {
        // An era may come before the year, as in `R7/11/15`.
        line = line.strip_prefix('[')?.trim_start_matches(|it| is_blank(it) || it.is_alphabetic());
    }
    let window = |text: &str| text.floor_char_boundary(MAX_CLOCK);
    // Some locales, such as Vietnamese, put the time first.
    let (before, (rest, date)) = date(line).ok().map(|found| ("", found)).or_else(|| {
        hours_and_minutes(line).ok()?;
        let mut gaps = line[..window(line)].match_indices(is_separator);
        gaps.find_map(|(at, gap)| Some((&line[..at], date(&line[at + gap.len()..]).ok()?)))
    })?;
    let is_end = |it| if style == Style::Android { matches!(it, '-' | '–') } else { it == ']' };
    let (end, mark) = rest[..window(rest)].match_indices(is_end).next()?;
    let time = if before.is_empty() { &rest[..end] } else { before };
    let is_sound = (!before.is_empty() || time.starts_with(is_separator)) && clock(time).is_some();
    let rest = rest[end + mark.len()..].trim_start_matches(is_blank);
    is_sound.then_some(Stamped { date, clock: time, rest })
}

/// The name and the text of `Ada: text` or `Ada:text`. None for a notice, which has no sender.
pub(super) fn split_sender(rest: &str) -> Option<(&str, &str)> {
    let first_line = rest.split('\n').next()?;
    first_line.match_indices([':', '：']).find_map(|(at, colon)| {
        let (name, text) = (&rest[..at], &rest[at + colon.len()..]);
        // As in `Ada :)` and `Bus 7:05`.
        let is_in_name = name.ends_with(is_blank)
            || name.ends_with(char::is_numeric) && text.starts_with(char::is_numeric);
        (!is_in_name || text.starts_with(char::is_whitespace))
            .then(|| (name.trim_matches(is_blank), text.trim_start_matches(is_blank)))
    })
}

impl Stamped<'_> {
    /// A half of the day that is not known here leaves the hour as it is written.
    pub fn time(&self) -> Time {
        let Some((rest, (hour, minute))) = clock(self.clock) else { return Time::MIN };
        let second = (one_of(":."), number).parse(rest).map_or(0, |(_, (_, second))| second);
        let word = String::from_iter(self.clock.matches(char::is_alphabetic)).to_lowercase();
        let hour = match hour {
            ..12 if AFTERNOON.split(' ').any(|it| word.ends_with(it)) => hour + 12,
            12 if MORNING.split(' ').any(|it| word.ends_with(it)) => 0,
            _ => hour,
        };
        let [hour, minute, second] = [hour, minute, second].map(|it| it.min(99) as i8);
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
            ("19:05, 09/03/2026 - A: b", Style::Android, [9, 3, 2026], "19:05:00"),
            ("၉/၃/၂၀၂၆ ၁၉:၀၅ - A: b", Style::Android, [9, 3, 2026], "19:05:00"),
            ("௯/௩/௨௬,\t௧௯:௦௫\u{3000}-\u{2009}A: b", Style::Android, [9, 3, 26], "19:05:00"),
            ("[R8/3/9\u{2009}19:05:33]A: b", Style::Ios, [8, 3, 9], "19:05:33"),
            ("[２０２６年３月９日 １９：０５] A: b", Style::Ios, [2026, 3, 9], "19:05:00"),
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
