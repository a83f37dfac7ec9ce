//! What hard and ultra demand of a guess, and how to tell a player who falls short.

use std::fmt;

use super::{Color, Colors, Difficulty};
use crate::text::ordinal;
use crate::words::{Alphabet, Tile};

/// A demand of one earlier row that a guess does not meet. Players are told of the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum UnmetDemand {
    MustBe {
        place: usize,
        tile: Tile,
    },
    TooFew {
        least: std::cmp::Reverse<usize>,
        tile: Tile,
    },
    TooMany {
        most: usize,
        tile: Tile,
    },
    CannotBe {
        place: usize,
        tile: Tile,
    },
    /// No word gives the row its colours, which only colours typed in by a person can cause.
    Impossible,
    /// Under other feedback than Wordle's, all that can be said: the guess of this turn rules it out.
    Misfit {
        turn: usize,
    },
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
pub(super) fn unmet(
    difficulty: Difficulty,
    row: &[Tile],
    colors: Colors,
    guess: &[Tile],
) -> Vec<UnmetDemand> {
    if allows(difficulty, row, colors, guess) {
        return Vec::new();
    }
    let mut unmet: Vec<UnmetDemand> = hard_demands(row, colors, guess).collect();
    if difficulty == Difficulty::Ultra {
        for (place, &tile) in row.iter().enumerate() {
            let most = revealed(row, colors, tile);
            if colors.get(place) == Color::Gray && copies(guess, tile) > most {
                unmet.push(UnmetDemand::TooMany { most, tile });
            } else if colors.get(place) != Color::Green && guess[place] == tile {
                unmet.push(UnmetDemand::CannotBe { place, tile });
            }
        }
    }
    if unmet.is_empty() {
        unmet.push(UnmetDemand::Impossible);
    }
    unmet
}

fn hard_demands(row: &[Tile], colors: Colors, guess: &[Tile]) -> impl Iterator<Item = UnmetDemand> {
    row.iter().enumerate().filter_map(move |(place, &tile)| match colors.get(place) {
        Color::Gray => None,
        Color::Green if guess[place] != tile => Some(UnmetDemand::MustBe { place, tile }),
        Color::Green | Color::Yellow => {
            let least = revealed(row, colors, tile);
            let unmet = UnmetDemand::TooFew { least: std::cmp::Reverse(least), tile };
            (copies(guess, tile) < least).then_some(unmet)
        }
    })
}

fn copies(word: &[Tile], tile: Tile) -> usize {
    word.iter().filter(|&&other| other == tile).count()
}

pub fn revealed(row: &[Tile], colors: Colors, tile: Tile) -> usize {
    row.iter()
        .zip(colors.iter())
        .filter(|&(&other, color)| other == tile && color != Color::Gray)
        .count()
}

/// Why hard or ultra refuses a guess. It displays as players know it: "2nd letter must be A".
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Breach {
    demand: String,
    board: usize,
    names_board: bool,
}

impl Breach {
    pub(super) fn new(
        unmet: UnmetDemand,
        alphabet: &Alphabet,
        board: usize,
        names_board: bool,
    ) -> Breach {
        let is_digit = |tile| alphabet.text(tile).chars().all(char::is_numeric);
        let at = |place: usize, verb: &str, tile| {
            let noun = if is_digit(tile) { "digit" } else { "letter" };
            format!("{} {noun} {verb} be {}", ordinal(place + 1), alphabet.capital(tile))
        };
        let demand = match unmet {
            UnmetDemand::MustBe { place, tile } => at(place, "must", tile),
            UnmetDemand::CannotBe { place, tile } => at(place, "can't", tile),
            UnmetDemand::TooFew { least, tile } => {
                format!("Guess must contain {}", amount(least.0, alphabet.capital(tile)))
            }
            UnmetDemand::TooMany { most: 1, tile } => {
                format!("Guess can't contain more than one {}", alphabet.capital(tile))
            }
            UnmetDemand::TooMany { most: 0, tile } => {
                format!("Guess can't contain {}", alphabet.capital(tile))
            }
            UnmetDemand::TooMany { most, tile } => {
                format!("Guess can't contain more than {}", amount(most, alphabet.capital(tile)))
            }
            UnmetDemand::Impossible => "No word gives the earlier colours".to_owned(),
            UnmetDemand::Misfit { turn } => {
                format!("That can't be the answer: your {} guess rules it out", ordinal(turn))
            }
        };
        Breach { demand, board, names_board }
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

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.demand)?;
        if self.names_board {
            write!(f, " (board {} is the nearest)", self.board + 1)?;
        }
        Ok(())
    }
}
