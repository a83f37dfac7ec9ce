//! One self-contained web page for a game and its review.
//!
//! The whole game is in the markup. An element with `data-from="N"` is marked as `seen` from
//! move N on, and one with `data-at="N"` as `now` during it; the script does little else.

mod boards;
mod chart;
mod moves;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::result::{figures, outcome};
use super::title::{Title, player};
use crate::replay::Record;
use crate::review::Review;
use crate::text::{count, printable, printable_lines};

/// Whatever a replay's text might smuggle in, the page can fetch nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The page. `caveats` say how the game falls short of a standard one.
pub(crate) fn page(record: &Record, review: &Review, caveats: &[String]) -> String {
    let game = record.game();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (Title::of(record)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (masthead(record, review, caveats))
                (controls(record))
                main .beside[game.rules().boards <= 2] {
                    section #game aria-label="Boards and keyboard" {
                        (boards::boards(game))
                        (boards::keyboard(game))
                    }
                    section #review .card { h2 { "Review" } (moves::moves(record, review)) }
                    section #chart .card { h2 { "Candidates left" } (chart::chart(review, game)) }
                    section #replay .card { (replay(record)) }
                }
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn masthead(record: &Record, review: &Review, caveats: &[String]) -> Markup {
    let mut facts = figures(record.game(), record.time().map(|time| time.duration()));
    facts.extend(review.skill().map(|skill| format!("Skill {skill}")));
    facts.extend(review.luck().map(|luck| format!("Luck {luck}")));
    facts.extend((record.hints() > 0).then(|| count(record.hints(), "hint", "hints")));
    html! {
        header {
            div {
                h1 { (Title::of(record)) }
                p #outcome { bdi { (player(record)) } " " (outcome(record.game())) "." }
                ul .facts { @for fact in facts { li { (fact) } } }
                @for caveat in caveats { p .caveat { (printable(caveat)) } }
            }
            div .switches {
                label { input #answers type="checkbox" role="switch" autocomplete="off"; "Answers" }
                label { input #contrast type="checkbox" role="switch"; "High contrast" }
            }
        }
    }
}

fn controls(record: &Record) -> Markup {
    let (first, last) = (record.game().rules().prefilled, record.game().history().len());
    html! {
        nav aria-label="Moves" {
            button #first aria-label="First move" title="Home" { "«" }
            button #back aria-label="Previous move" title="Left arrow" { "‹" }
            button #next .primary aria-label="Next move" title="Right arrow" { "Next ›" }
            button #last aria-label="Last move" title="End" { "»" }
            input #step type="range" min=(first) max=(last) value=(first) aria-label="Move"
                autocomplete="off";
            output #position for="step" aria-live="polite" {}
        }
        noscript { p .caveat { "Stepping needs JavaScript. The replay at the end has the whole game." } }
    }
}

fn replay(record: &Record) -> Markup {
    html! {
        details {
            summary { "The replay" small { " (shows the answers)" } }
            p .aside { "Save this text, and " code { "polydle verify" } " checks every move of it." }
            pre { (printable_lines(&record.to_string())) }
        }
    }
}
