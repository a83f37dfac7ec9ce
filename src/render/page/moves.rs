//! The page's review: what stood out, and an entry for each move.

use maud::{Markup, html};

use super::boards::number;
use crate::render::Tone;
use crate::render::review::{names, tone_of_luck, tone_of_skill};
use crate::render::title::capitalized;
use crate::replay::Record;
use crate::review::{Left, Move, Remark, Review};
use crate::text::thousands;

/// The best and the worst move, and what the marks mean.
pub(super) fn summary(review: &Review) -> Markup {
    let skill = |played: &&Move| played.appraisal.map(|it| it.skill);
    let judged = || review.moves.iter().filter(|played| played.appraisal.is_some());
    // Of equally good moves, the earliest was the hardest to find.
    let best = judged().rev().max_by_key(skill);
    let worst =
        judged().min_by_key(skill).filter(|worst| skill(worst) < best.as_ref().and_then(skill));
    html! {
        ul .highlights {
            @for (label, played) in [("Best move", best), ("Worst move", worst)] {
                @if let Some(played) = played {
                    li { button data-go=(played.turn) {
                        small { (label) }
                        b { "Guess " (played.turn) }
                        // The word may be an answer.
                        b .word data-from=(played.turn) { (review.list.capitals(played.word)) }
                        span { "skill " (skill(&played).unwrap_or_default()) }
                    } }
                }
            }
            @if best.is_some() && worst.is_none() { li { small { "No move was worse than another." } } }
        }
        dl .key-to-marks {
            dt { "Skill" }
            dd { "judges a guess by what was known then. 100 is the engine's play, and each point less costs a hundredth of a guess." }
            dt { "Luck" }
            dd { "is where its colours fell among those possible. 50 is ordinary, and 100 the best draw." }
        }
    }
}

/// `opens` has the move from which each board is in sight.
pub(super) fn moves(record: &Record, review: &Review, opens: &[usize]) -> Markup {
    html! {
        p .invitation data-from="1" { "Step through the game to see each move judged." }
        ol .moves {
            @for played in &review.moves {
                li data-from=(played.turn) data-at=(played.turn) {
                    (verdict(review, played))
                    @if record.hints_before(played.turn) > 0 { p .remark { "Played after a hint." } }
                    (aftermath(review, played, opens))
                }
            }
        }
    }
}

fn verdict(review: &Review, played: &Move) -> Markup {
    let list = &review.list;
    html! {
        div .verdict {
            button .guess data-go=(played.turn) { small { (played.turn) } (list.capitals(played.word)) }
            span .engine {
                @match played.appraisal {
                    Some(it) if it.best == played.word => "the engine's choice",
                    Some(it) => {
                        "engine: " b .names { (list.capitals(it.best)) } span .masked { "see Answers" }
                    },
                    None => {},
                }
            }
            span .marks {
                @if let Some(it) = played.appraisal { (mark("Skill", it.skill, tone_of_skill(it.skill))) }
                (mark("Luck", played.luck, tone_of_luck(played.luck)))
            }
        }
    }
}

/// What is said of a board waits until that board is in sight.
fn aftermath(review: &Review, played: &Move, opens: &[usize]) -> Markup {
    let is_ever_open = |board: usize| opens[board] <= review.moves.len();
    let boards = played.left.iter().enumerate().filter(|it| *it.1 != Left::SolvedBefore);
    html! {
        @for remark in &played.remarks {
            @let board = match remark {
                Remark::LongShot { board, .. } | Remark::OffTheList { board } => board.map(|it| it - 1),
                _ => None,
            };
            @if board.is_none_or(is_ever_open) {
                p .remark data-from=[board.map(|board| opens[board])] {
                    (capitalized(&remark.to_string())) "."
                }
            }
        }
        ul .left {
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
