//! The page's chart: a line for each board, of its candidates after each move.

use maud::{Markup, html};

use super::boards::{hue_class, number};
use polydle_core::text::{count, thousands};
use polydle_solver::review::Review;

const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 70.0;
const RIGHT: f64 = WIDTH - 14.0;
const TOP: f64 = 12.0;
/// Where one candidate stands, and below it the solved boards.
const ONE: f64 = HEIGHT - 62.0;
const SOLVED: f64 = HEIGHT - 34.0;
const MAX_LABELS: usize = 14;

/// `opens` has the move from which each board is in sight.
pub(super) fn chart(review: &Review, opens: &[usize]) -> Markup {
    let counts = review.moves.iter().flat_map(|played| &played.left).map(|left| left.count());
    let (moves, most) = (review.moves.len(), counts.fold(review.answers, usize::max));
    // Moves run to the right, and candidates up on a logarithmic scale.
    let x = |turn: usize| (LEFT + (RIGHT - LEFT) * turn as f64 / moves.max(1) as f64).round();
    let y = |candidates: usize| {
        let share = (candidates as f64).ln() / (most.max(2) as f64).ln();
        if candidates == 0 { SOLVED } else { (ONE - (ONE - TOP) * share).round() }
    };
    let left = |board: usize, turn: usize| match turn {
        0 => review.answers,
        _ => review.moves[turn - 1].left[board].count(),
    };
    let powers = (0..=most.max(1).ilog10()).map(|power| 10_usize.pow(power));
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img"
            aria-label="The candidates left on each board after each move" {
            g .axes {
                @for level in std::iter::once(0).chain(powers) {
                    line x1=(LEFT) x2=(RIGHT) y1=(y(level)) y2=(y(level)) {}
                    text x=(LEFT - 10.0) y=(y(level) + 4.0) text-anchor="end" {
                        @if level == 0 { "solved" } @else { (thousands(level)) }
                    }
                }
                @for turn in (0..=moves).step_by(moves / MAX_LABELS + 1) {
                    text x=(x(turn)) y=(HEIGHT - 8.0) text-anchor="middle" data-at=(turn) {
                        @if turn == 0 { "start" } @else { (turn) }
                    }
                }
            }
            @for (board, &opens) in opens.iter().enumerate().filter(|it| *it.1 <= moves) {
                g class={ "series " (hue_class(board)) } {
                    circle cx=(x(0)) cy=(y(review.answers)) r="4" {}
                    @for turn in (1..=moves).filter(|turn| left(board, turn - 1) > 0) {
                        @let (before, after) = (left(board, turn - 1), left(board, turn));
                        g data-from=(opens.max(turn)) {
                            line x1=(x(turn - 1)) y1=(y(before)) x2=(x(turn)) y2=(y(after)) {}
                            circle cx=(x(turn)) cy=(y(after)) r=(if after == 0 { 10 } else { 3 }) {
                                title { "Board " (board + 1) ": " (count(after, "candidate", "candidates")) " left" }
                            }
                            @if after == 0 { text x=(x(turn)) y=(y(after) + 4.5) { (board + 1) } }
                        }
                    }
                }
            }
        }
        @if opens.len() > 1 {
            p .legend { @for board in 0..opens.len() { span { (number(board)) " " (line_sample(board)) } } }
        }
    }
}

/// A piece of a chart's line, for its legend.
pub fn line_sample(series: usize) -> Markup {
    html! { svg class={ "sample " (hue_class(series)) } aria-hidden="true" { line x2="100%" y1="50%" y2="50%" {} } }
}
