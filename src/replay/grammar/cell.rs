//! One board's colours, in every spelling that chat programs give them.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, value};
use nom::multi::fold_many1;
use nom::sequence::{delimited, terminated};

use super::tokens::{Parsed, whole};
use crate::game::{Color, Colors};
use crate::text::excerpt;
use crate::words::MAX_LENGTH;

/// Why a text is not a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    /// Some character is not a colour.
    #[error("\"{0}\" is not a board's colours: write G for green, Y for yellow and . for gray")]
    NotColors(String),
    /// No word is that long.
    #[error("a word has at most {MAX_LENGTH} tiles, and these colours are over that limit")]
    TooLong,
}

/// Reads one cell: colours such as `.GGY.`, `bggyb` or `⬛🟩🟩🟨⬛`, or `None` for the dash of a
/// board that was already solved.
#[inline]
pub fn parse_cell(text: &str) -> Result<Option<Colors>, CellError> {
    if let "-" | "–" | "—" = text {
        return Ok(None);
    }
    match letters(text).or_else(|| whole(text, any_spelling)) {
        Some(tiles) if tiles.count > MAX_LENGTH => Err(CellError::TooLong),
        Some(tiles) => Ok(Some(tiles.colors())),
        None => Err(CellError::NotColors(excerpt(text))),
    }
}

/// Colours as they are being read. Tiles past the limit are only counted.
#[derive(Clone, Copy, Default)]
struct Tiles {
    greens: u16,
    yellows: u16,
    count: usize,
}

impl Tiles {
    fn then(self, color: Color) -> Self {
        let shift = self.count % MAX_LENGTH;
        Self {
            greens: self.greens | u16::from(color == Color::Green) << shift,
            yellows: self.yellows | u16::from(color == Color::Yellow) << shift,
            count: self.count + 1,
        }
    }

    fn colors(self) -> Colors {
        Colors::from_masks(self.greens, self.yellows, self.count)
    }
}

/// A table, because a branch on each tile's colour would be mispredicted half the time.
const LETTERS: [Option<Color>; 256] = {
    let mut table = [None; 256];
    table[b'.' as usize] = Some(Color::Gray);
    (table[b'B' as usize], table[b'b' as usize]) = (Some(Color::Gray), Some(Color::Gray));
    (table[b'Y' as usize], table[b'y' as usize]) = (Some(Color::Yellow), Some(Color::Yellow));
    (table[b'G' as usize], table[b'g' as usize]) = (Some(Color::Green), Some(Color::Green));
    table
};

/// The usual spelling: nothing but letters and dots.
#[inline]
fn letters(text: &str) -> Option<Tiles> {
    let add = |tiles: Tiles, byte| Some(tiles.then(LETTERS[usize::from(byte)]?));
    text.bytes().try_fold(Tiles::default(), add).filter(|tiles| tiles.count > 0)
}

#[cold]
fn any_spelling(input: &str) -> Parsed<'_, Tiles> {
    let one = alt((letter, square, shortcode)).map(|color| (color, 1));
    let ellipsis = value((Color::Gray, 3), char('…'));
    let add = |tiles, (color, count)| std::iter::repeat_n(color, count).fold(tiles, Tiles::then);
    fold_many1(alt((one, ellipsis)), Tiles::default, add).parse(input)
}

fn letter(input: &str) -> Parsed<'_, Color> {
    nom::character::complete::anychar
        .map_opt(|character| *LETTERS.get(character as usize)?)
        .parse(input)
}

fn square(input: &str) -> Parsed<'_, Color> {
    let square = alt((
        value(Color::Green, one_of("🟩🟧")),
        value(Color::Yellow, one_of("🟨🟦")),
        value(Color::Gray, one_of("⬛⬜")),
    ));
    terminated(square, opt(char('\u{FE0F}'))).parse(input)
}

/// `:large_green_square:`, `:green_square:`, `:black_large_square:` and their like.
fn shortcode(input: &str) -> Parsed<'_, Color> {
    let name = take_while1(|character: char| character.is_ascii_alphabetic() || character == '_');
    delimited(char(':'), name, char(':'))
        .map_opt(|name: &str| {
            let name = name.to_ascii_lowercase().replacen("large_", "", 1);
            match name.strip_suffix("_square")? {
                "green" | "orange" => Some(Color::Green),
                "yellow" | "blue" => Some(Color::Yellow),
                "black" | "white" => Some(Color::Gray),
                _ => None,
            }
        })
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_colors() {
        let expected = Ok(Some("...GY".parse().unwrap()));
        for spelling in [
            "...GY",
            "bB.gy",
            "…GY",
            "⬛⬜⬛🟩🟨",
            "⬛\u{FE0F}⬜\u{FE0F}.🟧\u{FE0F}🟦",
            ":black_large_square::white_large_square:B:large_green_square::large_yellow_square:",
            "…:ORANGE_SQUARE::large_blue_square:",
            "…:green_square::yellow_square:",
        ] {
            assert_eq!(parse_cell(spelling), expected, "{spelling}");
        }
    }

    #[test]
    fn any_dash_is_a_solved_board() {
        for dash in ["-", "–", "—"] {
            assert_eq!(parse_cell(dash), Ok(None));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "--", "G-", "GGXGG", "🟥", ":red_square:", ":green_square", "\u{FE0F}"] {
            assert_eq!(parse_cell(text), Err(CellError::NotColors(text.into())));
        }
        assert!(parse_cell(&"G".repeat(16)).unwrap().unwrap().is_win());
        assert_eq!(parse_cell(&"G".repeat(17)), Err(CellError::TooLong));
        assert_eq!(parse_cell(&"…".repeat(6)), Err(CellError::TooLong));
    }
}
