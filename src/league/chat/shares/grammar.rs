//! The pieces that shares are made of.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy, u8 as small_number};
use nom::combinator::{not, opt, recognize, value};
use nom::multi::{many1, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use polydle_core::game::Color;

/// The guess that solved a board, or none for one that failed.
pub(super) type Cell = Option<u8>;

/// Line breaks may have become spaces, and Discord's spoiler bars may part the rows.
pub(super) fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, '|' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

fn gap(input: &str) -> IResult<&str, &str> {
    take_while(is_gap).parse(input)
}

fn digits(least: usize, most: usize) -> impl Fn(&str) -> IResult<&str, &str> {
    let is_digit = |it: char| it.is_ascii_digit();
    move |text| {
        terminated(take_while_m_n(least, most, is_digit), not(satisfy(is_digit))).parse(text)
    }
}

/// What follows a title: ` #1752`, ` 0700` or ` 1,611`, with any locale's thousands mark.
pub(super) fn puzzle_number(input: &str) -> IResult<&str, u32> {
    let mark = satisfy(|it| it != '\n' && it.is_whitespace() || ",.'’٬".contains(it));
    let number = alt((recognize((digits(1, 3), mark, digits(3, 3))), digits(1, 6)));
    let value = |it: &str| String::from_iter(it.matches(|it: char| it.is_ascii_digit())).parse();
    // polydle's own titles go on with a date or a count.
    let number = terminated(number.map_res(value), not((one_of("-/"), digits(1, 4))));
    preceded((take_while1(is_gap), opt(char('#'))), number).parse(input)
}

fn count(input: &str) -> IResult<&str, Cell> {
    alt((small_number.map(Some), value(None, one_of("Xx")))).parse(input)
}

/// `3/6*`, `X/6` or `4&6/7`: each board's count, the guesses allowed, and whether it is hard mode.
pub(super) fn counts(input: &str) -> IResult<&str, (Vec<Cell>, u8, bool)> {
    let star = opt(preceded(opt(char('\\')), char('*'))).map(|star| star.is_some());
    let counts = (terminated(separated_list1(char('&'), count), char('/')), small_number, star);
    preceded((gap, opt((char('🎉'), gap))), counts).parse(input)
}

/// `Guesses: 36/37`.
pub(super) fn guesses_line(input: &str) -> IResult<&str, Cell> {
    preceded((tag("Guesses:"), gap), terminated(count, char('/'))).parse(input)
}

/// `Score: 66`.
pub(super) fn score_line(input: &str) -> IResult<&str, usize> {
    preceded((tag("Score:"), gap), nom::character::complete::u16.map(usize::from)).parse(input)
}

pub(super) fn color(square: char) -> Option<Color> {
    match square {
        '🟩' | '🟧' => Some(Color::Green),
        '🟨' | '🟦' | '🟪' => Some(Color::Yellow),
        '⬛' | '⬜' | '🟫' | '◼' | '◻' => Some(Color::Gray),
        _ => None,
    }
}

fn square(input: &str) -> IResult<&str, Color> {
    terminated(anychar.map_opt(color), opt(one_of("\u{fe0f}\u{fe0e}"))).parse(input)
}

/// Rows of `length` squares. They stop before any other run of squares, which is chatter.
pub(super) fn rows(length: usize) -> impl Fn(&str) -> IResult<&str, Vec<Color>> {
    move |input| {
        let run = many1(square).map_opt(|run| run.len().is_multiple_of(length).then_some(run));
        many1(terminated(run, gap)).map(|runs| runs.concat()).parse(input)
    }
}

/// A keycap, a clock or a circled number; or a red square.
fn symbol(input: &str) -> IResult<&str, Cell> {
    let digit = anychar.map_opt(|it| it.to_digit(10)).map(|digit| Some(digit as u8));
    let keycap = terminated(digit, (opt(char('\u{fe0f}')), char('\u{20e3}')));
    let emoji = anychar.map_opt(|emoji| match emoji {
        '🔟' => Some(Some(10)),
        '🕚' => Some(Some(11)),
        '🕛' => Some(Some(12)),
        '🕐' => Some(Some(13)),
        '⓮' | '🕑' => Some(Some(14)),
        '⓯' | '🕒' => Some(Some(15)),
        '🟥' => Some(None),
        _ => None,
    });
    terminated(alt((keycap, emoji)), opt(char('\u{fe0f}'))).parse(input)
}

/// Cells of `width` symbols, up to the end of the run that completes `boards` of them.
pub(super) fn cells(width: usize, boards: usize) -> impl Fn(&str) -> IResult<&str, Vec<Cell>> {
    move |input| {
        let (mut rest, mut symbols) = many1(symbol).parse(input)?;
        let parting = take_while(|it| is_gap(it) || width > 1 && matches!(it, '⬛' | '\u{fe0f}'));
        let mut run = preceded(parting, many1(symbol));
        while symbols.len() < width * boards
            && let Ok((after, more)) = run.parse(rest)
        {
            symbols.extend(more);
            rest = after;
        }
        let append =
            |value: u8, digit: &Cell| Some(value.saturating_mul(10).saturating_add((*digit)?));
        Ok((rest, symbols.chunks(width).map(|digits| digits.iter().try_fold(0, append)).collect()))
    }
}

/// The first place in `text` where `parser` succeeds.
pub(super) fn first<'a, T>(
    text: &'a str,
    parser: impl Fn(&'a str) -> IResult<&'a str, T>,
) -> Option<(&'a str, T)> {
    let mut rest = text;
    while !rest.is_empty() {
        if let Ok(found) = parser(rest) {
            return Some(found);
        }
        // A row is never sought in the middle of a run.
        rest = alt((recognize(many1(square)), recognize(anychar))).parse(rest).ok()?.0;
    }
    None
}
