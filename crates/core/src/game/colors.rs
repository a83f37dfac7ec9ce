//! The colours that a guess earns on a board.

use std::cmp::Ordering;
use std::fmt::{self, Write as _};
use std::str::FromStr;

use super::{Feedback, FeedbackTable};
use crate::words::{MAX_LENGTH, Tile};

/// What one tile earned. Gray is least and green is most. A feedback script gives them other
/// meanings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The answer has no further copy of the tile.
    Gray,
    /// The answer has the tile in another place.
    Yellow,
    /// The tile is in its place.
    Green,
}

#[doc(hidden)]
impl Color {
    /// As Lua, CSS and people call it.
    pub fn name(self) -> &'static str {
        match self {
            Color::Gray => "gray",
            Color::Yellow => "yellow",
            Color::Green => "green",
        }
    }

    /// `G`, `Y` or `.`.
    pub fn symbol(self) -> char {
        match self {
            Color::Gray => '.',
            Color::Yellow => 'Y',
            Color::Green => 'G',
        }
    }
}

/// The colours of one row, written like `.GGY.`. Rows compare tile by tile from the left.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{self}")]
pub struct Colors {
    greens: u16,
    yellows: u16,
    length: u8,
}

/// A text is not a row of [`Colors`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("colours are written with G, Y and \".\", one for each tile, as in \".GGY.\"")]
#[non_exhaustive]
pub struct ColorsError;

/// A guess that is ready to be coloured against many answers.
pub struct Guess<'a> {
    tiles: &'a [Tile],
    table: Option<&'a FeedbackTable>,
    /// For each tile of the alphabet, a mask of the places where the guess has it.
    places_of: [u16; 256],
}

impl<'a> Guess<'a> {
    #[inline]
    pub fn new(feedback: &'a Feedback, tiles: &'a [Tile]) -> Guess<'a> {
        let mut guess = Guess { tiles, table: feedback.table(), places_of: [0; 256] };
        for (place, &tile) in tiles.iter().enumerate() {
            guess.places_of[usize::from(tile)] |= 1 << place;
        }
        guess
    }

    #[inline]
    pub fn against(&self, answer: &[Tile]) -> Colors {
        self.table.map_or_else(|| self.as_in_wordle(answer), |table| self.by_table(table, answer))
    }

    fn by_table(&self, table: &FeedbackTable, answer: &[Tile]) -> Colors {
        let compared = table.compared().and_then(|colors| {
            let pairs = self.tiles.iter().zip(answer);
            Colors::from_tiles(pairs.map(|(&own, &its)| colors[usize::from(own)][usize::from(its)]))
        });
        let row = compared.unwrap_or_else(|| self.as_in_wordle(answer));
        table.shown().map_or(row, |it| Colors::from_code(it[row.code() as usize], row.length()))
    }

    /// Each tile of the answer that is not green turns the leftmost free copy in the guess yellow.
    #[inline]
    fn as_in_wordle(&self, answer: &[Tile]) -> Colors {
        let places = |tile: Tile| self.places_of[usize::from(tile)];
        let (mut greens, mut place) = (0, 1_u16);
        for &tile in answer {
            greens |= places(tile) & place;
            place <<= 1;
        }
        let (mut colored, mut place) = (greens, 1_u16);
        for &tile in answer {
            let free = if greens & place == 0 { places(tile) & !colored } else { 0 };
            colored |= free & free.wrapping_neg();
            place <<= 1;
        }
        Colors::from_masks(greens, colored, self.tiles.len())
    }
}

impl Colors {
    /// Bit 0 of each mask is the first tile.
    #[inline]
    pub(crate) fn from_masks(greens: u16, yellows: u16, length: usize) -> Colors {
        Colors { greens, yellows: yellows & !greens, length: length as u8 }
    }

    /// How many tiles the row has.
    pub fn length(self) -> usize {
        usize::from(self.length)
    }

    /// Each tile's colour, from the left.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Color> + ExactSizeIterator + Clone {
        (0..self.length()).map(move |place| self.get(place))
    }

    /// Whether every tile is green.
    #[inline]
    pub fn is_win(self) -> bool {
        u32::from(self.greens) + 1 == 1 << self.length
    }
}

