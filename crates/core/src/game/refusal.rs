//! Why a move is refused: what hard and ultra demand, and how to tell a player who falls short.

use std::cmp::Reverse;

use super::{Color, Colors, Difficulty, View};
use crate::text::ordinal;
use crate::words::{Tile, WordError};

/// Why a move is not taken. It costs no guess.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The text is no accepted word.
    #[error(transparent)]
    Word(#[from] WordError),
    /// The difficulty forbids the word.
    #[error("{0}")]
    Breach(Breach),
    /// The game has ended.
    #[error("The game is over")]
    GameOver,
    /// A player cannot give up before guessing.
    #[error("Make a guess before giving up")]
    NoGuessYet,
}

/// A demand of one earlier row that a guess does not meet. Players are told of the least first.
///
/// `Impossible` is a row that no word gives its colours, which a person may type in. `Misfit` is all
/// that can be said under other feedback than Wordle's: the guess of this turn rules the word out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unmet {
    MustBe { place: usize, tile: Tile },
    TooFew { least: Reverse<usize>, tile: Tile },
    TooMany { most: usize, tile: Tile },
    CannotBe { place: usize, tile: Tile },
    Impossible,
    Misfit { turn: usize },
}

/// Whether `guess` may follow the earlier guess `row`, which showed Wordle's `colors`.
pub fn allows(difficulty: Difficulty, row: &[Tile], colors: Colors, guess: &[Tile]) -> bool {
    match difficulty {
        Difficulty::Normal => true,
        Difficulty::Hard => hard_demands(row, colors, guess).next().is_none(),
        Difficulty::Ultra => Colors::of(row, guess) == colors,
    }
}

/// Every demand of the row that `guess` does not meet, some more than once.
pub(super) fn unmet(mode: Difficulty, row: &[Tile], colors: Colors, guess: &[Tile]) -> Vec<Unmet> {
    if allows(mode, row, colors, guess) {
        return Vec::new();
    }
    let mut unmet = Vec::from_iter(hard_demands(row, colors, guess));
    if mode == Difficulty::Ultra {
        for (place, &tile) in row.iter().enumerate() {
            let most = revealed(row, colors, tile);
            if colors.get(place) == Color::Gray && copies(guess, tile) > most {
                unmet.push(Unmet::TooMany { most, tile });
            } else if colors.get(place) != Color::Green && guess[place] == tile {
                unmet.push(Unmet::CannotBe { place, tile });
            }
        }
    }
    if unmet.is_empty() { vec![Unmet::Impossible] } else { unmet }
}

fn hard_demands(row: &[Tile], colors: Colors, guess: &[Tile]) -> impl Iterator<Item = Unmet> {
    row.iter().enumerate().filter_map(move |(place, &tile)| match colors.get(place) {
        Color::Gray => None,
        Color::Green if guess[place] != tile => Some(Unmet::MustBe { place, tile }),
        Color::Green | Color::Yellow => {
            let least = revealed(row, colors, tile);
            let unmet = Unmet::TooFew { least: Reverse(least), tile };
            (copies(guess, tile) < least).then_some(unmet)
        }
    })
}

fn copies(word: &[Tile], tile: Tile) -> usize {
    word.iter().filter(|&&other| other == tile).count()
}

/// How many copies of `tile` the row showed in green or yellow.
pub fn revealed(row: &[Tile], colors: Colors, tile: Tile) -> usize {
    row.iter().zip(colors.iter()).filter(|&(&it, color)| it == tile && color != Color::Gray).count()
}

/// Why hard or ultra refuses a guess. It displays as players know it: "2nd letter must be A".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Breach {
    message: String,
    board: usize,
}

impl Breach {
    pub(super) fn new(unmet: Unmet, view: &View, board: usize) -> Breach {
        let alphabet = view.list().alphabet();
        let is_digit = |tile| alphabet.text(tile).chars().all(char::is_numeric);
        let at = |place: usize, verb: &str, tile| {
            let noun = if is_digit(tile) { "digit" } else { "letter" };
            format!("{} {noun} {verb} be {}", ordinal(place + 1), alphabet.capital(tile))
        };
        let amount = |number, tile| amount(number, alphabet.capital(tile));
        let too_many = |words: &str, tiles| format!("Guess can't contain {words}{tiles}");
        let mut message = match unmet {
            Unmet::MustBe { place, tile } => at(place, "must", tile),
            Unmet::CannotBe { place, tile } => at(place, "can't", tile),
            Unmet::TooFew { least, tile } => {
                format!("Guess must contain {}", amount(least.0, tile))
            }
            Unmet::TooMany { most: 0, tile } => too_many("", amount(1, tile)),
            Unmet::TooMany { most: 1, tile } => too_many("more than one ", amount(1, tile)),
            Unmet::TooMany { most, tile } => too_many("more than ", amount(most, tile)),
            Unmet::Impossible => "No word gives the earlier colours".to_owned(),
            Unmet::Misfit { turn } => {
                format!("That can't be the answer: your {} guess rules it out", ordinal(turn))
            }
        };
        if view.boards().len() > 1 {
            message += &format!(" (board {} is the nearest)", board + 1);
        }
        Breach { message, board }
    }

    /// The open board that the guess came nearest to satisfying, from 0.
    pub fn board(&self) -> usize {
        self.board
    }
}

fn amount(number: usize, tile: &str) -> String {
    const FROM_TWO: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match number.checked_sub(2).map(|index| FROM_TWO.get(index)) {
        None => tile.to_owned(),
        Some(Some(word)) => format!("{word} {tile}s"),
        Some(None) => format!("{number} {tile}s"),
    }
}
