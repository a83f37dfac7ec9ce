//! A game as it is being played. It is drawn from the player's view, so it holds no secret.

use maud::{Markup, html};

use super::boards::{Boards, letter, number};
pub use super::boards::{Challenger, legend, variables};
use super::keyboard;
use crate::Painter;
use crate::result::{figures, outcome};
use crate::tiles::hue;
use polydle_core::game::{Colors, View};
use polydle_core::protocol::HintReply;
use polydle_core::replay::Record;
use polydle_core::text::thousands;
use polydle_core::words::Word;
use polydle_solver::review::Hint;

/// With more boards than this, solved ones fold away.
const MAX_UNFOLDED: usize = 8;

/// The strip that leads to each board, the boards, a toolbar and the keyboard.
pub fn game(
    painter: &Painter,
    view: &View,
    answers: Option<&[Word]>,
    friend: Option<&Challenger>,
    toolbar: Markup,
) -> Markup {
    let boards = Boards { view, answers, opens: None, painter: Some(painter), friend };
    let count = view.boards().len();
    html! {
        div .table .folding[count > MAX_UNFOLDED] .single[count == 1] .several[count > 2]
            data-css=(variables(view)) {
            @if count > 1 { (strip(view)) }
            div .felt tabindex="0" role="region" aria-label="Boards" { (boards.markup()) }
            (toolbar)
            (keyboard::keyboard(&boards))
        }
    }
}

fn strip(view: &View) -> Markup {
    html! {
        div .strip role="group" aria-label="Show one board's colours on the keyboard" {
            @for (index, board) in view.boards().iter().enumerate() {
                button .green[board.is_solved()] data-focus=(index) aria-pressed="false"
                    disabled[board.is_hidden()]
                    aria-label={ "Board " (index + 1) @if board.is_solved() { ", solved" } } {
                    (index + 1)
                }
            }
        }
    }
}

/// A hint. The first step's counts stand beside the numbers of their boards.
pub fn hint(hint: &HintReply) -> Markup {
    html! {
        div .hint {
            @if hint.step == 1 && hint.candidates.len() > 1 {
                p { "Hint 1 of " (Hint::STEPS) ". Candidates left on each board:" }
                ul .counts {
                    @for (board, words) in hint.candidates.iter().enumerate() {
                        @if let Some(words) = words { li { (number(board)) " " (thousands(words)) } }
                    }
                }
            } @else {
                @for line in hint.text.lines() { p { (line) } }
            }
        }
    }
}

/// A row of tiles outside any game, as in the rules.
pub fn example(view: &View, turn: usize) -> Markup {
    let boards = Boards { view, answers: None, opens: None, painter: None, friend: None };
    html! { div .board .example data-css=(variables(view)) { div .row { (boards.tiles(0, turn + 1)) } } }
}

/// A row whose colours the player sets, tile by tile or peg by peg.
pub fn tappable_row(view: &View, word: Word, colors: Colors) -> Markup {
    let (list, has_pegs) = (view.list(), view.list().feedback().has_pegs());
    html! {
        div .row data-css=[has_pegs.then(|| format!("--tiles:{}", 2 * list.length()))] {
            @for &tile in list.tiles(word).iter().filter(|_| has_pegs) {
                b .plain data-hue=[hue(list, tile)] { (list.alphabet().capital(tile)) }
            }
            @for ((&tile, color), place) in list.tiles(word).iter().zip(colors.iter()).zip(1..) {
                @let text = if has_pegs { format!("Peg {place}") } else { list.alphabet().capital(tile).to_owned() };
                button .hole[has_pegs] aria-label={ (text) ", " (color.name()) } {
                    i class=(color.name()) { (letter(&text, None)) }
                }
            }
        }
    }
}

/// The score, the time and every answer of a game that is over, and how a friend's went.
pub fn result(record: &Record, friend: Option<&Record>) -> Markup {
    let game = record.game();
    html! {
        ul .facts { @for fact in figures(record) { li { (fact) } } }
        ol .answers aria-label="Answers" {
            @for (board, &answer) in game.answers().iter().enumerate() {
                li {
                    b { (game.list().capitals(answer)) }
                    @match game.solved_at(board) {
                        Some(turn) => span .good { "✓" (turn) },
                        None => span .bad role="img" aria-label="not solved" { "✗" },
                    }
                }
            }
        }
        @if let Some(friend) = friend {
            p {
                bdi { (friend.player_name().unwrap_or("Your friend")) } " " (outcome(friend))
                ". " (figures(friend).join(" · "))
            }
        }
    }
}
