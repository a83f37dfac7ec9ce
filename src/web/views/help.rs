//! The help dialog: the rules, the strategy guide and the word list.

use maud::{Markup, html};

use polydle_core::game::View;
use polydle_view::page::live::example;
use polydle_view::{Painter, guide};

pub(in crate::web) fn help(painter: &Painter, view: &View) -> Markup {
    let list = view.list();
    html! {
        h2 #dialog-title { "Help" }
        details .stack open {
            summary { "The rules" }
            p { (guide::aim(view.rules(), list)) }
            @for lesson in guide::lessons(painter, list) {
                p { (lesson.heading) }
                @for (turn, moral) in lesson.morals.iter().enumerate() {
                    div .lesson { (example(&lesson.view, turn)) p { (moral) } }
                }
            }
            @for twist in guide::twists(view.rules()) { p { (twist) } }
            @if list.feedback().has_pegs() { p { "Tap a tile of a guess to pencil it gray, yellow or green. The marks are your own notes." } }
            @if view.boards().len() > 1 {
                p {
                    "Tap a board, or its number, to give the keyboard that board's colours alone. Tap again for all. "
                    "The left and right arrow keys do the same."
                }
            }
        }
        details .stack {
            summary { "Strategy" }
            @for (lead, rest) in guide::strategy(list) { p { b { (lead) } " " (rest) } }
        }
        details .stack {
            summary { "The word list" }
            p { b { (list.name()) } @if let Some(about) = list.description() { ": " (about) } }
            p { (guide::sizes(list)) }
            @if let Some(credit) = list.credit() { p { "Credit: " (credit) } }
            p .aside { "Replays know this list by its fingerprint, " (list.fingerprint()) "." }
        }
    }
}
