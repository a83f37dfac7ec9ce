//! The page's review: what stood out, and an entry for each move.

use maud::{Markup, html};

use super::boards::number;
use crate::Tone;
use crate::reasons::{self, Wording, amount, names};
use crate::summary::{self, tone_of_luck, tone_of_skill};
use polydle_core::replay::Record;
use polydle_core::text::thousands;
use polydle_solver::review::{Left, Move, Remark, Review};

/// The best and the costliest move, luck, the engine's game, and what the marks mean.
pub(super) fn findings(review: &Review) -> Markup {
    let best = review.best_move();
    let best = best.map(|(it, verdict)| ("Best move", it, format!("skill {}", verdict.skill)));
    let costliest = review.costliest_move().map(|(it, verdict)| {
        ("Costliest move", it, format!("cost {}", amount(review.objective, verdict.cost)))
    });
    html! {
        ul .highlights {
            @for (label, played, figure) in best.iter().chain(&costliest) {
                li { button data-go=(played.turn) {
                    small { (label) }
                    b { "Guess " (played.turn) }
                    // The word may be an answer.
                    b .word data-from=(played.turn) { (review.list.capitals(played.word)) }
                    span { (figure) }
                } }
            }
            @if best.is_some() && costliest.is_none() { li { small { (summary::NO_COSTLY_MOVE) } } }
        }
        div .findings {
            @if let Some(luck) = summary::luck(review) { p { (luck) } }
            @if let Some(engine) = &review.engine {
                p { (summary::engine(engine)) span .names { ": " (summary::words(engine)) } "." }
            }
            p .aside { (summary::key(review)) }
        }
    }
}

/// `opens` has the move from which each board is in sight.
pub(super) fn moves(record: &Record, review: &Review, opens: &[usize]) -> Markup {
    let (list, is_over) = (&review.list, record.game().outcome().is_some());
    html! {
        p .invitation data-from="1" { "Step through the game to see each move judged." }
        ol .moves {
            @for played in &review.moves {
                li data-from=(played.turn) data-at=(played.turn) {
                    div .verdict {
                        button .guess data-go=(played.turn) { small { (played.turn) } (list.capitals(played.word)) }
                        span .retry {
                            @if is_over && played.verdict.is_some() {
                                button data-retry=(played.turn) aria-label={ "Try again from guess " (played.turn) } { "Try again" }
                            }
                        }
                        span .marks {
                            @if let Some(it) = &played.verdict { (mark("Skill", it.skill, tone_of_skill(it.skill))) }
                            @if list.has_words() { (mark("Luck", played.luck, tone_of_luck(played.luck))) }
                        }
                    }
                    @if record.hints_before(played.turn) > 0 { p .remark { "Played after a hint." } }
                    (remarks(review, played, opens))
                    @if let Some(advice) = reasons::advice(review, played) {
                        p .advice {
                            span .names { (advice) }
                            button .masked data-reveal { "Show the advice, and the answers" }
                        }
                    }
                    @if list.has_words() { (left(review, played, opens)) }
                }
            }
        }
    }
}

/// What is said of a board waits until that board is in sight, and other words wait for the switch.
fn remarks(review: &Review, played: &Move, opens: &[usize]) -> Markup {
    let wording = Wording::of(review);
    html! {
        @for remark in &played.remarks {
            @let from = match remark {
                Remark::Shot { board, .. } | Remark::OffTheList { board } => Some(opens[*board]),
                _ => None,
            };
            @if from.is_none_or(|from| from <= review.moves.len()) {
                p .remark data-from=[from] {
                    (wording.remark(review, played, remark))
                    @if let Some(rivals) = wording.rivals(played, remark) { span .names { (rivals) } }
                    "."
                }
            }
        }
    }
}

fn left(review: &Review, played: &Move, opens: &[usize]) -> Markup {
    let is_ever_open = |board: usize| opens[board] <= review.moves.len();
    let boards = played.left.iter().enumerate().filter(|it| *it.1 != Left::SolvedBefore);
    html! {
        ul .left aria-label="What is left" {
            @for (board, left) in boards.filter(|it| is_ever_open(it.0)) {
                li data-from=(opens[board]) data-left=[(left.count() > 0).then_some(board)] {
                    @if played.left.len() > 1 { (number(board)) }
                    @match left {
                        Left::Few(words) => {
                            (words.len()) " left"
                            span .names { ": " (names(&review.list, words).join(", ")) }
                        },
                        Left::Many(many) => { (thousands(many)) " left" },
                        _ => b .good { "✓ solved" },
                    }
                }
            }
        }
    }
}

fn mark(name: &str, value: u8, tone: Tone) -> Markup {
    html! {
        span .mark .good[tone == Tone::Good] .bad[tone == Tone::Bad] {
            (name) " " b { (value) }
            svg aria-hidden="true" { rect width={ (value) "%" } height="100%" {} }
        }
    }
}
