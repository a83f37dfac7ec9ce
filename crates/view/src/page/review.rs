//! One self-contained web page for a game and its review.
//!
//! The whole game is in the markup, and without scripts it is folded. With them, an element with
//! `data-from="N"` is `seen` from move N on, and one with `data-at="N"` is `now` during it.

use maud::{Markup, PreEscaped, html};

use super::boards::{Boards, variables};
use super::{COMPONENTS_CSS, chart, keyboard, moves, practice};
use crate::result::{figures, outcome};
use crate::title::{Title, player};
use polydle_core::game::Game;
use polydle_core::replay::Record;
use polydle_core::text::{count, printable, printable_lines};
use polydle_solver::Objective;
use polydle_solver::review::Review;

/// Whatever a replay's text might smuggle in, the file can fetch nothing.
pub const FILE_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// What a server adds to the page.
pub struct Serving<'a> {
    /// Lets the page's own style and script through the server's policy.
    pub nonce: &'a str,
    /// The colours of the reader's theme.
    pub theme_css: &'a str,
    /// Whether the reader knows the answers.
    pub shows_answers: bool,
    pub is_high_contrast: bool,
}

/// `caveats` say how the game falls short of a standard one.
pub fn review_page(
    record: &Record,
    review: &Review,
    caveats: &[String],
    serving: Option<&Serving>,
) -> String {
    let (game, nonce) = (record.game(), serving.map(|it| it.nonce));
    let (view, opens) = (game.view(), opening_moves(game));
    let answers = game.outcome().map(|_| game.answers());
    let boards = Boards { view: &view, answers, opens: Some(&opens), painter: None, friend: None };
    let head = html! {
        style nonce=[nonce] {
            (PreEscaped(COMPONENTS_CSS)) (PreEscaped(include_str!("review.css")))
            ":root{" (variables(&view)) "}" (PreEscaped(serving.map_or("", |it| it.theme_css)))
        }
        script nonce=[nonce] {
            (PreEscaped(include_str!("review.js"))) (PreEscaped(include_str!("practice.js")))
        }
    };
    let body = html! {
        (masthead(record, review, caveats, serving))
        details #fold open[serving.is_some_and(|it| it.shows_answers)] {
            summary .card { "The game and its review" small { " (shows the answers)" } }
            main .beside[game.rules().boards <= 2] {
                section #summary .card aria-label="Summary" { (moves::findings(review)) }
                section #game aria-label="Boards and keyboard" {
                    (boards.markup())
                    (keyboard::keyboard(&boards))
                }
                section #review .card { h2 { "Review" } (moves::moves(record, review, &opens)) }
                section #chart .card hidden[!review.list.has_words()] { h2 { "Candidates left" } (chart::chart(review, &opens)) }
                section #replay .card { details {
                    summary { "The replay" small { " (shows the answers)" } }
                    p .aside { "Save this text, and " code { "polydle verify" } " checks every move of it." }
                    pre tabindex="0" { (printable_lines(&record.to_string())) }
                } }
            }
        }
        (controls(game))
        @if game.outcome().is_some() { (practice::dialog(record)) }
    };
    let policy = serving.is_none().then_some(FILE_POLICY);
    super::document("review", &Title::of(record).to_string(), policy, [head, body])
}

/// The move from which each board is in sight: at once, unless it waits its turn in a sequence.
fn opening_moves(game: &Game) -> Vec<usize> {
    let never = game.history().len() + 1;
    let opens = (0..game.rules().boards).scan(0, |next: &mut usize, board| {
        let solved = if game.rules().sequence { game.solved_at(board).unwrap_or(never) } else { 0 };
        Some(std::mem::replace(next, solved.max(*next)))
    });
    opens.collect()
}

fn masthead(
    record: &Record,
    review: &Review,
    caveats: &[String],
    serving: Option<&Serving>,
) -> Markup {
    let mut facts = figures(record);
    facts.extend(review.skill().map(|skill| format!("Skill {skill}")));
    facts.extend(review.luck().map(|luck| format!("Luck {luck}")));
    facts.extend((record.hints() > 0).then(|| count(record.hints(), "hint", "hints")));
    html! {
        header {
            div {
                @if serving.is_some() { a .home href="/" { "‹ Play" } }
                h1 { (Title::of(record)) }
                @if let Some(clue) = record.clue() { p { "Clue: " bdi { (clue) } } }
                p #outcome { bdi { (player(record)) } " " (outcome(record)) "." }
                ul .facts { @for fact in facts { li { (fact) } } }
                @if serving.is_some() && record.game().rules().boards > 1 {
                    @match review.objective {
                        Objective::Guesses => a .aside href="?by=score" { "Judge by score instead" },
                        Objective::Score => a .aside href="?by=guesses" { "Judge by guesses instead" },
                    }
                }
                @for caveat in caveats { p .caveat { (printable(caveat)) } }
            }
            div .switches {
                label {
                    input #answers type="checkbox" role="switch" autocomplete="off"
                        checked[serving.is_some_and(|it| it.shows_answers)];
                    "Answers"
                }
                label { input #contrast type="checkbox" role="switch" checked[serving.is_some_and(|it| it.is_high_contrast)]; "High contrast" }
            }
        }
    }
}

/// They stay in sight, with the comment on the move that they show.
fn controls(game: &Game) -> Markup {
    let (first, last) = (game.rules().prefilled, game.history().len());
    html! {
        nav aria-label="Moves" {
            div #comment aria-live="polite" tabindex="0" role="group" aria-label="This move" {}
            div .steps {
                button #first aria-label="First move" title="Home" { "«" }
                button #back aria-label="Previous move" title="Left arrow" { "‹" }
                button #next .primary title="Right arrow" { "Next ›" }
                button #last aria-label="Last move" title="End" { "»" }
                output #position for="step" {}
                input #step type="range" min=(first) max=(last) value=(first) aria-label="Move"
                    autocomplete="off";
            }
        }
    }
}
