//! The split keyboard.

use std::collections::BTreeMap;

use maud::{Markup, html};
use unicode_width::UnicodeWidthChar;

use super::boards::Boards;
use crate::knowledge::{FirstTurns, KeyColors};
use crate::tiles::hue;
use polydle_core::game::Color;

const MAX_BESIDE_CONTROLS: usize = 8;
/// A keyboard with more rows, or more keys in one, would not fit a phone without scrolling.
const MAX_ROWS: usize = 4;
const MAX_ACROSS: usize = 13;

/// Keys to press while a game is played, and only to look at while one is stepped through.
pub(super) fn keyboard(boards: &Boards) -> Markup {
    let (list, colors) = (boards.view.list(), KeyColors::of(boards.view));
    let is_live = boards.opens.is_none();
    let face = |tile| {
        html! {
            b { (list.alphabet().capital(tile)) }
            @for (board, &earned) in colors.earned(tile).iter().enumerate() {
                span { (block(boards, board, earned)) }
            }
        }
    };
    let enter = html! { button .control data-do="enter" { "Enter" } };
    let erase = html! { button .control data-do="erase" aria-label="Delete" { "⌫" } };
    // Beside a full row, they would leave its keys too narrow for a thumb, and a keypad askew.
    let rows = list.keyboard();
    let is_large = rows.len() > MAX_ROWS || rows.iter().any(|row| row.len() > MAX_ACROSS);
    let mut texts = list.alphabet().tiles().map(|tile| list.alphabet().text(tile));
    let is_composed = texts.clone().any(|text| !text.is_ascii());
    let is_east_asian =
        texts.any(|text| text.chars().any(|it| it.width() == Some(2) && it.is_alphabetic()));
    let has_room = list.has_letters()
        && !is_large
        && !is_east_asian
        && rows.last().is_some_and(|row| row.len() <= MAX_BESIDE_CONTROLS);
    let jamo: BTreeMap<_, _> = list.alphabet().jamo().iter().filter(|_| is_live).cloned().collect();
    html! {
        div .keyboard .split[boards.view.boards().len() > 1] .large[is_large] .composed[is_composed]
            data-jamo=[(!jamo.is_empty()).then(|| serde_json::json!(jamo).to_string())] role="group" aria-label="Keyboard"
            aria-hidden=[(!is_live).then_some("true")] {
            @for (index, row) in rows.iter().enumerate() {
                @let has_controls = is_live && has_room && index + 1 == rows.len();
                div {
                    @if has_controls { (enter) }
                    @for &tile in row {
                        @if is_live {
                            button .key data-hue=[hue(list, tile)] data-key=(list.alphabet().text(tile)) { (face(tile)) }
                        } @else {
                            span .key { (face(tile)) }
                        }
                    }
                    @if has_controls { (erase) }
                }
            }
            @if is_live && !has_room {
                div {
                    (enter)
                    @if is_east_asian { button .control data-do="compose" aria-label="Your own keyboard" { "⌨" } }
                    (erase)
                }
            }
        }
    }
}

/// The best colour so far; for stepping, a layer for each colour earned, the better ones on top.
fn block(boards: &Boards, board: usize, earned: FirstTurns) -> Markup {
    let is_shown = |color| boards.opens.is_some() || earned.at(usize::MAX) == Some(color);
    html! {
        @for color in [Color::Gray, Color::Yellow, Color::Green] {
            @if let Some(turn) = earned.0[color as usize].filter(|_| is_shown(color)) {
                i class=(color.name()) data-from=[boards.shown_from(board, turn)] {}
            }
        }
    }
}
