//! What the assistant says about a position.

use std::sync::Arc;

use crate::assist::Sheet;
use crate::cli::table::Table;
use crate::cli::viewing;
use crate::game::View;
use crate::solver::{Solver, WordSet};
use crate::text::{count, thousands};
use crate::words::Word;

/// How many candidates are named beside each board, and how many guesses are offered.
const NAMED: usize = 8;
const NAMED_ON_REQUEST: usize = 500;
const OFFERED: usize = 5;

/// One position, and the candidates on its boards.
pub(super) struct Report<'a> {
    sheet: &'a Sheet,
    solver: Arc<Solver>,
    view: View,
    possible: Vec<WordSet>,
}

impl<'a> Report<'a> {
    pub(super) fn new(sheet: &'a Sheet, solver: Arc<Solver>) -> Self {
        let view = sheet.view(|_| true);
        Self { sheet, possible: solver.possible(&view), solver, view }
    }

    /// The candidates on each board that is shown, and then the advice.
    pub(super) fn position(&self) -> Vec<String> {
        let is_shown =
            |&board: &usize| self.sheet.turns() > 0 && !self.view.boards()[board].is_hidden();
        let boards =
            (0..self.possible.len()).filter(is_shown).map(|board| self.board(board, NAMED));
        boards.chain([self.advice(), String::new()]).collect()
    }

    /// A board's rows, and all of its candidates within reason.
    pub(super) fn whole_board(&self, board: usize) -> Vec<String> {
        let row = |(turn, (word, colors))| {
            format!("{:>2} {} {colors}", turn + 1, self.view.list().capitals(word))
        };
        let rows = self.view.rows(board).enumerate().map(row);
        rows.chain([textwrap::fill(&self.board(board, NAMED_ON_REQUEST), viewing::size().columns)])
            .collect()
    }

    /// What is known of a board, with up to `most` of its candidates.
    fn board(&self, board: usize, most: usize) -> String {
        let (list, words) = (self.view.list(), self.possible[board].words());
        let label = match self.possible.len() {
            1 => String::new(),
            boards => format!("Board {:>width$}: ", board + 1, width = boards.to_string().len()),
        };
        let named: Vec<String> = words.iter().take(most).map(|&word| list.capitals(word)).collect();
        let named = named.join(" ") + if words.len() > most { " …" } else { "" };
        let news = match words.first() {
            _ if self.view.boards()[board].is_solved() => format!("solved, {named}"),
            None => {
                "no listed answer or accepted word fits; check the colours, or :undo".to_owned()
            }
            Some(&word) if !list.is_answer(word) => format!(
                "no listed answer fits, so falling back to {}: {named}",
                count(words.len(), "accepted word", "accepted words")
            ),
            Some(_) => format!("{}: {named}", count(words.len(), "candidate", "candidates")),
        };
        label + &news
    }

    /// The best guesses, or how the game ended.
    fn advice(&self) -> String {
        let (made, rules) = (self.view.history().len(), self.view.rules());
        if self.view.open_boards().next().is_none() {
            return format!(
                "Solved in {}. Type :new for another game.",
                count(made, "guess", "guesses")
            );
        }
        if self.view.guesses_left() == 0 {
            return "No guess is left. Type :new for another game.".to_owned();
        }
        if made < rules.prefilled {
            return format!(
                "Type guess {} of the {} that the game made for you.",
                made + 1,
                rules.prefilled
            );
        }
        // A board that nothing fits must not stop the advice for the others.
        let is_alive = |board: usize| !self.possible[board].is_empty();
        let advice = match self.view.open_boards().any(is_alive) {
            true => self.solver.advise(&self.sheet.view(is_alive), OFFERED),
            false => Vec::new(),
        };
        if advice.is_empty() {
            return "There is no advice to give.".to_owned();
        }
        let mut table = Table::new(["try", ">bits", ">to go", "could solve"]);
        for advice in advice {
            let word = advice.ranked.word;
            let (bits, expected) =
                (format!("{:.2}", advice.ranked.bits), format!("{:.2}", advice.expected));
            table.row([self.view.list().capitals(word), bits, expected, self.chances(word)]);
        }
        format!("For guess {} of {}:\n{table}", made + 1, rules.guesses)
    }

    /// The board that a word is likeliest to solve, and how likely that is.
    fn chances(&self, word: Word) -> String {
        let boards = self.view.open_boards().filter(|&board| self.possible[board].contains(word));
        let Some(board) = boards.min_by_key(|&board| self.possible[board].len()) else {
            return "no".to_owned();
        };
        let odds = match self.possible[board].len() {
            1 => "for certain".to_owned(),
            many => format!("1 in {}", thousands(many)),
        };
        if self.possible.len() == 1 { odds } else { format!("board {}, {odds}", board + 1) }
    }
}
