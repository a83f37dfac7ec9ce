//! What the assistant says about a position.

use std::io::IsTerminal;
use std::sync::Arc;

use crate::assist::Sheet;
use crate::game::View;
use crate::render::{Painter, Tone, reason};
use crate::repl::columns;
use crate::solver::{Advice, Solver, WordSet};
use crate::text::count;

/// A few candidates are all named; of more, a line's worth is.
const FEW: usize = 12;
const A_LINE: usize = 8;
const NAMED_ON_REQUEST: usize = 500;
const OFFERED: usize = 5;

/// One position, and the candidates on its boards.
pub(super) struct AssistReport<'a> {
    sheet: &'a Sheet,
    painter: &'a Painter,
    solver: Arc<Solver>,
    view: View,
    possible: Vec<WordSet>,
}

impl<'a> AssistReport<'a> {
    pub(super) fn new(sheet: &'a Sheet, painter: &'a Painter, solver: Arc<Solver>) -> Self {
        let view = sheet.view(|_| true);
        Self { sheet, painter, possible: solver.possible(&view), solver, view }
    }

    /// The newest guess as tiles, to compare with the other game's, then candidates and advice.
    pub(super) fn position(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(newest) = self.sheet.turns().checked_sub(1) {
            lines = self.painter.transcript(&self.view, newest, columns());
            for board in (0..self.possible.len()).filter(|&it| !self.view.boards()[it].is_hidden())
            {
                lines.push(
                    self.board(board, if self.possible[board].len() <= FEW { FEW } else { A_LINE }),
                );
            }
        }
        lines.extend([self.advice(), String::new()]);
        lines
    }

    /// A board's rows, and all of its candidates within reason.
    pub(super) fn whole_board(&self, board: usize) -> Vec<String> {
        let mut lines = self.painter.board(&self.view, board, columns());
        lines.push(self.board(board, NAMED_ON_REQUEST));
        lines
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
        let no = if label.is_empty() { "No" } else { "no" };
        let news = match words.first() {
            _ if self.view.boards()[board].is_solved() => format!("solved, {named}"),
            None => {
                format!("{no} listed answer or accepted word fits; check the colours, or :undo")
            }
            Some(&word) if !list.is_answer(word) => format!(
                "{no} listed answer fits, so falling back to {}: {named}",
                count(words.len(), "accepted word", "accepted words")
            ),
            Some(_) => format!("{}: {named}", count(words.len(), "candidate", "candidates")),
        };
        wrapped(&(label + &news))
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
        let line = |advice: &Advice| {
            let word = self.view.list().capitals(advice.ranked.word);
            let why = reason(&self.view, &self.possible, advice);
            wrapped(&format!("{} {why}", self.painter.paint(Tone::Accent, &word)))
        };
        let heading = format!("For guess {} of {}:", made + 1, rules.guesses);
        let lines =
            [self.painter.paint(Tone::Strong, &heading)].into_iter().chain(advice.iter().map(line));
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Breaks a line at its spaces to fit a terminal. In a pipe it stays one line, for `grep`.
pub(super) fn wrapped(line: &str) -> String {
    let width = if std::io::stdout().is_terminal() { columns() } else { usize::MAX };
    textwrap::fill(line, textwrap::Options::new(width).subsequent_indent("  "))
}
