//! What a feedback script adds to the boards: pegs, and a legend.

use maud::{Markup, html};

use super::boards::letter;
use crate::legend::{counted, meanings, script_name};
use crate::pegs::hue;
use polydle_core::game::{Color, Colors};
use polydle_core::words::{Tile, WordList};

/// How many tiles' room the pegs of a row take.
pub(super) fn span(list: &WordList) -> usize {
    if list.feedback().has_pegs() { (2 * list.length()).div_ceil(5) } else { 0 }
}

/// What a screen reader calls a colour under a feedback script.
pub(super) fn name(list: &WordList, color: Color) -> Option<&str> {
    list.feedback().table().map(|_| script_name(list, color).unwrap_or(color.name()))
}

/// A tile of which nothing is claimed.
pub(super) fn plain_tile(list: &WordList, tile: Tile) -> Markup {
    html! { i .plain data-hue=[hue(list, tile)] { (letter(list.alphabet().capital(tile), None)) } }
}

/// The pegs of a row, in a game that has them.
pub(super) fn pegs(list: &WordList, told: Colors) -> Markup {
    let each = || Vec::from_iter(told.iter().map(Color::name)).join(", ");
    html! {
        @if list.feedback().has_pegs() {
            @let label = if told.is_win() { Some("solved".to_owned()) } else { counted(list, told) };
            span .pegs role="img" aria-label=(label.unwrap_or_else(each)) {
                @for color in told.iter() { span class={ "peg " (color.name()) } {} }
            }
        }
    }
}

/// What a feedback script's marks mean.
pub fn legend(list: &WordList) -> Markup {
    let mark = if list.feedback().has_pegs() { "peg" } else { "swatch" };
    html! {
        @if !list.feedback().is_wordle() {
            p .meanings {
                @for (color, meaning) in meanings(list) {
                    span { span class={ (mark) " " (color.name()) } role="img" aria-label=(color.name()) {} (meaning) }
                }
            }
        }
    }
}
