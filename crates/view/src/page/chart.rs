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

/// Moves run to the right, and candidates up on a logarithmic scale.
struct Scale {
    moves: usize,
    most: usize,
}

impl Scale {
    fn x(&self, turn: usize) -> f64 {
        (LEFT + (RIGHT - LEFT) * turn as f64 / self.moves.max(1) as f64).round()
    }

    fn y(&self, candidates: usize) -> f64 {
        let share = (candidates as f64).ln() / (self.most.max(2) as f64).ln();
        if candidates == 0 { SOLVED } else { (ONE - (ONE - TOP) * share).round() }
    }
}

/// `opens` has the move from which each board is in sight.
pub(super) fn chart(review: &Review, opens: &[usize]) -> Markup {
    let counts = review.moves.iter().flat_map(|played| &played.left).map(|left| left.count());
    let scale = Scale { moves: review.moves.len(), most: counts.fold(review.answers, usize::max) };
    let boards = opens.len();
    html! {
        svg viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) role="img"
            aria-label="The candidates left on each board after each move" {
            (axes(&scale))
            @for (board, &opens) in opens.iter().enumerate().filter(|it| *it.1 <= scale.moves) {
                (line(review, board, opens, &scale))
            }
        }
        @if boards > 1 {
            p .legend { @for board in 0..boards { span { (number(board)) " " (line_sample(board)) } } }
        }
    }
}

/// A piece of a chart's line, for its legend.
pub fn line_sample(series: usize) -> Markup {
    html! { svg class={ "sample " (hue_class(series)) } aria-hidden="true" { line x2="100%" y1="50%" y2="50%" {} } }
}

fn axes(scale: &Scale) -> Markup {
    let powers = (0..=scale.most.max(1).ilog10()).map(|power| 10_usize.pow(power));
    html! {
        g .axes {
            @for level in std::iter::once(0).chain(powers) {
                @let y = scale.y(level);
                line x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                text x=(LEFT - 10.0) y=(y + 4.0) text-anchor="end" {
                    @if level == 0 { "solved" } @else { (thousands(level)) }
                }
            }
            @for turn in (0..=scale.moves).step_by(scale.moves / MAX_LABELS + 1) {
                text x=(scale.x(turn)) y=(HEIGHT - 8.0) text-anchor="middle" data-at=(turn) {
                    @if turn == 0 { "start" } @else { (turn) }
                }
            }
        }
    }
}

fn line(review: &Review, board: usize, opens: usize, scale: &Scale) -> Markup {
    let after = review.moves.iter().map(|played| played.left[board].count());
    let counts: Vec<_> = std::iter::once(review.answers).chain(after).collect();
    html! {
        g class={ "series " (hue_class(board)) } {
            circle cx=(scale.x(0)) cy=(scale.y(review.answers)) r="4" {}
            @for (pair, turn) in counts.windows(2).zip(1..).filter(|(pair, _)| pair[0] > 0) {
                @let (x, y) = (scale.x(turn), scale.y(pair[1]));
                g data-from=(opens.max(turn)) {
                    line x1=(scale.x(turn - 1)) y1=(scale.y(pair[0])) x2=(x) y2=(y) {}
                    circle cx=(x) cy=(y) r=(if pair[1] == 0 { 10 } else { 3 }) {
                        title { "Board " (board + 1) ": " (count(pair[1], "word", "words")) " left" }
                    }
                    @if pair[1] == 0 { text x=(x) y=(y + 4.5) { (board + 1) } }
                }
            }
        }
    }
}
