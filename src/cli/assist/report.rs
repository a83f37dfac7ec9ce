//! What the assistant says about a position.

use std::io::IsTerminal;

use crate::assist::Sheet;
use crate::game::View;
use crate::render::{Painter, Tone, offer, risk};
use crate::repl::columns;
use crate::review::{Adviser, Offer, Reason};
use crate::solver::{Objective, Solver, WordSet};
use crate::text::count;

/// A few candidates are all named; of more, a line's worth is.
const FEW: usize = 12;
const A_LINE: usize = 8;
const NAMED_ON_REQUEST: usize = 500;
const OFFERED: usize = 4;

/// One position, and the candidates on its boards.
pub(super) struct AssistReport<'a> {
    sheet: &'a Sheet,
    painter: &'a Painter,
    solver: &'a Solver,
    adviser: Adviser<'a>,
    view: View,
    possible: Vec<WordSet>,
}

impl<'a> AssistReport<'a> {
    pub(super) fn new(
        sheet: &'a Sheet,
        painter: &'a Painter,
        solver: &'a Solver,
        objective: Objective,
    ) -> Self {
        let (view, adviser) = (sheet.view(|_| true), Adviser::new(solver, objective));
        Self { sheet, painter, solver, adviser, possible: solver.possible(&view), view }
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
        // Where not all can be named, the commonest are.
        let mut words = if words.len() > most {
            self.adviser.familiarity().sorted(words)
        } else {
            words.to_vec()
        };
        if let Some(weights) = self.solver.weights() {
            words.sort_by_key(|&word| std::cmp::Reverse(weights.of(word)));
        }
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
                "Solved in {}. Type :review to go over it, or :new for another game.",
                count(made, "guess", "guesses")
            );
        }
        if self.view.guesses_left() == 0 {
            return "No guess is left. Type :review to go over the game, or :new for another game."
                .to_owned();
        }
        if made < rules.prefilled {
            return format!(
                "Type guess {} of the {} that the game made for you.",
                made + 1,
                rules.prefilled
            );
        }
        // A board that nothing fits must not stop the advice for the others.
        let alive: Vec<_> =
            (0..self.possible.len()).filter(|&it| !self.possible[it].is_empty()).collect();
        let mut advice = Vec::new();
        if self.view.open_boards().any(|board| alive.contains(&board)) {
            let view = self.sheet.view(|board| alive.contains(&board));
            advice = self.adviser.offers(&view, OFFERED);
            let reasons = advice.iter_mut().flat_map(|it| &mut it.reasons);
            reasons.filter_map(Reason::board_mut).for_each(|board| *board = alive[*board]);
        }
        if advice.is_empty() {
            return "There is no advice to give.".to_owned();
        }
        let line = |it: &Offer| {
            let word = self.painter.paint(Tone::Accent, &self.view.list().capitals(it.word));
            wrapped(&match it.is_risky {
                true => risk(&self.view, it),
                false => format!("{word} {}", offer(&self.view, it)),
            })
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
