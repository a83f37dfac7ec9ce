//! What a guess is told: Wordle's colours, or what a feedback script made of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;

use super::{Color, Colors, Difficulty, Guess, refusal};
use crate::text::Name;
use crate::words::{Alphabet, Fingerprint, Tile};

/// The longest word whose rows can be shown as others: it has 3¹⁰ of them.
pub const MAX_SHOWN_LENGTH: usize = 10;

/// A feedback script, as rules refer to it. Two are equal if their texts are, whatever their names.
#[derive(Debug, Clone, Eq, Serialize, derive_more::Display)]
#[display("{name}:{fingerprint}")]
#[serde(transparent)]
pub struct FeedbackId {
    /// The script's name.
    pub name: Name,
    /// A hash of its text. It is not serialized.
    #[serde(skip)]
    pub fingerprint: Fingerprint,
}

/// How the guesses on one list are answered.
#[derive(Debug, Clone, Default)]
pub enum Feedback {
    #[default]
    Wordle,
    /// Nothing is known of it but that only the answer gets a row of greens.
    Table(Arc<FeedbackTable>),
}

/// A script's answer to every input, for one alphabet and one length of word.
#[derive(Debug)]
pub struct FeedbackTable {
    pub id: FeedbackId,
    pub legend: Legend,
    /// By the guess's tile and then the answer's. Without it, tiles are coloured as in Wordle.
    compared: Option<Vec<[Color; 256]>>,
    /// By the code of a row. Without it, a row is shown as it is.
    shown: Option<Vec<u32>>,
    /// By the code of what is shown: for each colour, a mask of the places that may have earned it.
    sources: Vec<[u16; 3]>,
}

/// How a script's marks are drawn and explained. The texts are safe to print.
#[derive(Debug, Clone, Default)]
pub struct Legend {
    /// Whether the marks do not belong to the tiles.
    pub pegs: bool,
    /// What gray, yellow and green mean.
    pub names: [Option<String>; 3],
    pub help: Option<String>,
}

impl Feedback {
    pub fn table(&self) -> Option<&FeedbackTable> {
        match self {
            Feedback::Wordle => None,
            Feedback::Table(table) => Some(table),
        }
    }

    pub fn is_wordle(&self) -> bool {
        self.table().is_none()
    }

    pub fn id(&self) -> Option<&FeedbackId> {
        self.table().map(|table| &table.id)
    }

    /// Whether the marks are drawn beside the word.
    pub fn has_pegs(&self) -> bool {
        self.table().is_some_and(|table| table.legend.pegs)
    }

    /// What `guess` is told if the answer is `answer`.
    #[inline]
    pub fn colors(&self, guess: &[Tile], answer: &[Tile]) -> Colors {
        Guess::new(self, guess).against(answer)
    }

    /// What a difficulty comes to. Only Wordle's colours have a hard mode short of ultra.
    pub fn binding(&self, difficulty: Difficulty) -> Difficulty {
        match (self, difficulty) {
            (Feedback::Table(_), Difficulty::Hard) => Difficulty::Ultra,
            _ => difficulty,
        }
    }

    /// Whether `guess` may follow the earlier guess `row`, which showed `colors`.
    pub fn allows(&self, mode: Difficulty, row: &[Tile], colors: Colors, guess: &[Tile]) -> bool {
        match self {
            Feedback::Wordle => refusal::allows(mode, row, colors, guess),
            _ => mode == Difficulty::Normal || self.colors(row, guess) == colors,
        }
    }
}

impl FeedbackTable {
    /// A table that colours as Wordle does, until it is changed.
    pub fn new(id: FeedbackId, legend: Legend) -> FeedbackTable {
        FeedbackTable { id, legend, compared: None, shown: None, sources: Vec::new() }
    }

    /// Colours each tile by the answer's in its place. `is_yellow` gets each two that differ.
    pub fn comparing<E>(
        self,
        alphabet: &Alphabet,
        mut is_yellow: impl FnMut(Tile, Tile) -> Result<bool, E>,
    ) -> Result<FeedbackTable, E> {
        let mut compared = vec![[Color::Gray; 256]; alphabet.len()];
        for (guess, colors) in alphabet.tiles().zip(&mut compared) {
            for (answer, color) in alphabet.tiles().zip(colors) {
                if guess == answer {
                    *color = Color::Green;
                } else if is_yellow(guess, answer)? {
                    *color = Color::Yellow;
                }
            }
        }
        Ok(FeedbackTable { compared: Some(compared), ..self })
    }

