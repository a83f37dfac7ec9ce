//! The sites, as data. One whose share has a known [`Form`] is one more row.

use jiff::civil::{Date, date};

use crate::catalog::advice;
use polydle_core::game::Rules;
use polydle_core::text::excerpt;

#[derive(Debug, PartialEq, Eq)]
pub struct Site {
    pub name: &'static str,
    /// What stands before the puzzle's number.
    pub(super) title: &'static str,
    /// The date of puzzle 0.
    pub(super) day_zero: Date,
    pub boards: usize,
    pub guesses: u8,
    pub length: usize,
    pub(super) form: Form,
    /// Whether the boards open one at a time.
    pub(super) is_sequence: bool,
    /// Whether the score is the boards solved, and on a win the guesses left. Otherwise it is the
    /// sum of the guesses that solved the boards, and lower is better.
    pub high_wins: bool,
    /// Words that make it another game's, just before the title.
    pub(super) variants: &'static str,
    /// The game's name, where the title may lack it. It then ends the title, or follows the cells.
    pub(super) signature: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `3/6` or `4&6/7`, and then rows of squares, with the boards side by side.
    Grids,
    /// For each board the guess that solved it, in so many emoji.
    Cells(usize),
}

const fn site(
    name: &'static str,
    title: &'static str,
    day_zero: Date,
    boards: usize,
    guesses: u8,
    form: Form,
) -> Site {
    Site {
        name,
        title,
        day_zero,
        boards,
        guesses,
        length: 5,
        form,
        is_sequence: false,
        high_wins: false,
        variants: "",
        signature: None,
    }
}

const NERDLES: &str = "mini micro midi maxi bi quad speed instant pro cross nano binary";
const QUORDLE: Date = date(2022, 1, 24);

#[rustfmt::skip]
pub static SITES: [Site; 13] = [
    site("wordle", "Wordle", date(2021, 6, 19), 1, 6, Form::Grids),
    site("dordle", "Daily Dordle", QUORDLE, 2, 7, Form::Grids),
    site("quordle", "Daily Quordle", QUORDLE, 4, 9, Form::Cells(1)),
    Site { is_sequence: true, ..site("quordle-sequence", "Daily Sequence Quordle", QUORDLE, 4, 10, Form::Cells(1)) },
    site("quordle-extreme", "Daily Extreme", date(2024, 7, 29), 4, 8, Form::Cells(1)),
    site("quordle-rescue", "Daily Rescue", date(2025, 11, 10), 4, 9, Form::Cells(1)),
    site("octordle", "Daily Octordle", QUORDLE, 8, 13, Form::Cells(1)),
    Site { is_sequence: true, ..site("octordle-sequence", "Daily Sequence Octordle", QUORDLE, 8, 15, Form::Cells(1)) },
    site("octordle-extreme", "Daily Extreme Octordle", QUORDLE, 8, 12, Form::Cells(1)),
    Site { high_wins: true, ..site("octordle-rescue", "Daily Rescue Octordle", QUORDLE, 8, 13, Form::Cells(1)) },
    Site { signature: Some("Sedecordle"), ..site("sedecordle", "Daily", date(2022, 2, 13), 16, 21, Form::Cells(2)) },
    site("duotrigordle", "Daily Duotrigordle", date(2022, 3, 2), 32, 37, Form::Cells(2)),
    Site { length: 8, variants: NERDLES, ..site("nerdle", "nerdlegame", date(2022, 1, 19), 1, 6, Form::Grids) },
];

pub(super) static WORDLE: &Site = &SITES[0];

impl Site {
    /// The guesses that a win took. None for a loss.
    pub fn guesses_of(&self, solves: &[Option<u8>]) -> Option<u8> {
        solves.iter().try_fold(0, |most, &solve| Some(solve?.max(most)))
    }

    pub fn score_of(&self, solves: &[Option<u8>]) -> usize {
        if self.high_wins {
            let spare = self.guesses_of(solves).map_or(0, |it| self.guesses.saturating_sub(it));
            return solves.iter().flatten().count() + usize::from(spare);
        }
        solves.iter().map(|solve| usize::from(solve.unwrap_or(self.guesses + 1))).sum()
    }

    pub fn named(name: &str) -> Result<&'static Self, String> {
        SITES.iter().find(|site| site.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let advice = advice(name, &SITES.each_ref().map(|site| site.name));
            format!("there is no site `{}`; {advice}", excerpt(name))
        })
    }

    /// Its game, for a score script and for what a missed day costs.
    pub fn rules(&self) -> Rules {
        let name = self.name.parse().expect("a site's name is a name");
        Rules { sequence: self.is_sequence, ..Rules::new(name, self.boards, self.guesses.into()) }
    }
}