#[doc(hidden)]
impl Colors {
    /// Wordle's: greens first; then, from the left, yellows while the answer has unused copies.
    #[inline]
    pub fn of(guess: &[Tile], answer: &[Tile]) -> Colors {
        Guess::new(&Feedback::Wordle, guess).as_in_wordle(answer)
    }

    /// None if there are more tiles than a word can have.
    pub fn from_tiles(tiles: impl IntoIterator<Item = Color>) -> Option<Colors> {
        tiles.into_iter().try_fold(Colors::from_masks(0, 0, 0), |row, color| {
            let place = row.length();
            let bit = |wanted| u16::from(color == wanted) << place;
            (place < MAX_LENGTH).then(|| {
                let greens = row.greens | bit(Color::Green);
                Colors::from_masks(greens, row.yellows | bit(Color::Yellow), place + 1)
            })
        })
    }

    pub fn get(self, place: usize) -> Color {
        if self.greens >> place & 1 == 1 {
            Color::Green
        } else if self.yellows >> place & 1 == 1 {
            Color::Yellow
        } else {
            Color::Gray
        }
    }

    /// How many tiles have this colour.
    pub fn count(self, color: Color) -> usize {
        match color {
            Color::Green => self.greens.count_ones() as usize,
            Color::Yellow => self.yellows.count_ones() as usize,
            Color::Gray => self.length() - (self.greens | self.yellows).count_ones() as usize,
        }
    }

    /// The row as a base-3 number with the first tile highest, so codes order as rows do.
    pub fn code(self) -> u32 {
        self.iter().fold(0, |code, color| code * 3 + color as u32)
    }

    pub fn from_code(mut code: u32, length: usize) -> Colors {
        let (mut greens, mut yellows) = (0, 0);
        for place in (0..length).rev() {
            greens |= u16::from(code % 3 == 2) << place;
            yellows |= u16::from(code % 3 == 1) << place;
            code /= 3;
        }
        Colors::from_masks(greens, yellows, length)
    }
}

impl Ord for Colors {
    fn cmp(&self, other: &Colors) -> Ordering {
        self.iter().cmp(other.iter())
    }
}

impl PartialOrd for Colors {
    fn partial_cmp(&self, other: &Colors) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Colors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|color| f.write_char(color.symbol()))
    }
}

impl FromStr for Colors {
    type Err = ColorsError;

    /// Takes any letter case, and `B` for gray.
    fn from_str(text: &str) -> Result<Colors, ColorsError> {
        let color_of = |byte: u8| match byte.to_ascii_uppercase() {
            b'G' => Some(Color::Green),
            b'Y' => Some(Color::Yellow),
            b'.' | b'B' => Some(Color::Gray),
            _ => None,
        };
        Colors::from_tiles(text.bytes().map_while(color_of))
            .filter(|colors| colors.length() == text.len() && !text.is_empty())
            .ok_or(ColorsError)
    }
}

serde_plain::derive_serialize_from_display!(Colors);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_letters_use_up_copies() {
        for (guess, answer, expected) in [
            ("speed", "ocean", "..G.."),
            ("level", "hotel", "...GG"),
            ("error", "robot", ".Y.G."),
            ("bobby", "abbey", "Y.G.G"),
            ("abcdefghijklmnoo", "oabcdefghijklmno", "YYYYYYYYYYYYYYYG"),
        ] {
            let colors = Colors::of(guess.as_bytes(), answer.as_bytes());
            assert_eq!(colors.to_string(), expected);
            assert_eq!(expected.parse(), Ok(colors));
            assert_eq!(Colors::from_code(colors.code(), guess.len()), colors);
            assert!(!colors.is_win() && Colors::of(guess.as_bytes(), guess.as_bytes()).is_win());
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "GX", "GGGGGGGGGGGGGGGGG"] {
            assert_eq!(text.parse::<Colors>(), Err(ColorsError));
        }
    }
}