    /// Shows each row that does not win as `show` says: as a row of `length` that does not win.
    /// `length` is at most [`MAX_SHOWN_LENGTH`].
    pub fn showing<E>(
        self,
        length: usize,
        mut show: impl FnMut(Colors) -> Result<Colors, E>,
    ) -> Result<FeedbackTable, E> {
        let rows = (0..3_u32.pow(length as u32)).map(|code| Colors::from_code(code, length));
        let shown =
            rows.map(|row| if row.is_win() { Ok(row) } else { show(row) }.map(Colors::code));
        let shown: Vec<u32> = shown.collect::<Result<_, E>>()?;
        let mut sources = vec![[0; 3]; shown.len()];
        for (&told, code) in shown.iter().zip(0..) {
            for (place, color) in Colors::from_code(code, length).iter().enumerate() {
                sources[told as usize][color as usize] |= 1 << place;
            }
        }
        Ok(FeedbackTable { shown: Some(shown), sources, ..self })
    }

    /// Whether a tile in `place` may have earned `color`, in a row that was shown as `told`.
    fn may_hide(&self, told: Colors, place: usize, color: Color) -> bool {
        match self.sources.get(told.code() as usize) {
            Some(masks) => masks[color as usize] >> place & 1 == 1,
            None => told.get(place) == color,
        }
    }

    /// The row that a person means by `typed`: itself, or pegs in the order in which the script
    /// shows them. None if it never does.
    pub fn as_told(&self, typed: Colors) -> Option<Colors> {
        let is_told = |row: &Colors| self.sources.get(row.code() as usize) != Some(&[0; 3]);
        let counts = |row: Colors| (row.count(Color::Green), row.count(Color::Yellow));
        let rows = (0..self.sources.len() as u32).map(|it| Colors::from_code(it, typed.length()));
        let reordered = rows.filter(|&row| self.legend.pegs && counts(row) == counts(typed));
        [typed].into_iter().chain(reordered).find(is_told)
    }

    /// The colour of a guess's tile, by that tile and the answer's in its place. None if tiles are
    /// coloured as in Wordle.
    #[inline]
    pub fn compared(&self) -> Option<&[[Color; 256]]> {
        self.compared.as_deref()
    }

    /// The code of what is shown for each row, by the row's code. None if each is shown as it is.
    #[inline]
    pub fn shown(&self) -> Option<&[u32]> {
        self.shown.as_deref()
    }
}

impl FeedbackId {
    /// Reads what it displays as.
    #[doc(hidden)]
    pub fn read(text: &str) -> Option<FeedbackId> {
        let (name, fingerprint) = text.split_once(':')?;
        Some(FeedbackId { name: name.parse().ok()?, fingerprint: fingerprint.parse().ok()? })
    }
}

impl PartialEq for FeedbackId {
    fn eq(&self, other: &FeedbackId) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Hash for FeedbackId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

/// For each place of an answer, the tiles that no row has ruled out. Each row is read by itself and
/// without the word list: putting them together is the player's game.
pub struct Places(Vec<Vec<Tile>>);

impl Places {
    /// Before any guess.
    pub fn new(alphabet: &Alphabet, length: usize) -> Places {
        Places(vec![alphabet.tiles().collect(); length])
    }

    pub fn narrow(&mut self, table: &FeedbackTable, guess: &[Tile], told: Colors) {
        let colors = [Color::Gray, Color::Yellow, Color::Green];
        let may_be = |place| colors.map(|color| table.may_hide(told, place, color));
        let may_be: Vec<[bool; 3]> = (0..guess.len()).map(may_be).collect();
        let is_absent = |tile: Tile| {
            let mut copies = guess.iter().zip(&may_be).filter(|it| *it.0 == tile).peekable();
            copies.peek().is_some() && copies.all(|(_, &[_, yellow, green])| !yellow && !green)
        };
        for ((tiles, &guessed), may_be) in self.0.iter_mut().zip(guess).zip(&may_be) {
            tiles.retain(|&tile| match (table.compared(), may_be) {
                (Some(by), _) => may_be[by[usize::from(guessed)][usize::from(tile)] as usize],
                (None, &[_, _, green]) if tile == guessed => green,
                (None, &[gray, yellow, _]) => (gray || yellow) && !is_absent(tile),
            });
        }
    }

    /// The tiles that each place may have, in the alphabet's order.
    pub fn tiles(&self) -> &[Vec<Tile>] {
        &self.0
    }
}
