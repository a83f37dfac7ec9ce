//! What the assistant says about a position.

use std::io::IsTerminal;

use crate::repl::columns;
use polydle_core::text::count;
use polydle_solver::Objective;
use polydle_solver::assist::{Next, Position};
use polydle_solver::review::Offer;
use polydle_view::{Painter, Tone, offer, risk};

/// A few candidates are all named; of more, a line's worth is.
const FEW: usize = 12;
const A_LINE: usize = 8;
const NAMED_ON_REQUEST: usize = 500;

/// The newest guess as tiles, to compare with the other game's, then candidates and advice.
pub(super) fn position(
    painter: &Painter,
    position: &Position,
    objective: Objective,
) -> Vec<String> {
    let (view, mut lines) = (&position.view, Vec::new());
    if let Some(newest) = view.history().len().checked_sub(1) {
        lines = painter.transcript(view, newest, columns());
        for board in (0..view.boards().len()).filter(|&it| !view.boards()[it].is_hidden()) {
            let most = if position.candidates[board].len() <= FEW { FEW } else { A_LINE };
            lines.push(candidates(position, board, most));
        }
    }
    lines.push(advice(painter, position, objective));
    let keep = match (view.unsolved(), view.guesses_left()) {
        (0, _) => Some("Type :keep to count this game in your statistics."),
        (_, 0) => Some(
            "Type :keep and each answer that you missed to count this game in your statistics.",
        ),
        _ => None,
    };
    lines.extend(keep.map(|tip| wrapped(&painter.paint(Tone::Dim, tip))));
    lines.push(String::new());
    lines
}

/// A board's rows, and all of its candidates within reason.
pub(super) fn board(painter: &Painter, position: &Position, board: usize) -> Vec<String> {
    let mut lines = painter.board(&position.view, board, columns());
    lines.push(candidates(position, board, NAMED_ON_REQUEST));
    lines
}

/// What is known of a board, with up to `most` of its candidates.
fn candidates(position: &Position, board: usize, most: usize) -> String {
    let (view, words) = (&position.view, &position.candidates[board]);
    let label = match view.boards().len() {
        1 => String::new(),
        boards => format!("Board {:>width$}: ", board + 1, width = boards.to_string().len()),
    };
    let named: Vec<_> = words.iter().take(most).map(|&word| view.list().capitals(word)).collect();
    let named = named.join(" ") + if words.len() > most { " …" } else { "" };
    let no = if label.is_empty() { "No" } else { "no" };
    wrapped(&match words.len() {
        _ if view.boards()[board].is_solved() => format!("{label}solved, {named}"),
        0 => format!("{label}{no} accepted word fits; check the colours, or :undo"),
        many => format!("{label}{}: {named}", count(many, "candidate", "candidates")),
    })
}

/// The best guesses, or how the game ended.
fn advice(painter: &Painter, position: &Position, objective: Objective) -> String {
    let view = &position.view;
    let (turn, rules) = (view.history().len() + 1, view.rules());
    let line = |it: &Offer| {
        let word = painter.paint(Tone::Accent, &view.list().capitals(it.word));
        wrapped(&if it.is_risky { risk(view, it) } else { format!("{word} {}", offer(view, it)) })
    };
    match position.next(objective) {
        Next::Solved(turn) => format!(
            "Solved in {}. Type :review to go over it, or :new for another game.",
            count(turn, "guess", "guesses")
        ),
        Next::NoGuessLeft => {
            "No guess is left. Type :review to go over the game, or :new for another game.".into()
        }
        Next::Prefilled => {
            format!("Type guess {turn} of the {} that the game made for you.", rules.prefilled)
        }
        Next::Offers(offers) if offers.is_empty() => "There is no advice to give.".to_owned(),
        Next::Offers(offers) => {
            let heading = format!("For guess {turn} of {}:", rules.guesses);
            let lines: Vec<_> = offers.iter().map(line).collect();
            format!("{}\n{}", painter.paint(Tone::Strong, &heading), lines.join("\n"))
        }
    }
}

/// Breaks a line at its spaces to fit a terminal. In a pipe it stays one line, for `grep`.
pub(super) fn wrapped(line: &str) -> String {
    let width = if std::io::stdout().is_terminal() { columns() } else { usize::MAX };
    textwrap::fill(line, textwrap::Options::new(width).subsequent_indent("  "))
}
